gauntlet_library(gen)
target_link_libraries(gauntlet_gen PUBLIC gauntlet_solve PRIVATE ${RE2_LIBRARY})
gauntlet_program(gen)

# The kinds are many small folders with the same headers, so together they are one unit.
file(GLOB_RECURSE kinds CONFIGURE_DEPENDS values/*.cpp)
list(FILTER kinds EXCLUDE REGEX "_test\\.cpp$")
set_source_files_properties(${kinds} PROPERTIES UNITY_GROUP gen_values)

include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
file(GLOB readers CONFIGURE_DEPENDS values/*/*.py)
gauntlet_embed(gauntlet_gen gen/readers.h ${readers})
