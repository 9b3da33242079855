#include "core/toolchain/launch.h"

#include <elf.h>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/install.h"
#include "core/toolchain/code_text.h"
#include "core/toolchain/recognise.h"
#include "core/toolchain/refusal.h"

namespace gauntlet::toolchain {
namespace {

void check_elf(std::string_view head) {
  constexpr std::size_t kType = offsetof(Elf64_Ehdr, e_type);
  constexpr std::size_t kMachine = offsetof(Elf64_Ehdr, e_machine);
  if (head.size() < sizeof(Elf64_Ehdr)) throw Rejected("the executable is cut short");
  const std::string own = read_file(own_executable(), sizeof(Elf64_Ehdr));
  if (head.substr(kMachine, 2) != own.substr(kMachine, 2)) {
    throw Rejected("the executable is for another kind of processor; hand in its source");
  }
  if (head[kType] == ET_REL) throw Rejected("this is an object file, not a linked executable");
}

// The author of a script chooses its #! line, so that never makes us start a program outside the
// sandbox or expose a folder, unless it names a language's own tool.
Tool find_interpreter(const std::string& named, ToolFinder& finder, const Languages& languages) {
  const std::string name = fs::path(named).filename().string();
  const Language* language = languages.by_interpreter(name);
  if (language != nullptr && !language->tools.empty()) {
    return finder.find_all(*language, "").tools[0];
  }
  for (const char* folder : {"/usr/local/bin/", "/usr/bin/", "/bin/"}) {
    const std::optional<Tool> tool = finder.find({.name = folder + name});
    if (tool && tool->visible.empty()) return {.file = folder + name, .identity = tool->identity};
  }
  throw Unbuildable(fmt::format("the script's #! line needs {}, which is not installed", name));
}

}  // namespace

Program launch_executable(std::string_view head, const std::string& path, ToolFinder& finder,
                          const Languages& languages) {
  if (is_elf(head)) {
    check_elf(head);
    return {.command = {path}};
  }
  Words command = shebang_command(head);
  if (command.empty()) command = {"sh"};
  const Tool interpreter = find_interpreter(command[0], finder, languages);
  command[0] = interpreter.file.string();
  command.push_back(path);
  Program program{.key = interpreter.identity, .command = command, .may_fork = true};
  if (!interpreter.visible.empty()) program.visible = {interpreter.visible};
  return program;
}

}  // namespace gauntlet::toolchain
