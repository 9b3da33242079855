#include <cstddef>
#include <cstdint>

#include "core/toolchain/class_file.h"
#include "core/toolchain/code_text.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gauntlet::toolchain;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  shebang_command(text);
  defines_main(text);
  public_type(text);
  opening_include(text);
  included_files(text);
  imported_words(text);
  main_method(text);
  return 0;
}
