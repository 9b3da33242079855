gauntlet_library(judge)
target_link_libraries(gauntlet_judge
  PUBLIC gauntlet_gen
  PRIVATE pugixml LibArchive::LibArchive ${CSV_LIBRARY})
gauntlet_program(judge)
