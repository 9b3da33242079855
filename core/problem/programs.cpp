#include "core/problem/programs.h"

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/problem/helpers.h"

namespace gauntlet {
namespace {

// Among several scripts, the one that the problem names is the one to run.
void settle_entry(Source& source) {
  if (extension_of(source.path) == ".py" && !source.includes.empty()) {
    source.entry = source.path.filename().string();
  }
}

}  // namespace

fs::path existing_path(const Node& node, const fs::path& folder) {
  const fs::path given = node.as_text();
  if (given.empty()) node.fail("expected a path, but found empty text");
  fs::path path = given.is_absolute() || folder == "." ? given : folder / given;
  if (fs::exists(path)) return path;
  std::vector<std::string> siblings;
  const fs::path parent = fs::absolute(path).parent_path();
  if (fs::is_directory(parent)) {
    for (const fs::path& sibling : list_folder(parent)) {
      siblings.push_back((given.parent_path() / sibling.filename()).string());
    }
  }
  const std::string hint = suggestion(given.string(), siblings);
  node.fail(fmt::format("there is no {}{}", path.string(), hint.ends_with('?') ? hint : ""));
}

Source own_program(const fs::path& path) {
  Source source{.path = path};
  if (fs::is_regular_file(path)) find_helpers(source);
  settle_entry(source);
  return source;
}

Source read_program(const Node& node, const fs::path& folder) {
  if (!node.is_map()) return own_program(existing_path(node, folder));
  node.allow_keys({"source", "language", "include"});
  Source source = own_program(existing_path(node.get("source"), folder));
  if (const Node* language = node.find("language")) source.language = language->as_text();
  if (const Node* includes = node.find("include")) {
    for (const Node& path : includes->as_list())
      source.includes.push_back(existing_path(path, folder));
  }
  settle_entry(source);
  return source;
}

Invocation read_invocation(const Node& node, const fs::path& folder) {
  const std::vector<Node> words = node.as_list();
  if (words.empty()) node.fail("expected a program, such as [make.py, \"{seed}\"]");
  Invocation invocation{read_program(words[0], folder)};
  for (std::size_t i = 1; i < words.size(); ++i) invocation.arguments.push_back(words[i].as_text());
  return invocation;
}

}  // namespace gauntlet
