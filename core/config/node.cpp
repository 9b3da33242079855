#include "core/config/node.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet {
namespace {

[[noreturn]] void fail_expecting(const Node& node, std::string_view wanted) {
  const std::string found = node.is_map()      ? "a map"
                            : node.is_list()   ? "a list"
                            : node.is_scalar() ? "'" + printable_line(node.text, 60) + "'"
                                               : "nothing";
  const std::string subject = node.key.empty() ? "" : " for '" + node.key + "'";
  node.fail(fmt::format("expected {}{}, but found {}", wanted, subject, found));
}

template <typename T>
T parsed(const Node& node, std::optional<T> (*parse)(std::string_view), std::string_view wanted) {
  const std::optional<T> value = node.is_scalar() ? parse(node.text) : std::nullopt;
  if (!value) fail_expecting(node, wanted);
  return *value;
}

std::string flow_scalar(const std::string& text, bool quoted) {
  if (!quoted && !text.empty() && text.find_first_of(",[]{}:#\"'\n") == std::string::npos) {
    return text;
  }
  const std::string escaped = replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"");
  return "\"" + replace_all(escaped, "\n", "\\n") + "\"";
}

}  // namespace

Node Node::scalar(std::string text, Position at) {
  return {.at = std::move(at), .text = std::move(text)};
}

Node Node::map(Position at) { return {.kind = Kind::kMap, .at = std::move(at)}; }

void Node::fail(std::string_view message) const { throw UserError(at, message); }

void Node::fail_at_key(std::string_view message) const {
  throw UserError(key_at.file.empty() ? at : key_at, message);
}

const std::vector<Node>& Node::entries() const {
  if (!is_map()) fail_expecting(*this, "a map such as {key: value}");
  return items;
}

const Node* Node::find(std::string_view name) const {
  for (const Node& entry : entries()) {
    if (entry.key == name) return &entry;
  }
  return nullptr;
}

const Node& Node::get(std::string_view name) const {
  const Node* entry = find(name);
  if (entry == nullptr) fail(fmt::format("missing key '{}'", name));
  return *entry;
}

void Node::allow_keys(const std::vector<std::string>& names) const {
  for (const Node& entry : entries()) {
    if (std::find(names.begin(), names.end(), entry.key) == names.end()) {
      entry.fail_at_key(fmt::format("unknown key '{}'{}", entry.key, suggestion(entry.key, names)));
    }
  }
}

void Node::set(std::string name, Node value) {
  value.key = std::move(name);
  for (Node& entry : items) {
    if (entry.key == value.key) {
      entry = std::move(value);
      return;
    }
  }
  items.push_back(std::move(value));
}

std::vector<Node> Node::as_list() const {
  if (kind == Kind::kNull) return {};
  return is_list() ? items : std::vector<Node>(1, *this);
}

std::vector<std::string> Node::as_texts() const {
  std::vector<std::string> texts;
  for (const Node& item : as_list()) texts.push_back(item.as_text());
  return texts;
}

const std::string& Node::as_text() const {
  if (!is_scalar()) fail_expecting(*this, "a single value");
  return text;
}

const std::string& Node::as_choice(const std::vector<std::string>& choices) const {
  if (std::find(choices.begin(), choices.end(), as_text()) == choices.end()) {
    fail(fmt::format("unknown {} '{}'{}", key.empty() ? "value" : key, text,
                     suggestion(text, choices)));
  }
  return text;
}

bool Node::as_bool() const {
  const std::string word = lower_case(text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  fail_expecting(*this, "true or false");
}

std::uint64_t Node::as_count() const { return parsed(*this, parse_count, "a whole number from 0"); }

double Node::as_number() const { return parsed(*this, parse_number, "a number"); }

Duration Node::as_duration() const {
  return parsed(*this, parse_duration, "a time with its unit, such as 2s or 500ms,");
}

Bytes Node::as_bytes() const {
  return parsed(*this, parse_bytes, "a size with its unit, such as 256MiB,");
}

std::string Node::to_string() const {
  if (kind == Kind::kNull) return "null";
  if (is_scalar()) return flow_scalar(text, quoted);
  std::vector<std::string> parts;
  parts.reserve(items.size());
  for (const Node& item : items) {
    parts.push_back((is_map() ? flow_scalar(item.key, false) + ": " : "") + item.to_string());
  }
  return is_map() ? "{" + join(parts, ", ") + "}" : "[" + join(parts, ", ") + "]";
}

}  // namespace gauntlet
