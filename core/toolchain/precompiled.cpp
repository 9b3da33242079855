// GCC takes HEADER.gch in place of HEADER when it finds one first on the search path. The result is
// the same as reading the header only if nothing came before it: a macro or a pragma such as
// "GCC target" changes what the library compiles to, and GCC does not notice them all. So the
// folder is offered only to programs whose every source starts with that #include, or with a header
// of its own that does, and there is one for each compiler and set of flags.
//
// Building it costs about as much as four compiles save. Unless many are known to be coming, it is
// built once that many have gone without, which is never much worse than the best choice in
// hindsight. The count is kept in the cache, so that single compiles add up over several commands.
#include "core/toolchain/precompiled.h"

#include <algorithm>
#include <optional>

#include "core/base/files.h"
#include "core/cache/cache.h"
#include "core/toolchain/code_text.h"
#include "core/toolchain/paths.h"
#include "core/toolchain/refusal.h"

namespace gauntlet::toolchain {
namespace {

constexpr std::size_t kBreakEven = 4;
// These builds are ours and take as long as many programs, so a contestant's limit does not suit.
constexpr Duration kLeastTimeLimit = std::chrono::minutes(5);

Recipe with_patience(Recipe recipe) {
  recipe.limits.time = std::max(recipe.limits.time, kLeastTimeLimit);
  return recipe;
}

// The staged header that an #include in `file` means; empty if it is none, or if that is in doubt.
std::string staged_header(const Staged& staged, const std::string& file,
                          const std::string& include) {
  const std::string name = include.substr(1, include.size() - 2);
  std::string beside = staged.resolve((fs::path(file).parent_path() / name).string());
  if (name.starts_with('/')) return "";
  if (include[0] == '"' && staged.files.contains(beside)) return beside;
  if (staged.included.size() > staged.helpers.size()) return "";
  for (const std::string& folder : staged.search) {
    std::string found = staged.resolve(folder + "/" + name);
    if (staged.files.contains(found)) return found;
  }
  return "";
}

// How many of the program's own headers lie between a source and `header`, if it starts so.
std::optional<int> steps_to(const std::string& header, const Staged& staged, std::string file) {
  constexpr int kMostSteps = 8;
  std::set<std::string> passed;
  for (int steps = 0; steps < kMostSteps && passed.insert(file).second; ++steps) {
    const std::string include = opening_include(staged.files.at(file));
    if (include.empty()) break;
    file = staged_header(staged, file, include);
    if (!file.empty()) continue;
    if (include.substr(1, include.size() - 2) == header) return steps;
    break;
  }
  return std::nullopt;
}

bool keeps_its_meaning(const Recipe& recipe, const Staged& staged, const Layout& layout) {
  const std::string& header = recipe.language->precompiled_header;
  const auto changes_search = [](const std::string& flag) {
    return flag.starts_with("-I") || flag.starts_with("-i") || flag.starts_with("--include");
  };
  const auto starts_with_header = [&](const std::string& name) {
    return steps_to(header, staged, name).has_value();
  };
  return !header.empty() && !staged.files.contains(header) &&
         std::none_of(recipe.flags.begin(), recipe.flags.end(), changes_search) &&
         std::all_of(layout.sources.begin(), layout.sources.end(), starts_with_header);
}

// An included file comes before the system's of that name, which the header may have read.
Built unless_replaced(const Built& header, const Staged& staged) {
  for (const std::string& name : staged.included) {
    Words endings = {"/" + name};
    for (const std::string& folder : staged.search) {
      if (name.starts_with(folder + "/")) endings.push_back(name.substr(folder.size()));
    }
    for (const auto& [watch, state] : header.dependencies.footprint) {
      for (const std::string& ending : endings) {
        if (watch.ends_with(ending)) return {};
      }
    }
  }
  return header;
}

bool is_clang(const Recipe& recipe) {
  return recipe.tools.tools[0].file.filename().string().find("clang") != std::string::npos;
}

}  // namespace

Words flags_to_reach_header(const Staged& staged, const Layout& layout) {
  const std::string& header = staged.language->precompiled_header;
  const bool is_direct = std::ranges::all_of(
      layout.sources, [&](const std::string& name) { return steps_to(header, staged, name) == 0; });
  return is_direct ? Words{} : Words{"-include", header};
}

bool Precompiled::has_paid_for_itself(const Digest& key) {
  for (std::size_t count = 0; count < kBreakEven; ++count) {
    bool counted = false;
    cache_.entry("header-uses", hash_fields({key, std::to_string(count)}),
                 [&](const fs::path&) { counted = true; });
    if (counted) return false;
  }
  return true;
}

Built Precompiled::build(const Recipe& recipe, Worker& worker) {
  const Language& language = *recipe.language;
  const std::string& header = language.precompiled_header;
  const auto make = [&](const fs::path& folder) {
    const Staged files{&language, {{"all.h", "#include <" + header + ">\n" + language.warm_up}}};
    const Recipe patient = with_patience(recipe);
    const Job job{
        patient, files, language.precompile, {{"sources", {"all.h"}}, {"flags", recipe.flags}}};
    const RunResult result = run_job(job, folder, cache_, worker);
    if (!result.succeeded()) throw Unbuildable(header);
    // For a second #include of it, and in case GCC declines the precompiled one.
    write_file(folder / header, "#pragma GCC system_header\n#include_next <" + header + ">\n");
    fs::rename(folder / "header", folder / (header + ".gch"));
    return Built{.dependencies =
                     find_dependencies(reads_of(result), recipe, files, true, cache_.root())};
  };
  try {
    return store_.fetch("headers", hash_fields({"header", recipe.key()}), make, {}, true);
  } catch (const Unbuildable&) {
    return {};
  }
}

Built Precompiled::header_for(const Recipe& recipe, const Staged& staged, const Layout& layout,
                              std::size_t coming, Worker& worker) {
  if (!keeps_its_meaning(recipe, staged, layout) || is_clang(recipe)) return {};
  const Digest key = recipe.key();
  std::unique_lock lock(mutex_);
  // While one worker builds it, the others do more good by compiling without.
  if (headers_.contains(key)) return unless_replaced(headers_[key], staged);
  while (!has_paid_for_itself(key)) {
    if (coming <= kBreakEven) return {};
  }
  headers_.emplace(key, Built{});
  lock.unlock();
  Built header = build(recipe, worker);
  lock.lock();
  return unless_replaced(headers_[key] = std::move(header), staged);
}

fs::path Precompiled::library_for(const Recipe& recipe, Worker& worker) {
  const PrepareSpec& spec = recipe.language->prepare;
  if (spec.command.empty()) return {};
  for (const std::string& pattern : expand(spec.unless, recipe.tools.placeholders)) {
    if (!paths_matching(pattern).empty()) return {};
  }
  const Digest key = recipe.key();
  const auto make = [&](const fs::path& folder) {
    std::unique_lock lock(mutex_);
    if (!tried_.insert(key).second) throw Unbuildable(key);
    lock.unlock();
    const Staged files{recipe.language};
    const Recipe patient = with_patience(recipe);
    const Job job{patient, files, spec.command, {{"flags", recipe.flags}}};
    if (!run_job(job, folder, cache_, worker).succeeded()) throw Unbuildable(key);
    return Built{};
  };
  try {
    return store_.fetch("libraries", hash_fields({"library", key}), make).folder;
  } catch (const Unbuildable&) {
    return {};
  }
}

}  // namespace gauntlet::toolchain
