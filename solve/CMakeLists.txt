gauntlet_library(solve)
target_link_libraries(gauntlet_solve PUBLIC gauntlet_core)
gauntlet_program(solve)
