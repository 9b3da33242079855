#include <cstdint>

#include "gen/expression/syntax.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    gauntlet::gen::parse_range({reinterpret_cast<const char*>(data), size}, {});
  } catch (const gauntlet::UserError&) {
    return 0;
  }
  return 0;
}
