#include "core/toolchain/code_text.h"

#include <algorithm>

#include "core/base/text.h"

namespace gauntlet::toolchain {
namespace {

bool is_letter(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= 0x80 || std::isalnum(byte) != 0 || c == '_' || c == '$';
}

// Words, literals and single signs, without white space and comments.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) {}

  // Empty at the end.
  std::string_view next() {
    skip_blanks();
    const std::string_view token = rest_.substr(0, token_size());
    rest_.remove_prefix(token.size());
    if (token == "{") ++depth_;
    if (token == "}" && depth_ > 0) --depth_;
    return token;
  }

  std::string_view rest() const { return rest_; }
  bool at_top() const { return depth_ == 0; }

 private:
  std::size_t end_of(std::string_view closer, std::size_t from) const {
    const std::size_t at = rest_.find(closer, from);
    return at == rest_.npos ? rest_.size() : at + closer.size();
  }

  void skip_blanks() {
    while (!rest_.empty()) {
      if (rest_.starts_with("//")) {
        rest_.remove_prefix(end_of("\n", 2));
      } else if (rest_.starts_with("/*")) {
        rest_.remove_prefix(end_of("*/", 2));
      } else if (std::isspace(static_cast<unsigned char>(rest_[0])) != 0) {
        rest_.remove_prefix(1);
      } else {
        return;
      }
    }
  }

  std::size_t token_size() const {
    if (rest_.empty()) return 0;
    if (rest_.starts_with(R"(""")")) return end_of(R"(""")", 3);
    if (rest_.starts_with("R\"(")) return end_of(")\"", 3);
    if (rest_[0] == '`') return end_of("`", 1);
    // A quote that starts no character is a digit separator or a Rust lifetime.
    const bool character = rest_.size() > 2 && (rest_[1] == '\\' || rest_[2] == '\'');
    if (rest_[0] == '"' || (rest_[0] == '\'' && character)) {
      std::size_t size = 1;
      while (size < rest_.size() && rest_[size] != rest_[0] && rest_[size] != '\n') {
        size += rest_[size] == '\\' ? 2 : 1;
      }
      return size + 1;
    }
    const auto word = std::find_if_not(rest_.begin(), rest_.end(), is_letter) - rest_.begin();
    return std::max<std::size_t>(word, 1);
  }

  std::string_view rest_;
  std::size_t depth_ = 0;
};

std::vector<std::string> words_of(std::string line) {
  std::replace_if(
      line.begin(), line.end(), [](char c) { return !is_letter(c) || c == '$'; }, ' ');
  return split_words(line);
}

}  // namespace

std::vector<std::string> shebang(std::string_view text) {
  text = without_byte_order_mark(text);
  if (!text.starts_with("#!") || text.starts_with("#![")) return {};  // the latter is Rust
  text.remove_prefix(2);
  return split_words(text.substr(0, text.find_first_of("\r\n")));
}

std::vector<std::string> shebang_command(std::string_view text) {
  std::vector<std::string> words = shebang(text);
  if (words.empty() || !words[0].ends_with("/env")) return words;
  const auto program = std::find_if(words.begin() + 1, words.end(),
                                    [](const std::string& word) { return word[0] != '-'; });
  return {program, words.end()};
}

std::string with_ascii_comments(std::string_view text) {
  std::string plain(text);
  for (Tokens tokens(text); !tokens.rest().empty();) {
    const std::size_t start = text.size() - tokens.rest().size();
    const std::size_t size = tokens.next().size();
    for (std::size_t i = start; i < text.size() - tokens.rest().size() - size; ++i) {
      const bool ends_letter = text[i] == '\\' && i > 0 && (text[i - 1] & 0x80) != 0;
      if ((text[i] & 0x80) != 0 || ends_letter) plain[i] = '?';
    }
  }
  return plain;
}

std::set<std::string> code_words(std::string_view text) {
  std::set<std::string> words;
  for (Tokens tokens(text); !tokens.rest().empty();) {
    const std::string_view token = tokens.next();
    if (!token.empty() && is_letter(token[0])) words.emplace(token);
  }
  return words;
}

bool defines_main(std::string_view text) {
  Tokens tokens(text);
  for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) {
    if (token != "main" || !tokens.at_top() || tokens.next() != "(") continue;
    while (!token.empty() && token != "{" && token != ";") token = tokens.next();
    if (token == "{") return true;
  }
  return false;
}

std::optional<std::string> public_type(std::string_view text) {
  Tokens tokens(text);
  bool is_public = false;
  for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) {
    if (!tokens.at_top()) continue;
    is_public = is_public || token == "public";
    if (is_public &&
        (token == "class" || token == "interface" || token == "enum" || token == "record")) {
      const std::string_view name = tokens.next();
      if (name.empty() || name.size() > 200 || !is_letter(name[0])) return std::nullopt;
      return std::string(name);
    }
  }
  return std::nullopt;
}

std::string opening_include(std::string_view text) {
  Tokens tokens(text);
  while (tokens.next() == "#") {
    const std::string_view directive = tokens.next();
    // A backslash can splice lines, so that what looks like code is part of a comment, or the
    // reverse.
    const std::string_view before = text.substr(0, text.size() - tokens.rest().size());
    if (before.find_first_of("\\\r") != before.npos) break;
    if (directive == "include") {
      const std::string_view line = trim(tokens.rest().substr(0, tokens.rest().find('\n')));
      const std::size_t end = line.find(line.starts_with('<') ? '>' : '"', 1);
      const bool is_name = end != line.npos && (line[0] == '<' || line[0] == '"');
      return is_name ? std::string(line.substr(0, end + 1)) : "";
    }
    const std::string_view name = tokens.next();
    const bool is_harmless =
        (directive == "pragma" && name == "once") ||
        (directive == "define" && name == "PROBLEM" && tokens.next().starts_with('"'));
    if (!is_harmless) break;
  }
  return "";
}

bool forces_a_header(std::string_view flag) { return flag == "-include" || flag == "-imacros"; }

std::set<std::string> included_files(std::string_view text) {
  std::set<std::string> names;
  Tokens tokens(text);
  for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) {
    if (token != "#" || tokens.next() != "include") continue;
    std::string_view name = tokens.next();
    if (name.size() < 3 || name[0] != '"') continue;
    name.remove_suffix(1);
    names.emplace(name.substr(name.find_last_of("\"/") + 1));
  }
  return names;
}

std::set<std::string> optional_headers(std::string_view text) {
  std::set<std::string> names;
  for (std::size_t at = 0; (at = text.find("__has_include", at)) != text.npos; ++at) {
    const std::string_view call = text.substr(at, 256);
    const std::size_t open = call.find_first_of("<\"\n");
    const std::size_t close = open == call.npos ? open : call.find_first_of(">\"\n", open + 1);
    if (close != call.npos && call[open] != '\n')
      names.emplace(call.substr(open + 1, close - open - 1));
  }
  return names;
}

std::set<std::string> all_words(std::string_view text) {
  const std::vector<std::string> words = words_of(std::string(text));
  return {words.begin(), words.end()};
}

std::string first_word(std::string_view name) {
  const auto* start = std::find_if(name.begin(), name.end(), is_letter);
  return {start, std::find_if_not(start, name.end(), is_letter)};
}

std::set<std::string> imported_words(std::string_view text) {
  std::set<std::string> found;
  bool goes_on = false;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    const std::string_view line = trim(text.substr(start, end - start));
    const auto has = [&](std::string_view part) { return line.find(part) != line.npos; };
    if (line.starts_with('#') || line.starts_with("//")) continue;
    if (!goes_on && !has("import") && !has("require") && !has("source") && !has("from")) continue;
    const std::vector<std::string> words = words_of(std::string(line));
    const bool imports = has("from '") || has("from \"") ||
                         std::any_of(words.begin(), words.end(), [](const std::string& word) {
                           return word == "import" || word == "require" || word == "source" ||
                                  word == "__import__" || word == "import_module";
                         });
    if (!imports && !goes_on) continue;
    found.insert(words.begin(), words.end());
    const bool in_list = goes_on && !has(")") && !has("}") &&
                         (line.empty() || line.ends_with(',') || line.ends_with('"'));
    goes_on = in_list || line.ends_with('\\') || line.ends_with('(') ||
              (line.ends_with(',') && has("(") && !has(")"));
  }
  return found;
}

}  // namespace gauntlet::toolchain
