# The sandbox's helper is a small static program, which the library carries inside itself. It is
# never sanitized, since its size is the least memory that any run can report.
file(GLOB helper_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/helper/*.cpp)
add_executable(sandbox_helper ${helper_sources} sandbox/protocol.cpp sandbox/session.cpp)
target_include_directories(sandbox_helper PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(sandbox_helper PRIVATE -Os -ffunction-sections -fdata-sections)
target_link_options(sandbox_helper PRIVATE -static -s -Wl,--gc-sections)
target_link_libraries(sandbox_helper PRIVATE seccomp)

set(helper_file ${CMAKE_CURRENT_BINARY_DIR}/sandbox_helper)
file(CONFIGURE OUTPUT helper_image.S CONTENT [[
  .section .rodata
  .global gauntlet_helper_image, gauntlet_helper_size
gauntlet_helper_image:
  .incbin "@helper_file@"
1:
  .balign 8
gauntlet_helper_size:
  .quad 1b - gauntlet_helper_image
  .section .note.GNU-stack, "", %progbits
]] @ONLY)
add_custom_command(OUTPUT helper_image.o DEPENDS sandbox_helper helper_image.S
  COMMAND ${CMAKE_CXX_COMPILER} -c helper_image.S -o helper_image.o)
add_library(sandbox_image STATIC helper_image.o)
set_target_properties(sandbox_image PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(gauntlet_core PRIVATE sandbox_image)

# What the sandbox's tests run in it: build/test/sandbox_probe.
if(GAUNTLET_TESTS)
  file(GLOB probe_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/testdata/sandbox/*.c)
  add_executable(sandbox_probe ${probe_sources})
  target_compile_definitions(sandbox_probe PRIVATE _GNU_SOURCE)
  target_compile_options(sandbox_probe PRIVATE -O0 -w)
  target_link_options(sandbox_probe PRIVATE -static -s -pthread)
  set_target_properties(sandbox_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
  add_dependencies(core_tests sandbox_probe)
endif()
