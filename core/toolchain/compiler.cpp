// A compile is first tried the fast way, with the optional flags and a precompiled header. If that
// fails, the language's probe program is compiled, to show that the toolchain works and which
// optional flags it takes. Only a failure of the plain command with a working toolchain is the
// author's.
#include "core/toolchain/compiler.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/cache/cache.h"
#include "core/toolchain/class_file.h"
#include "core/toolchain/code_text.h"
#include "core/toolchain/precompiled.h"
#include "core/toolchain/refusal.h"

namespace gauntlet::toolchain {
namespace {

constexpr std::size_t kMostMessage = 8 << 10;
constexpr std::string_view kErrorMark = " error: ";

std::string compiler_output(const RunResult& result, const Recipe& recipe) {
  // A compiler that reports what it reads does so on standard output.
  const bool traced = !recipe.language->reads.list.empty() && !result.error_head.empty();
  std::string text = result.output.empty() || traced ? "" : read_file(result.output, kMostMessage);
  text += replace_all(result.error_head, std::string(kIncludedFolder) + "/", "");
  if (text.size() > kMostMessage || result.error_head != result.error_tail) {
    text = text.substr(0, kMostMessage);
    if (text.find('\n') != text.npos) text.erase(text.rfind('\n'));
    // Warnings may fill all of the start.
    const std::size_t error = result.error_tail.find(kErrorMark);
    if (text.find(kErrorMark) == text.npos && error != text.npos) {
      const std::size_t line = result.error_tail.rfind('\n', error) + 1;
      text = text.substr(0, text.rfind('\n', kMostMessage / 2)) + "\n[some is left out]\n" +
             replace_all(result.error_tail.substr(line, kMostMessage / 2),
                         std::string(kIncludedFolder) + "/", "");
    } else {
      text += "\n[the rest is left out]";
    }
  }
  return std::string(trim(text));
}

std::string explain(const RunResult& result, const Recipe& recipe) {
  std::string words = compiler_output(result, recipe);
  if (result.ending == Ending::kExited && !words.empty()) return words;
  const std::string ending = describe_ending(result, recipe.limits);
  return std::string(trim(fmt::format("the compiler was stopped: {}\n{}", ending, words)));
}

bool passed_a_limit(const RunResult& result) {
  return result.ending == Ending::kCpuTime || result.ending == Ending::kMemory ||
         result.ending == Ending::kOutput;
}

// Whether the machine may have been at fault. A source can make a compiler print these words, so
// they earn it no more than another try.
bool may_not_repeat(const RunResult& result) {
  if (result.ending == Ending::kSignalled) return true;
  for (const char* mark :
       {"Killed signal", "No space left", "annot allocate memory", "temporarily unavailable",
        "Input/output error", "Too many open files"}) {
    if (result.mentions(mark)) return true;
  }
  return false;
}

void refuse_if_starved(const RunResult& result) {
  if (result.ending != Ending::kWallTime) return;
  throw Unbuildable(
      fmt::format("the compiler got only {} of processor time in {}; the machine may "
                  "be too busy, so try again",
                  to_string(result.cpu), to_string(result.wall)));
}

Words find_main_classes(const fs::path& folder) {
  std::map<MainMethod, Words> classes;
  for (const fs::path& file : list_files(folder)) {
    if (file.extension() != ".class") continue;
    const fs::path name = file.lexically_relative(folder).replace_extension();
    classes[main_method(read_file(file))].push_back(replace_all(name.string(), "/", "."));
  }
  classes.erase(MainMethod::kNone);
  return classes.empty() ? Words{} : classes.rbegin()->second;
}

// The probe has none of the program's files, so it goes without the flags that name one.
Recipe for_probe(Recipe recipe, const Staged& staged) {
  Words& flags = recipe.flags;
  for (auto flag = flags.begin(); flag != flags.end();) {
    const bool names_one =
        forces_a_header(*flag) && flag + 1 != flags.end() && staged.files.contains(flag[1]);
    flag = names_one ? flags.erase(flag, flag + 2) : flag + 1;
  }
  return recipe;
}

}  // namespace

Staged stage_probe(const Language& language) {
  Words extensions = language.extensions;
  append(extensions, language.also_compiles);
  return {&language, {{"main" + (extensions.empty() ? "" : extensions[0]), language.probe}}};
}

RunResult Compiler::attempt(const Recipe& recipe, const Staged& staged, const Layout& layout,
                            std::size_t flag_set, const fs::path& precompiled,
                            const fs::path& folder, Worker& worker) {
  Job job{recipe, staged, recipe.language->compile, layout.placeholders(), precompiled};
  Words& flags = job.values["flags"];
  if (flag_set < recipe.optional_flags.size()) flags = recipe.optional_flags[flag_set];
  if (!recipe.prepared.empty()) {
    append(flags,
           expand(recipe.language->prepare.flags, {{"prepared", {recipe.prepared.string()}}}));
  }
  if (!precompiled.empty()) append(flags, flags_to_reach_header(staged, layout));
  append(flags, recipe.flags);
  RunResult result = warm_.run(job, folder, worker);
  refuse_if_starved(result);
  return result;
}

std::optional<std::size_t> Compiler::known_flag_set(const Recipe& recipe) {
  const std::lock_guard lock(mutex_);
  const auto found = flag_sets_.find(recipe.key());
  return found != flag_sets_.end() ? std::optional(found->second) : std::nullopt;
}

std::size_t Compiler::probe(const Recipe& recipe, Worker& worker) {
  const Language& language = *recipe.language;
  if (language.probe.empty()) return 0;
  if (const std::optional<std::size_t> known = known_flag_set(recipe)) return *known;
  const Staged staged = stage_probe(language);
  const Layout layout = lay_out(staged, "");
  for (std::size_t flag_set = 0;; ++flag_set) {
    const TempDir folder(cache_.scratch());
    const RunResult result = attempt(recipe, staged, layout, flag_set, {}, folder.path(), worker);
    if (result.succeeded()) {
      const std::lock_guard lock(mutex_);
      return flag_sets_[recipe.key()] = flag_set;
    }
    if (flag_set < recipe.optional_flags.size()) continue;
    throw Unbuildable(fmt::format(
        "{} cannot build even the simplest {} program; check its flags and the package {}\n{}",
        recipe.tools.tools[0].file.string(), language.title, language.package,
        explain(result, recipe)));
  }
}

// A compiler that gives up reports little or nothing, so it is asked again for its list alone.
Built Compiler::reject(std::string message, Reads reads, bool may_list, const Recipe& recipe,
                       const Staged& staged, const Layout& layout, Worker& worker) {
  refuse_if_unreadable(message, recipe);
  reads.told = false;
  if (!recipe.language->reads.list.empty() && may_list) {
    Job job{recipe, staged, recipe.language->reads.list, layout.placeholders(), {}, false};
    job.values["flags"] = recipe.flags;
    const RunResult listed = run_job(job, {}, cache_, worker);
    const std::string list = read_file(listed.output, kMostReport);
    reads.add_headers(list);
    reads.told =
        listed.ending == Ending::kExited && !list.empty() && !listed.mentions("fatal error");
  }
  return {.accepted = false,
          .message = std::move(message),
          .dependencies = find_dependencies(reads, recipe, staged, false, cache_.root())};
}

Built Compiler::compile(const Recipe& recipe, const Staged& staged, const Layout& layout,
                        const Built& header, const fs::path& folder, Worker& worker) {
  const Language& language = *recipe.language;
  if (!mentions(language.compile, "out")) staged.write_to(folder);
  if (language.compile.empty()) return {};

  fs::path precompiled = header.folder;
  const std::size_t plain = recipe.optional_flags.size();
  std::size_t flag_set = known_flag_set(recipe).value_or(0);
  RunResult result = attempt(recipe, staged, layout, flag_set, precompiled, folder, worker);
  Reads reads = reads_of(result);
  if (!result.succeeded()) {
    std::string message = explain(result, recipe);
    const std::size_t working = probe(for_probe(recipe, staged), worker);
    if (passed_a_limit(result))
      return reject(message, reads, false, recipe, staged, layout, worker);
    bool again = flag_set != plain || !precompiled.empty() || may_not_repeat(result);
    if (working > flag_set) {
      result = attempt(recipe, staged, layout, working, precompiled, folder, worker);
      reads = reads_of(result);
      again = !result.succeeded();
    }
    if (again) {
      precompiled.clear();
      result = attempt(recipe, staged, layout, plain, precompiled, folder, worker);
      reads = reads_of(result);
      message = explain(result, recipe);
    }
    if (!result.succeeded()) {
      if (may_not_repeat(result) || language.probe.empty()) throw Rejected(message);
      return reject(message, reads, !passed_a_limit(result), recipe, staged, layout, worker);
    }
  }
  reads.headers.insert(layout.sources.begin(), layout.sources.end());
  Built built{.dependencies = find_dependencies(reads, recipe, staged, true, cache_.root())};
  if (!precompiled.empty()) built.dependencies.add(header.dependencies);
  if (language.reads.is_set_up() && mentions(language.compile, "out"))
    built.output = hash_tree(folder);
  if (mentions(language.run, "main_class")) built.main_classes = find_main_classes(folder);
  return built;
}

Built Compiler::run_build_script(const Recipe& recipe, const Staged& staged, const Words& command,
                                 const fs::path& folder, Worker& worker) {
  const RunResult result = run_job({recipe, staged, command}, folder, cache_, worker);
  refuse_if_starved(result);
  // No probe can vouch for the tools that a script calls, so its failure is never kept.
  const std::string message = "the build script failed: " + explain(result, recipe);
  if (result.ending == Ending::kExited && result.code == 127) throw Unbuildable(message);
  if (!result.succeeded()) throw Rejected(message);
  if (!fs::is_regular_file(folder / "run")) throw Rejected("the build script left no file 'run'");
  fs::remove(folder / kReportFile);
  Reads reads = reads_of(result);
  reads.told = true;  // it may have started no compiler
  return {.dependencies = find_dependencies(reads, recipe, staged, true, cache_.root())};
}

}  // namespace gauntlet::toolchain
