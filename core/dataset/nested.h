#pragma once

// The several ways in which published rows spell one value.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/config/json.h"

namespace gauntlet {

// A value that a row may hold as it is, or as JSON in a string.
class Nested {
 public:
  explicit Nested(const Json& value)
      : text_(value.kind() == Json::Kind::kString ? value.text() : ""),
        value_(value.kind() == Json::Kind::kString ? Json::parse(text_) : value) {}
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;
  ~Nested() = default;

  const Json& value() const { return value_; }

 private:
  std::string text_;
  Json value_;
};

// Nothing for an empty string either.
std::optional<Json> find_filled(const JsonObject& row, std::string_view key);

// Text, or a list of its lines.
std::string text_or_lines(const Json& value);

// Lists of unequal length are a UserError.
void require_pairs(const std::vector<Json>& inputs, const std::vector<Json>& outputs);

// Two lists side by side in an object, or else a list of objects.
std::vector<std::pair<Json, Json>> pairs_of(const Json& table, const char* first,
                                            const char* second);

}  // namespace gauntlet
