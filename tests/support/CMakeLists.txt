file(GLOB support CONFIGURE_DEPENDS *.cpp)
add_library(test_support STATIC ${support})
target_compile_options(test_support PRIVATE -O0)
gauntlet_precompile(test_support <gmock/gmock.h>)
target_link_libraries(test_support
  PUBLIC gauntlet_core pugixml GTest::gmock GTest::gtest_main ${RAPIDCHECK_LIBRARY})
