# Each folder holds the end-to-end tests of one capability, which run the real programs.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder ${folders})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources AND NOT folder STREQUAL "support")
    gauntlet_tests(e2e_${folder} gauntlet_core ${sources})
    add_dependencies(e2e_${folder}_tests gen solve judge)
  endif()
endforeach()

add_executable(without_namespaces without_namespaces.cpp)
target_link_libraries(without_namespaces PRIVATE test_support)
target_compile_options(without_namespaces PRIVATE -O0)
set_target_properties(without_namespaces PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
add_dependencies(e2e_sandbox_tests without_namespaces)

# The tests of a folder that match a filter run again under the other sandbox.
function(again_under_landlock folder filter)
  add_test(NAME UnderLandlock.${folder}
           COMMAND without_namespaces $<TARGET_FILE:e2e_${folder}_tests> --gtest_filter=${filter})
  set_tests_properties(UnderLandlock.${folder} PROPERTIES
                       TIMEOUT 900 SKIP_RETURN_CODE 77 LABELS e2e_${folder})
endfunction()
again_under_landlock(grading "Verdicts.*-*NearTheLimit*:*ExplainsItself")
again_under_landlock(checkers "Interaction.*:*NamedFiles:*FromPassToPass:*InItsOwnOrder")
again_under_landlock(languages "EveryLanguage.*:*Sanitizers*:*BehindAShim*-*/kotlin:*/java:*/go")
add_dependencies(e2e_warm_tests sandbox_probe)
