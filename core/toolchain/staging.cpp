#include "core/toolchain/staging.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/toolchain/code_text.h"
#include "core/toolchain/find_language.h"
#include "core/toolchain/gatherer.h"
#include "core/toolchain/graders.h"
#include "core/toolchain/notebook.h"
#include "core/toolchain/recognise.h"
#include "core/toolchain/refusal.h"

namespace gauntlet::toolchain {
namespace {

std::vector<fs::path> includes_for(const Source& source, const Language& language) {
  std::vector<fs::path> includes = source.includes;
  Words names = {language.name};
  append(names, language.aliases);
  names.emplace_back("default");
  for (const std::string& name : names) {
    const auto found = source.includes_by_language.find(name);
    if (found == source.includes_by_language.end()) continue;
    includes.push_back(found->second);
    break;
  }
  return includes;
}

bool is_code(const std::string& name, const std::string& content, const Language& language) {
  return language.compiles(name) || language.is_header(name) || name == "build" || name == "run" ||
         !shebang(content).empty() || is_elf(content);
}

// Gives code the form that every compiler and the kernel's #! handling accept.
void normalise(const std::string& name, std::string& content, const Language& language,
               const std::map<std::string, std::string>& substitutions) {
  if (content.find('\0') != content.npos) return;
  for (const auto& [from, to] : substitutions) {
    content = replace_all(std::move(content), from, to);
  }
  if (is_code(name, content, language)) content = with_plain_lines(std::move(content));
  // An editor on Windows saves Java in the code page of its user, whose javac then expects that.
  if (language.syntax == Syntax::kJava && language.compiles(name) &&
      utf8_length(content) < content.size()) {
    content = with_ascii_comments(content);
  }
}

// A lone file gets a name that its compiler accepts and that hides no library module.
void rename_lone_file(Staged& staged, bool has_includes) {
  const Language& language = *staged.language;
  auto file = staged.files.extract(staged.files.begin());
  if (!language.lone_name.empty() && !has_includes) {
    staged.renamed = language.lone_name;
  } else if (!language.compiles(file.key()) && !language.extensions.empty()) {
    staged.renamed = file.key() + language.extensions[0];
  }
  if (!staged.renamed.empty()) file.key() = staged.renamed;
  staged.files.insert(std::move(file));
}

// Compilers take only lower-case extensions, and javac only a file named after its public class.
void give_proper_names(Staged& staged) {
  const Language& language = *staged.language;
  std::map<std::string, std::string> moves;
  for (const auto& [name, content] : staged.files) {
    if (!language.compiles(name)) continue;
    fs::path proper = fs::path(name).replace_extension(extension_of(name));
    const std::optional<std::string> type =
        language.syntax == Syntax::kJava ? public_type(content) : std::nullopt;
    if (type) proper = proper.parent_path() / (*type + extension_of(name));
    if (proper.string() != name) moves.emplace(name, proper.string());
  }
  for (const auto& [from, to] : moves) {
    if (staged.files.contains(to)) continue;
    auto file = staged.files.extract(from);
    file.key() = to;
    staged.files.insert(std::move(file));
  }
}

// The name under which one of `includes` brings this file too; empty if none does.
std::string included_name(const fs::path& file, const std::vector<fs::path>& includes) {
  for (const fs::path& include : includes) {
    if (fs::is_directory(include) && leads_into(file, include))
      return fs::canonical(file).lexically_relative(fs::canonical(include)).string();
  }
  return "";
}

void add_helpers(Staged& staged, const Source& source, bool is_folder, Gatherer& gatherer) {
  if (!source.place.empty()) {
    for (auto& [name, content] : std::exchange(staged.files, {})) {
      if (!is_folder) staged.renamed = source.place + "/" + name;
      staged.files[source.place + "/" + name] = std::move(content);
    }
  }
  Gatherer::Files helpers = source.texts;
  for (const auto& [name, file] : source.helpers) {
    helpers.emplace(name, gatherer.everything(file).begin()->second);
  }
  for (auto& [name, content] : helpers) {
    if (!staged.files.emplace(name, std::move(content)).second) continue;
    staged.included.insert(name);
    staged.helpers.insert(name);
  }
  staged.links = source.links;
  staged.search = source.search;
}

// To "#pragma once", two copies of a header are one file only by chance.
void join_copies(Staged& staged, const Source& source, const std::vector<fs::path>& includes) {
  if (staged.language->headers.empty()) return;
  for (const auto& [name, file] : source.helpers) {
    const std::string twin = included_name(file, includes);
    if (twin == name || !staged.helpers.contains(name) || !staged.files.contains(twin) ||
        staged.files.at(twin) != staged.files.at(name)) {
      continue;
    }
    staged.files.erase(name);
    staged.included.erase(name);
    staged.helpers.erase(name);
    staged.links[name] = twin;
  }
}

}  // namespace

void put_included_first(Staged& staged, const std::string& entry) {
  const Language& language = *staged.language;
  const fs::path beside = fs::path(entry).parent_path();
  for (const std::string& name : std::set(staged.included)) {
    if (staged.helpers.contains(name) || !language.compiles(name) || name == entry) continue;
    const auto add = [&](const fs::path& file, const std::string& content) {
      staged.files[(beside / file).string()] = content;
      staged.included.insert((beside / file).string());
    };
    if (!beside.empty() && !staged.included.contains(entry) && beside / name != entry) {
      add(name, staged.files.at(name));
    }
    // A folder without the marker would lose to an installed package of its name.
    for (fs::path folder = fs::path(name).parent_path(); !folder.empty();
         folder = folder.parent_path()) {
      const bool is_taken =
          staged.files.contains((beside / folder / language.package_marker).string()) ||
          staged.files.contains((beside / folder).string() + extension_of(name));
      if (!is_taken) add(folder / language.package_marker, "");
    }
  }
}

Staged stage(const Source& source, const Languages& languages, const StagingOptions& options) {
  Gatherer gatherer(languages, options);
  Gatherer of_problem(languages, options);
  Staged staged;
  const bool is_folder = fs::is_directory(source.path);
  staged.title = (is_folder ? fs::canonical(source.path) : source.path).filename().string();
  staged.scripted =
      is_folder && source.may_use_scripts &&
      (fs::is_regular_file(source.path / "build") || fs::is_regular_file(source.path / "run"));
  staged.files = staged.scripted ? gatherer.everything(source.path) : gatherer.submission(source);
  if (!staged.scripted) {
    convert_notebooks(staged.files, [&](const std::string& name) {
      const Language* own = recognise(languages, name, staged.files.at(name));
      return own != nullptr && !own->auxiliary;
    });
  }
  staged.language = staged.scripted ? languages.named("executable")
                                    : &find_language(staged.files, source, languages);
  const Language& language = *staged.language;

  std::vector<fs::path> includes = includes_for(source, language);
  const Grader* grader = grader_for(source, language);
  if (!is_folder) rename_lone_file(staged, !includes.empty() || !source.helpers.empty());
  if (!language.is_executable()) {
    std::erase_if(staged.files, [](const auto& file) { return is_elf(file.second); });
  }
  if (grader != nullptr) {
    fit_to_grader(staged, *grader);
    includes.insert(includes.end(), grader->files.begin(), grader->files.end());
    includes.push_back(grader->main);
  }
  give_proper_names(staged);
  add_helpers(staged, source, is_folder, gatherer);
  for (const fs::path& include : includes) {
    for (auto& [name, content] : of_problem.given(include)) {
      staged.helpers.erase(name);
      staged.included.insert(name);
      staged.files[name] = std::move(content);
    }
  }
  join_copies(staged, source, includes);
  for (auto& [name, content] : staged.files) {
    const bool included = staged.included.contains(name);
    normalise(name, content, language,
              included ? source.included_substitutions : source.substitutions);
    // A shell looks for what it sources in the work folder.
    const bool sourced =
        staged.helpers.contains(name) && language.libraries.naming == Naming::kWords;
    // What a compiler is to find in a library is a header, whatever it is called.
    if (staged.helpers.contains(name) && !staged.search.empty() && !language.headers.empty())
      continue;
    if (sourced ||
        ((included || source.runs_beside_own_files) && !is_code(name, content, language))) {
      staged.data.push_back(name);
    }
    const bool is_problems = (included && !staged.helpers.contains(name)) || source.may_use_scripts;
    staged.may_fork |=
        is_problems && language.compiles(name) && starts_processes(content, language);
  }
  if (source.unbuffered) stop_buffering(staged);
  return staged;
}

}  // namespace gauntlet::toolchain
