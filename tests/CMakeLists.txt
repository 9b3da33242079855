file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_compile_options(test_support PRIVATE -O0)
target_link_libraries(test_support
  PUBLIC gauntlet_core pugixml GTest::gmock GTest::gtest_main ${RAPIDCHECK_LIBRARY})

# Each folder holds the end-to-end tests of one capability, which run the real programs.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder ${folders})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources AND NOT folder STREQUAL "support")
    gauntlet_tests(e2e_${folder} gauntlet_core ${sources})
    add_dependencies(e2e_${folder}_tests gen solve judge)
  endif()
endforeach()
