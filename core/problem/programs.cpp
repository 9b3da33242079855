#include "core/problem/programs.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"

namespace gauntlet {
namespace {

// The files that `#include "x.h"`, `import x, y` or `from x import y` may mean.
std::vector<std::string> named_files(std::string line) {
  line = replace_all(replace_all(line, "# include", "#include"), "#include", "#include ");
  std::vector<std::string> words = split_words(replace_all(line, ",", " "));
  if (words.size() < 2) return {};
  if (words[0] == "#include" && words[1].size() > 2)
    return {words[1].substr(1, words[1].size() - 2)};
  if (words[0] == "from") return {words[1] + ".py"};
  if (words[0] != "import") return {};
  std::vector<std::string> modules;
  for (const std::string& clause : split(trim(line).substr(words[0].size()), ',')) {
    words = split_words(clause);
    if (!words.empty()) modules.push_back(words[0] + ".py");
  }
  return modules;
}

// Among several scripts, the one that the problem names is the one to run.
void settle_entry(Source& source) {
  if (extension_of(source.path) == ".py" && !source.includes.empty()) {
    source.entry = source.path.filename().string();
  }
}

void add_neighbours(const fs::path& file, Source& source) {
  constexpr std::size_t kMostScanned = 1 << 20;
  const std::string text = replace_all(read_file(file, kMostScanned), kByteOrderMark, "");
  std::vector<std::string> names;
  for (const std::string& line : split_lines(text)) {
    for (std::string& name : named_files(line)) names.push_back(std::move(name));
  }
  for (const std::string& name : names) {
    if (name.find('/') != std::string::npos) continue;
    const fs::path neighbour = file.parent_path() / name;
    boost::system::error_code not_a_name;
    if (neighbour == source.path || !fs::is_regular_file(neighbour, not_a_name) ||
        std::count(source.includes.begin(), source.includes.end(), neighbour) > 0) {
      continue;
    }
    source.includes.push_back(neighbour);
    add_neighbours(neighbour, source);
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
  if (fs::is_regular_file(path)) add_neighbours(path, source);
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
