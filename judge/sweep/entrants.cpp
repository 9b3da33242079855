#include "judge/sweep/entrants.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/problem/programs.h"
#include "core/toolchain/toolchains.h"
#include "judge/sweep/globs.h"

namespace gauntlet::judge::sweeps {
namespace {

std::string language_of(const Source& source, Toolchains& toolchains) {
  if (!source.language.empty()) return source.language;
  const bool is_folder = fs::is_directory(source.path);
  std::string language;
  for (const fs::path& file : is_folder ? list_files(source.path) : std::vector{source.path}) {
    // C++ programs may hold C files and scripts too.
    const std::string own = toolchains.language_of(file).value_or("");
    if (language.empty() || own == "cpp") language = own;
  }
  return language;
}

// A folder that is named outright holds programs, or verdicts' folders of them.
void add_children(const fs::path& folder, const fs::path& relative, std::vector<fs::path>& found) {
  for (const fs::path& child : list_folder(fs::absolute(relative, folder))) {
    const fs::path name = relative / child.filename();
    if (fs::is_directory(child) && expectation_of_folder(child.filename().string())) {
      add_children(folder, name, found);
    } else {
      found.push_back(name);
    }
  }
}

std::vector<fs::path> paths_named(const Node& node, const fs::path& folder) {
  const std::string& text = node.as_text();
  if (is_glob(text) && !fs::exists(fs::absolute(text, folder))) return expand_glob(folder, text);
  if (!fs::is_directory(existing_path(node, folder))) return {text};
  std::vector<fs::path> found;
  add_children(folder, text, found);
  return found;
}

// The nearest folder that names a verdict counts, of those on the way from the sweep file.
Entrant entrant_at(const fs::path& relative, const fs::path& folder) {
  const fs::path name = relative.lexically_normal().lexically_proximate(".");
  Entrant entrant{name.string(), {.path = fs::absolute(relative, folder)}};
  const fs::path home = entrant.source.path.parent_path();
  for (const fs::path& way :
       {home.filename(), (name.is_absolute() ? fs::relative(name, folder) : name).parent_path()}) {
    for (const fs::path& part : way) {
      if (auto named = expectation_of_folder(part.string())) entrant.expectation = std::move(named);
    }
  }
  return entrant;
}

Entrant entrant_at(const fs::path& relative, const fs::path& folder, const Problem& problem) {
  Entrant entrant = entrant_at(relative, folder);
  for (const KnownSubmission& known : problem.submissions) {
    if (fs::equivalent(known.source.path, entrant.source.path))
      return {entrant.name, known.source, "", known.expectation};
  }
  return entrant;
}

// One value of the axis serves C and C++, whose drivers have different names.
std::string driver_for(const std::string& language, const std::string& compiler) {
  const std::string name = fs::path(compiler).filename().string();
  for (auto [from, to] : {std::pair("clang", "clang++"), std::pair("gcc", "g++")}) {
    if (language == "c") std::swap(from, to);
    if ((language == "c" || language == "cpp") &&
        (name == from || name.starts_with(std::string(from) + "-"))) {
      return compiler.substr(0, compiler.size() - name.size()) + to +
             name.substr(std::string_view(from).size());
    }
  }
  return compiler;
}

}  // namespace

Entrant driver_at(const fs::path& relative, const fs::path& folder, Toolchains& toolchains) {
  Entrant entrant = entrant_at(relative, folder);
  entrant.language = language_of(entrant.source, toolchains);
  entrant.is_driver = true;
  // In a library, that is a kind of algorithm or of test.
  if (entrant.expectation && entrant.expectation->label == "brute_force")
    entrant.expectation.reset();
  return entrant;
}

std::vector<Entrant> find_entrants(const SweptProblem& swept, const Problem& problem,
                                   const fs::path& folder, Toolchains& toolchains) {
  std::vector<Entrant> entrants;
  entrants.reserve(swept.drivers.size());
  for (const fs::path& driver : swept.drivers) {
    entrants.push_back(driver_at(driver, folder, toolchains));
  }
  if (!swept.is_listed) return entrants;
  if (!swept.submissions) {
    for (const KnownSubmission& known : problem.submissions) {
      entrants.push_back(
          {known.name, known.source, language_of(known.source, toolchains), known.expectation});
    }
    return entrants;
  }
  for (const Node& node : swept.submissions->as_list()) {
    const std::size_t before = entrants.size();
    for (const fs::path& relative : paths_named(node, folder)) {
      Entrant entrant = entrant_at(relative, folder, problem);
      entrant.language = language_of(entrant.source, toolchains);
      if (!entrant.language.empty() || relative == node.text)
        entrants.push_back(std::move(entrant));
    }
    if (entrants.size() == before) node.fail(fmt::format("'{}' names no program", node.text));
  }
  return entrants;
}

Source built_with(const Entrant& entrant, const Node* compiler, const Node* flags,
                  const fs::path& folder) {
  Source source = entrant.source;
  if (compiler != nullptr) {
    source.compiler = driver_for(entrant.language, compiler->text);
    if (source.compiler.find('/') != std::string::npos) {
      source.compiler = fs::absolute(source.compiler, folder).string();
    }
  }
  if (flags == nullptr) return source;
  std::vector<std::string> words = split_words(flags->text);
  source.sanitize = std::erase(words, "sanitize") > 0;
  if (!source.sanitize && flags->text.find("-fsanitize=") != std::string::npos) {
    // The user's choice of sanitizers, with the time, memory and environment that ours get.
    source.sanitize = true;
    source.flags.emplace_back("-fno-sanitize=all");
  }
  source.flags.insert(source.flags.end(), words.begin(), words.end());
  return source;
}

}  // namespace gauntlet::judge::sweeps
