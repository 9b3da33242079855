// Merges the languages files into one list.
#include <fnmatch.h>

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/install.h"
#include "core/base/text.h"
#include "core/config/yaml.h"
#include "core/toolchain/language_entry.h"

namespace gauntlet::toolchain {
namespace {

constexpr std::uint64_t kFormat = 1;

bool matches_any(const Words& patterns, const std::string& name, int flags = 0) {
  return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
    return ::fnmatch(pattern.c_str(), name.c_str(), flags) == 0;
  });
}

void overlay(Node& base, const Node& changes) {
  for (const Node& value : changes.entries()) base.set(value.key, value);
}

// `language` with what it takes from the one that it is `like`: all but how it is recognised.
Node inherit(const Node& language, const std::vector<Node>& earlier) {
  const Node* like = language.find("like");
  if (like == nullptr) return language;
  Words names;
  for (const Node& model : earlier) {
    names.push_back(model.key);
    if (model.key != like->as_text()) continue;
    Node merged = language;
    for (const Node& value : model.entries()) {
      const bool own = contains({"title", "aliases", "extensions", "interpreters"}, value.key);
      if (!own && merged.find(value.key) == nullptr) merged.set(value.key, value);
    }
    return merged;
  }
  like->fail(fmt::format("unknown language '{}'{}", like->text, suggestion(like->text, names)));
}

void check_format(const Node& file) {
  const Node* format = file.find("format");
  if (format == nullptr || format->as_count() <= kFormat) return;
  format->fail(fmt::format("languages format {} is newer than this Gauntlet, which reads format {}",
                           format->text, kFormat));
}

// Defines a language or changes the one that has this name or alias.
void define(const Node& language, std::vector<Node>& definitions) {
  Words names;
  for (Node& known : definitions) {
    names.push_back(known.key);
    if (known.key == language.key || contains(texts(known, "aliases"), language.key)) {
      overlay(known, inherit(language, definitions));
      return;
    }
  }
  const Words defining = {"run", "like", "title", "extensions"};
  if (std::none_of(defining.begin(), defining.end(),
                   [&](const std::string& key) { return language.find(key) != nullptr; })) {
    language.fail_at_key(
        fmt::format("unknown language '{}'{}", language.key, suggestion(language.key, names)));
  }
  definitions.push_back(inherit(language, definitions));
}

}  // namespace

Languages::Languages(const std::vector<fs::path>& files) {
  std::vector<Node> definitions;
  for (const fs::path& file : files) {
    const Node root = load_yaml(file);
    check_format(root);
    root.allow_keys({"format", "ignore", "version_selectors", "installed", "languages"});
    if (const Node* ignore = root.find("ignore")) {
      ignore->allow_keys({"folders", "files"});
      append(ignored_folders_, texts(*ignore, "folders"));
      append(ignored_files_, texts(*ignore, "files"));
    }
    if (const Node* selectors = root.find("version_selectors")) {
      selectors->allow_keys({"variables", "files"});
      append(selectors_.variables, texts(*selectors, "variables"));
      append(selectors_.files, texts(*selectors, "files"));
    }
    if (const Node* installed = root.find("installed")) {
      installed->allow_keys({"data", "modules"});
      append(installed_.data, texts(*installed, "data"));
      append(installed_.modules, texts(*installed, "modules"));
    }
    if (const Node* languages = root.find("languages")) {
      for (const Node& language : languages->entries()) define(language, definitions);
    }
  }
  for (const Node& definition : definitions) languages_.push_back(read_language(definition));
}

const Language* Languages::named(std::string_view name_or_alias) const {
  for (const Language& language : languages_) {
    if (language.name == name_or_alias || contains(language.aliases, name_or_alias)) {
      return &language;
    }
  }
  return nullptr;
}

const Language* Languages::by_extension(const fs::path& file) const {
  const std::string extension = extension_of(file);
  const Language* found = nullptr;
  for (const Language& language : languages_) {
    if (!contains(language.extensions, extension)) continue;
    if (found == nullptr || !language.run.empty()) found = &language;
  }
  return found;
}

const Language* Languages::by_interpreter(const std::string& program) const {
  const Language* found = nullptr;
  for (const Language& language : languages_) {
    if (matches_any(language.interpreters, program)) found = &language;
  }
  return found;
}

bool Languages::ignores(const fs::path& relative) const {
  for (const fs::path& folder : relative.parent_path()) {
    if (matches_any(ignored_folders_, folder.string())) return true;
  }
  return matches_any(ignored_files_, relative.filename().string(), FNM_CASEFOLD);
}

std::vector<fs::path> language_files(const std::vector<fs::path>& extra) {
  std::vector<fs::path> files = {data_folder() / "configs/languages.yaml"};
  const char* config = std::getenv("XDG_CONFIG_HOME");
  const char* home = std::getenv("HOME");
  fs::path folder;
  if (home != nullptr) folder = fs::path(home) / ".config";
  if (config != nullptr && *config == '/') folder = config;
  boost::system::error_code unreachable;
  const fs::path own = folder / "gauntlet/languages.yaml";
  if (!folder.empty() && fs::exists(own, unreachable)) files.push_back(own);
  files.insert(files.end(), extra.begin(), extra.end());
  return files;
}

}  // namespace gauntlet::toolchain
