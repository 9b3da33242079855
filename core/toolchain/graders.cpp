#include "core/toolchain/graders.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/toolchain/code_text.h"
#include "core/toolchain/refusal.h"

namespace gauntlet::toolchain {

const Grader* grader_for(const Source& source, const Language& language) {
  if (source.graders.empty()) return nullptr;
  const Grader* usable = nullptr;
  Words names;
  for (const Grader& grader : source.graders) {
    if (contains(language.extensions, extension_of(grader.main))) return &grader;
    if (language.compiles(grader.main)) usable = &grader;
    names.push_back(grader.main.filename().string());
  }
  if (usable != nullptr) return usable;
  throw Rejected(fmt::format(
      "this problem builds a submission with its own main program, and has none in {}, only {}",
      language.title, join(names, ", ")));
}

void fit_to_grader(Staged& staged, const Grader& grader) {
  staged.grader = grader.main.filename().string();
  Words own;
  for (auto& [name, content] : staged.files) {
    if (!staged.language->compiles(name)) continue;
    own.push_back(name);
    if (!grader.preamble.empty()) content = grader.preamble + with_plain_lines(std::move(content));
  }
  if (own.size() != 1) return;
  std::string name = grader.module + extension_of(grader.main);
  if (name == staged.grader) name.insert(0, "_");
  auto file = staged.files.extract(own[0]);
  if (staged.files.empty()) staged.renamed = name;
  file.key() = name;
  staged.files.insert(std::move(file));
}

bool starts_processes(std::string_view code, const Language& language) {
  const std::set<std::string> words =
      language.syntax == Syntax::kPlain ? all_words(code) : code_words(code);
  return std::ranges::any_of(
      split_words("fork vfork popen posix_spawn posix_spawnp subprocess multiprocessing "
                  "ProcessBuilder child_process"),
      [&](const std::string& word) { return words.contains(word); });
}

void stop_buffering(Staged& staged) {
  if (staged.language->headers.empty()) return;
  const std::string name = "_unbuffered" + staged.language->extensions.at(0);
  staged.included.insert(name);
  staged.files[name] = R"(#include <stdio.h>
__attribute__((constructor)) static void unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }
)";
}

}  // namespace gauntlet::toolchain
