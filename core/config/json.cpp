#include "core/config/json.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

namespace gauntlet {
namespace {

constexpr int kDeepestJson = 1000;

// Steps over values, and checks all but the escapes in strings.
class JsonScanner {
 public:
  explicit JsonScanner(std::string_view text) : text_(text) {}

  std::string_view value(int depth = 0) {
    if (depth > kDeepestJson) fail("less deeply nested values");
    const char first = peek();
    const std::size_t start = at_;
    if (first == '"') {
      string();
    } else if (first == '[' || first == '{') {
      parts([](std::string_view, std::string_view) {}, depth + 1);
    } else if (!word()) {
      number();
    }
    return text_.substr(start, at_ - start);
  }

  // Gives `take` the key, if it is an object, and the value of each part.
  template <typename Take>
  void parts(const Take& take, int depth = 0) {
    const bool keyed = text_[at_++] == '{';
    if (skip(keyed ? '}' : ']')) return;
    do {
      std::string_view key;
      if (keyed) {
        if (peek() != '"') fail("a key in double quotes");
        key = value(depth);
        if (!skip(':')) fail("':'");
      }
      take(key, value(depth));
    } while (skip(','));
    if (!skip(keyed ? '}' : ']')) fail(keyed ? "',' or '}'" : "',' or ']'");
  }

  void end() {
    peek();
    if (at_ < text_.size()) fail("nothing more");
  }

 private:
  char here() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  char peek() {
    while (here() == ' ' || here() == '\n' || here() == '\r' || here() == '\t') ++at_;
    return here();
  }

  bool skip(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }

  void string() {
    do {
      at_ = std::min(text_.find('"', at_ + 1), text_.size());
      if (at_ == text_.size()) fail("the end of a string");
    } while ((at_ - text_.find_last_not_of('\\', at_ - 1)) % 2 == 0);
    ++at_;
  }

  bool word() {
    if (is_digit(here())) return false;
    for (const std::string_view word : {"true", "false", "null", "NaN", "Infinity", "-Infinity"}) {
      if (!text_.substr(at_).starts_with(word)) continue;
      at_ += word.size();
      return true;
    }
    return false;
  }

  void number() {
    const auto digits = [&] {
      if (!is_digit(here())) fail("a value");
      while (is_digit(here())) ++at_;
    };
    if (here() == '-') ++at_;
    if (here() == '0') {
      ++at_;
    } else {
      digits();
    }
    if (here() == '.') {
      ++at_;
      digits();
    }
    if (here() != 'e' && here() != 'E') return;
    ++at_;
    if (here() == '+' || here() == '-') ++at_;
    digits();
  }

  [[noreturn]] void fail(std::string_view wanted) const {
    throw UserError(at_ == text_.size()
                        ? fmt::format("not JSON: it ends where {} should be", wanted)
                        : fmt::format("not JSON: expected {} at byte {}, but found '{}'", wanted,
                                      at_ + 1, printable_line(text_.substr(at_, 64), 16)));
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

// Takes "\uXXXX" off the text.
unsigned take_code_unit(std::string_view& text) {
  unsigned unit = 0;
  if (text.size() < 6 ||
      std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr != text.data() + 6) {
    throw UserError("not JSON: \\u needs four hexadecimal digits");
  }
  text.remove_prefix(6);
  return unit;
}

void take_code_point(std::string_view& text, std::string& out) {
  unsigned point = take_code_unit(text);
  if (point >> 10 == 0xd800 >> 10 && text.starts_with("\\u")) {
    std::string_view rest = text;
    if (const unsigned low = take_code_unit(rest); low >> 10 == 0xdc00 >> 10) {
      point = 0x10000 + ((point & 0x3ff) << 10) + (low & 0x3ff);
      text = rest;
    }
  }
  const int more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  constexpr std::array<unsigned, 4> kLeads = {0, 0xc0, 0xe0, 0xf0};
  out += static_cast<char>(kLeads[more] | point >> 6 * more);
  for (int i = more - 1; i >= 0; --i) out += static_cast<char>(0x80 | (point >> 6 * i & 0x3f));
}

constexpr std::string_view kEscapeLetters = "\"\\bfnrt/";
constexpr std::string_view kEscapedBytes = "\"\\\b\f\n\r\t/";

}  // namespace

Json Json::parse(std::string_view text) {
  JsonScanner scanner(text);
  const Json value(scanner.value());
  scanner.end();
  return value;
}

Json::Kind Json::kind() const {
  switch (source_.front()) {
    case 'n':
      return Kind::kNull;
    case 't':
    case 'f':
      return Kind::kBoolean;
    case '"':
      return Kind::kString;
    case '[':
      return Kind::kList;
    case '{':
      return Kind::kObject;
    default:
      return Kind::kNumber;
  }
}

void Json::require(Kind wanted) const {
  constexpr std::array kNames = {"null", "true or false", "a number",
                                 "text", "a list",        "an object"};
  if (kind() == wanted) return;
  throw UserError(fmt::format("expected {}, but found {}", kNames.at(static_cast<int>(wanted)),
                              printable_line(source_.substr(0, 200), 40)));
}

std::string Json::on_one_line() const {
  std::string line(source_);
  std::ranges::replace_if(
      line, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return line;
}

std::string Json::text() const {
  require(Kind::kString);
  std::string_view rest = source_.substr(1, source_.size() - 2);
  std::string out;
  out.reserve(rest.size());
  for (std::size_t plain = 0; (plain = rest.find('\\')) != rest.npos;) {
    out += rest.substr(0, plain);
    rest.remove_prefix(plain);
    if (rest[1] == 'u') {
      take_code_point(rest, out);
      continue;
    }
    const std::size_t escape = kEscapeLetters.find(rest[1]);
    if (escape == rest.npos) {
      throw UserError(fmt::format("not JSON: there is no escape {}", printable(rest.substr(0, 2))));
    }
    out += kEscapedBytes[escape];
    rest.remove_prefix(2);
  }
  out += rest;
  return out;
}

double Json::number() const {
  require(Kind::kNumber);
  return std::strtod(std::string(source_).c_str(), nullptr);
}

std::vector<Json> Json::items() const {
  require(Kind::kList);
  std::vector<Json> items;
  JsonScanner(source_).parts(
      [&](std::string_view, std::string_view item) { items.push_back(Json(item)); });
  return items;
}

JsonObject::JsonObject(const Json& object) {
  object.require(Json::Kind::kObject);
  JsonScanner(object.source()).parts([&](std::string_view key, std::string_view value) {
    members_.emplace_back(Json(key).text(), Json(value));
  });
}

std::optional<Json> JsonObject::find(std::string_view key) const {
  for (auto member = members_.rbegin(); member != members_.rend(); ++member) {
    if (member->first != key) continue;
    return member->second.kind() == Json::Kind::kNull ? std::nullopt
                                                      : std::optional(member->second);
  }
  return std::nullopt;
}

Json JsonObject::get(std::string_view key) const {
  if (const std::optional<Json> value = find(key)) return *value;
  throw UserError(fmt::format("'{}' is missing", key));
}

std::string JsonObject::text(std::string_view key) const {
  const std::optional<Json> value = find(key);
  try {
    return value ? value->text() : "";
  } catch (const UserError& error) {
    throw UserError(fmt::format("'{}': {}", key, error.what()));
  }
}

std::string json_quoted(std::string_view text) {
  std::string out = "\"";
  while (!text.empty()) {
    const std::size_t valid = utf8_length(text);
    for (const char c : text.substr(0, valid)) {
      if (static_cast<unsigned char>(c) >= ' ' && c != '"' && c != '\\') {
        out += c;
      } else if (const std::size_t escape = kEscapedBytes.find(c); escape != text.npos) {
        (out += '\\') += kEscapeLetters[escape];
      } else {
        out += fmt::format("\\u{:04x}", static_cast<int>(c));
      }
    }
    if (valid < text.size()) out += "\\ufffd";
    text.remove_prefix(std::min(valid + 1, text.size()));
  }
  return out + '"';
}

}  // namespace gauntlet
