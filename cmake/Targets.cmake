# Settings that every library, program and test of ours shares.
add_library(gauntlet_common INTERFACE)
target_include_directories(gauntlet_common INTERFACE ${PROJECT_SOURCE_DIR})
if(GAUNTLET_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(gauntlet_common INTERFACE ${sanitizers} -O0 -g1)
  target_link_options(gauntlet_common INTERFACE ${sanitizers})
endif()

if(GAUNTLET_FUZZ)
  target_compile_options(gauntlet_common INTERFACE -fsanitize=fuzzer-no-link -O1)
endif()

# Compiles the given sources of a target in one unit for each folder. Most of a small file's
# compile time goes to the headers and templates that its neighbours need as well.
function(gauntlet_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GAUNTLET_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    get_filename_component(path ${source} ABSOLUTE)
    get_filename_component(folder ${path} DIRECTORY)
    file(RELATIVE_PATH group ${PROJECT_SOURCE_DIR} ${folder})
    string(MAKE_C_IDENTIFIER ${group} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Most units of `target` include these headers, so they are parsed once.
function(gauntlet_precompile target)
  if(GAUNTLET_UNITY)
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <functional> <map> <memory>
      <mutex> <optional> <set> <string> <vector> <boost/filesystem/operations.hpp> <fmt/core.h>
      ${ARGN})
  endif()
endfunction()

# Each NAME_fuzz.cpp becomes build-fuzz/fuzz/NAME. Other builds list it for the linter.
function(gauntlet_fuzzers library)
  foreach(source ${ARGN})
    string(REGEX REPLACE ".*/(.*)_fuzz\\.cpp" "\\1" name ${source})
    if(GAUNTLET_FUZZ)
      add_executable(${name}_fuzz ${source})
      target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
      set_target_properties(${name}_fuzz PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
      add_dependencies(fuzzers ${name}_fuzz)
    else()
      add_library(${name}_fuzz OBJECT EXCLUDE_FROM_ALL ${source})
    endif()
    target_link_libraries(${name}_fuzz PRIVATE ${library})
  endforeach()
endfunction()
add_custom_target(fuzzers)

# A GoogleTest program, build/test/NAME_tests.
function(gauntlet_tests name library)
  if(NOT GAUNTLET_TESTS OR NOT ARGN)
    return()
  endif()
  add_executable(${name}_tests ${ARGN})
  gauntlet_unity(${name}_tests ${ARGN})
  target_link_libraries(${name}_tests PRIVATE ${library} test_support)
  target_compile_options(${name}_tests PRIVATE -O0)
  if(GAUNTLET_UNITY)
    target_precompile_headers(${name}_tests REUSE_FROM test_support)
  endif()
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 900 LABELS ${name})
endfunction()

# The library gauntlet_NAME from every source below the current folder, and NAME_tests from the
# *_test.cpp files among them. Further arguments are patterns of files to leave out.
function(gauntlet_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  set(fuzzers ${sources})
  list(FILTER fuzzers INCLUDE REGEX "_fuzz\\.cpp$")
  foreach(pattern "_(test|fuzz)\\.cpp$" "^main\\.cpp$" ${ARGN})
    list(FILTER sources EXCLUDE REGEX ${pattern})
  endforeach()
  add_library(gauntlet_${name} STATIC ${sources})
  target_link_libraries(gauntlet_${name} PUBLIC gauntlet_common)
  gauntlet_unity(gauntlet_${name} ${sources})
  gauntlet_precompile(gauntlet_${name})
  gauntlet_tests(${name} gauntlet_${name} ${tests})
  gauntlet_fuzzers(gauntlet_${name} ${fuzzers})
endfunction()

# The program build/bin/NAME. Each commands/X.cpp defines `Command X_command()`.
function(gauntlet_program name)
  file(GLOB files CONFIGURE_DEPENDS commands/*.cpp)
  foreach(file ${files})
    get_filename_component(command ${file} NAME_WE)
    string(APPEND declarations "Command ${command}_command();\n")
    string(APPEND calls "${command}_command(), ")
  endforeach()
  file(CONFIGURE OUTPUT commands.cpp CONTENT "#include \"core/cli/command.h\"
namespace gauntlet::${name} {
${declarations}std::vector<Command> commands() { return {${calls}}; }
}
")
  add_executable(${name} main.cpp ${CMAKE_CURRENT_BINARY_DIR}/commands.cpp)
  target_link_libraries(${name} PRIVATE gauntlet_${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  # Its man page and completion come with it, so that any build of the programs can be installed.
  set(manual ${PROJECT_BINARY_DIR}/manual/${name})
  add_custom_command(TARGET ${name} POST_BUILD BYPRODUCTS ${manual}.1 ${manual}
    COMMAND ${name} --man-page > ${manual}.1
    COMMAND ${name} --bash-completion > ${manual})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manual)
endfunction()
