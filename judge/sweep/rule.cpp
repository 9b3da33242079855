#include "judge/sweep/rule.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/problem/expectation.h"

namespace gauntlet::judge::sweeps {
namespace {

// A problem's label has no such ending, though users often write one.
std::string without_yaml(std::string glob) {
  for (const std::string_view ending : {".yaml", ".yml"}) {
    if (glob.ends_with(ending)) glob.erase(glob.size() - ending.size());
  }
  return glob;
}

bool words_match(const std::vector<std::string>& globs, const std::string& name) {
  const std::vector<std::string> words = split_words(name);
  return std::ranges::all_of(globs, [&](const std::string& glob) {
    return std::ranges::any_of(
        words, [&](const std::string& word) { return glob_names(without_yaml(glob), word); });
  });
}

}  // namespace

bool glob_names(std::string_view glob, std::string_view path) {
  while (!glob_covers(glob, path)) {
    const std::size_t slash = path.find('/');
    if (slash == std::string_view::npos) return false;
    path.remove_prefix(slash + 1);
  }
  return true;
}

bool Rule::matches(const Coordinates& coordinates) const {
  return std::ranges::all_of(globs, [&](const auto& entry) {
    const auto found = coordinates.find(entry.first);
    const std::string value = found == coordinates.end() ? "default" : found->second;
    return std::ranges::any_of(entry.second,
                               [&](const std::string& glob) { return glob_names(glob, value); });
  });
}

Rule read_rule(const Node& node, const std::vector<std::string>& keys) {
  Rule rule{.at = node.at};
  for (const Node& entry : node.entries()) {
    if (std::ranges::find(keys, entry.key) == keys.end()) continue;
    if (entry.key == "limits" || entry.key == "constants" || entry.key == "size") {
      for (const Node& part : entry.entries()) {
        rule.globs[entry.key + "." + part.key] = part.as_texts();
      }
      continue;
    }
    for (std::string glob : entry.as_texts()) {
      if (glob.ends_with('/')) glob.pop_back();
      rule.globs[entry.key].push_back(entry.key == "problem" ? without_yaml(glob) : glob);
    }
  }
  return rule;
}

std::vector<bool> apply_filters(const std::vector<std::string>& patterns,
                                const std::vector<std::string>& names) {
  std::vector<bool> picked(names.size(), patterns.empty());
  for (const std::string& pattern : patterns) {
    const bool exact = std::ranges::find(names, pattern) != names.end();
    const std::vector<std::string> globs = split_words(pattern);
    bool any = false;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (exact ? names[i] == pattern : words_match(globs, names[i])) picked[i] = any = true;
    }
    if (!any) {
      throw UserError(fmt::format("--filter: no cell matches '{}'; --dry-run lists them", pattern));
    }
  }
  return picked;
}

}  // namespace gauntlet::judge::sweeps
