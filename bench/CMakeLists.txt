# Each NAME.cpp is a floor or plain baseline that the benchmarks run: build/bench/NAME.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE gauntlet_core)
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()
