gauntlet_library(gen)
target_link_libraries(gauntlet_gen PUBLIC gauntlet_solve)
gauntlet_program(gen)
