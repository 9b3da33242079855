# The sandbox's helper is a small static program, which the library carries inside itself. It is
# never sanitized, since its size is the least memory that any run can report.
file(GLOB helper_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/helper/*.cpp)
add_executable(sandbox_helper ${helper_sources} sandbox/protocol.cpp sandbox/session.cpp)
target_include_directories(sandbox_helper PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(sandbox_helper PRIVATE -Os -ffunction-sections -fdata-sections)
target_link_options(sandbox_helper PRIVATE -static -s -pthread -Wl,--gc-sections)
target_link_libraries(sandbox_helper PRIVATE seccomp)

# So is the library that makes an interpreter a warm parent. It needs only the C library.
file(GLOB parent_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/parent/*.cpp)
add_library(sandbox_parent MODULE ${parent_sources})
set_target_properties(sandbox_parent PROPERTIES PREFIX "" SUFFIX "" LINKER_LANGUAGE C)
target_include_directories(sandbox_parent PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(sandbox_parent PRIVATE -Os -fno-exceptions -fvisibility=hidden)
target_link_options(sandbox_parent PRIVATE -s -Wl,-z,now,-z,noseparate-code,--as-needed)

foreach(part helper parent)
  file(CONFIGURE OUTPUT ${part}_image.S CONTENT [[
  .section .rodata
  .global gauntlet_@part@_image, gauntlet_@part@_size
gauntlet_@part@_image:
  .incbin "@CMAKE_CURRENT_BINARY_DIR@/sandbox_@part@"
1:
  .balign 8
gauntlet_@part@_size:
  .quad 1b - gauntlet_@part@_image
  .section .note.GNU-stack, "", %progbits
]] @ONLY)
  add_custom_command(OUTPUT ${part}_image.o DEPENDS sandbox_${part} ${part}_image.S
    COMMAND ${CMAKE_CXX_COMPILER} -c ${part}_image.S -o ${part}_image.o)
endforeach()
add_library(sandbox_image STATIC helper_image.o parent_image.o)
set_target_properties(sandbox_image PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(gauntlet_core PRIVATE sandbox_image)

# What the sandbox's tests run in it: build/test/sandbox_probe.
if(GAUNTLET_TESTS)
  file(GLOB probe_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/testdata/sandbox/*.c)
  add_executable(sandbox_probe ${probe_sources})
  target_link_options(sandbox_probe PRIVATE -static -s -pthread)
  # The same as a library, for a warm run to call.
  add_library(sandbox_probe_library MODULE ${probe_sources})
  target_link_options(sandbox_probe_library PRIVATE -Wl,-Bsymbolic)
  set_target_properties(sandbox_probe_library PROPERTIES
    PREFIX "" OUTPUT_NAME sandbox_probe LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
  add_dependencies(sandbox_probe sandbox_probe_library)
  foreach(probe sandbox_probe sandbox_probe_library)
    target_compile_definitions(${probe} PRIVATE _GNU_SOURCE)
    target_compile_options(${probe} PRIVATE -O0 -w)
  endforeach()
  set_target_properties(sandbox_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
  add_dependencies(core_tests sandbox_probe)
endif()
