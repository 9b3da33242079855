#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/base/units.h"

namespace gauntlet {

// A piece of a config file that remembers where it was written. Scalars stay text, so `010` and
// `NO` mean what their reader decides. Every accessor throws a UserError at the node's position.
struct Node {
  enum class Kind { kScalar, kList, kMap, kNull };

  Kind kind = Kind::kScalar;
  Position at;
  std::string text;         // of a scalar
  bool quoted = false;      // whether the scalar was written in quotes
  std::vector<Node> items;  // of a list or a map, in the order written
  std::string key;          // if this is a value in a map
  Position key_at;

  static Node scalar(std::string text, Position at = {});
  static Node map(Position at = {});

  bool is_scalar() const { return kind == Kind::kScalar; }
  bool is_list() const { return kind == Kind::kList; }
  bool is_map() const { return kind == Kind::kMap; }

  [[noreturn]] void fail(std::string_view message) const;
  [[noreturn]] void fail_at_key(std::string_view message) const;

  // Maps.
  const std::vector<Node>& entries() const;
  const Node* find(std::string_view name) const;  // null if there is no such key
  const Node& get(std::string_view name) const;
  void allow_keys(const std::vector<std::string>& names) const;  // names the nearest spelling
  void set(std::string name, Node value);                        // replaces or appends

  // The items of a list; anything else counts as a list of one.
  std::vector<Node> as_list() const;
  std::vector<std::string> as_texts() const;

  // Scalars.
  const std::string& as_text() const;
  const std::string& as_choice(const std::vector<std::string>& choices) const;
  bool as_bool() const;
  std::uint64_t as_count() const;
  double as_number() const;
  Duration as_duration() const;
  Bytes as_bytes() const;

  // The content on one line, as YAML, without positions or comments: for keys and messages.
  std::string to_string() const;
};

}  // namespace gauntlet
