#include <cstdint>

#include "core/base/text.h"
#include "judge/intake/course_names.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto names = gauntlet::split({reinterpret_cast<const char*>(data), size}, '\n');
  gauntlet::judge::read_course_names(names);
  for (const std::string& name : names) gauntlet::judge::without_copy_marks(name);
  return 0;
}
