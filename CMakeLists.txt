cmake_minimum_required(VERSION 3.22)
project(Gauntlet VERSION 0.3.0 LANGUAGES C CXX)

option(GAUNTLET_TESTS "Build the tests and benchmarks" ON)
option(GAUNTLET_WERROR "Treat compiler warnings as errors" OFF)
option(GAUNTLET_UNITY "Compile each folder as one unit, which is several times quicker" ON)
option(GAUNTLET_STATIC "Link the larger libraries in, so that the programs start sooner" ON)
option(GAUNTLET_FUZZ "Build the libFuzzer programs; needs clang and GAUNTLET_SANITIZE" OFF)
option(GAUNTLET_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

if(GAUNTLET_TESTS)
  add_subdirectory(tests/support)
endif()
add_subdirectory(core)
add_subdirectory(solve)
add_subdirectory(gen)
add_subdirectory(judge)
if(GAUNTLET_TESTS)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

# The programs look for their data in ../share/gauntlet, in the build tree as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/gauntlet)
foreach(folder configs testdata)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/gauntlet/${folder}
       SYMBOLIC)
endforeach()

include(cmake/Install.cmake)
