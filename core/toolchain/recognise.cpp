#include "core/toolchain/recognise.h"

#include "core/base/files.h"
#include "core/toolchain/code_text.h"
#include "core/toolchain/notebook.h"

namespace gauntlet::toolchain {
namespace {

bool reads_as_cpp(std::string_view text) {
  for (const std::string_view mark : {"std::", "using namespace", "<cstdio>", "<bits/"}) {
    if (text.find(mark) != text.npos) return true;
  }
  return false;
}

}  // namespace

bool is_elf(std::string_view bytes) { return bytes.starts_with("\177ELF"); }

const Language* recognise(const Languages& languages, const fs::path& name, std::string_view bytes,
                          bool capital_c_is_cpp) {
  if (is_elf(bytes)) return languages.named("executable");
  if (extension_of(name) == kNotebookExtension) return languages.named("python");
  if (name.extension() == ".C" && (capital_c_is_cpp || reads_as_cpp(bytes))) {
    return languages.named("cpp");
  }
  const Language* by_name = languages.by_extension(name);
  const Words command = shebang_command(bytes);
  if (command.empty()) return by_name;
  const Language* by_line = languages.by_interpreter(fs::path(command[0]).filename().string());
  if (by_name == nullptr || by_name->run.empty()) {
    return by_line != nullptr ? by_line : languages.named("executable");
  }
  // The #! line chooses among the languages that share an extension, but not one that the user has
  // taken it from.
  const bool chooses = by_line != nullptr && by_line->compiles(name) &&
                       !contains(by_line->extensions, extension_of(name));
  return chooses ? by_line : by_name;
}

}  // namespace gauntlet::toolchain
