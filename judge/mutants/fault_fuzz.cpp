#include <cstdint>

#include "judge/mutants/fault.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gauntlet::judge;
  const std::string program(reinterpret_cast<const char*>(data), size);
  for (const Syntax syntax : {Syntax::kCpp, Syntax::kPython}) {
    for (const Fault& fault : find_faults(program, syntax)) plant(program, fault);
  }
  return 0;
}
