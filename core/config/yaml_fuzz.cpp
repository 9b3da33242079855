#include <cstddef>
#include <cstdint>

#include "core/config/yaml.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    gauntlet::parse_yaml({reinterpret_cast<const char*>(data), size}, "fuzz.yaml").to_string();
  } catch (const gauntlet::UserError&) {
    return 0;
  }
  return 0;
}
