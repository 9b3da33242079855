#include "core/problem/package_files.h"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/cache/cache.h"
#include "core/problem/programs.h"

namespace gauntlet {
namespace {

bool leads_up(const fs::path& relative) { return !relative.empty() && *relative.begin() == ".."; }

fs::path contest_around(const fs::path& package) {
  constexpr int kMostUps = 3;
  fs::path above = package;
  for (int up = 0; up < kMostUps && above.has_parent_path(); ++up) {
    above = above.parent_path();
    for (const char* mark : {"contest.yaml", "problems.yaml", "contest.xml"}) {
      boost::system::error_code unreadable;
      if (fs::exists(above / mark, unreadable)) return above;
    }
  }
  return package;
}

double read_limit(const Node& node) {
  constexpr double kMost = 1e6;
  const double amount = node.as_number();
  if (amount <= 0 || amount > kMost) {
    node.fail(fmt::format("'{}' must be above 0 and at most {}", node.key, kMost));
  }
  return amount;
}

}  // namespace

void check_link(const fs::path& path, const fs::path& package) {
  boost::system::error_code broken;
  const fs::path target = fs::canonical(path, broken);
  if (broken) throw UserError(Position{path.string()}, "this link leads nowhere");
  const fs::path top = fs::canonical(package);
  if (leads_up(target.lexically_relative(top)) &&
      leads_up(target.lexically_relative(contest_around(top)))) {
    throw UserError(Position{path.string()}, "this link leads out of the package");
  }
}

fs::path package_file(const fs::path& package, const fs::path& relative, const Position& at) {
  if (relative.is_absolute() || leads_up(relative.lexically_normal())) {
    throw UserError(at, fmt::format("'{}' is not a path inside the package", relative.string()));
  }
  fs::path file = package / relative;
  if (!fs::is_regular_file(file)) throw UserError(at, "there is no file " + file.string());
  check_link(file, package);
  return file;
}

Source jury_program(const fs::path& path) {
  Source source = own_program(path);
  source.may_use_scripts = source.follows_links = true;
  return source;
}

void add_argument_files(const fs::path& package, const fs::path& folder, const Position& at,
                        Invocation& call) {
  for (const std::string& word : call.arguments) {
    boost::system::error_code no_name;
    if (word.find("..") != std::string::npos ||
        !fs::is_regular_file(package / folder / word, no_name) || word.starts_with('/'))
      continue;
    call.source.helpers[word] = package_file(package, folder / word, at);
  }
}

fs::path stored_file(std::string_view content, Cache& cache) {
  const auto fill = [&](const fs::path& folder) { write_file(folder / "file", content); };
  return cache.entry("data", hash_bytes(content), fill) / "file";
}

std::vector<std::string> command_words(std::string_view line, const Position& at) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (quote == 0 && static_cast<unsigned char>(c) <= ' ') {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const char next = i + 1 < line.size() ? line[i + 1] : '\0';
    const bool escapes = quote == 0 ? next != 0 : quote == '"' && (next == '"' || next == '\\');
    if (c == '\\' && escapes) {
      words.back() += line[++i];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) throw UserError(at, "a quotation mark is not closed");
  return words;
}

bool file_mentions(const fs::path& file, const std::vector<std::string_view>& texts) {
  const std::string content = fs::is_regular_file(file) ? read_file(file) : "";
  return std::ranges::any_of(
      texts, [&](std::string_view text) { return content.find(text) != std::string::npos; });
}

const Node* value_of(const Node& map, std::string_view key) {
  const Node* value = map.find(key);
  return value != nullptr && value->kind != Node::Kind::kNull ? value : nullptr;
}

Duration read_seconds(const Node& node) {
  return std::max<Duration>(from_seconds(read_limit(node)), std::chrono::milliseconds(1));
}

Bytes read_mebibytes(const Node& node) {
  return {static_cast<std::uint64_t>(read_limit(node) * mebibytes(1).count)};
}

}  // namespace gauntlet
