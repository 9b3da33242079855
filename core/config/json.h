#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gauntlet {

// A view of a JSON value as Python writes one: integers have any length, NaN and Infinity are
// numbers, and a surrogate may stand alone. No tree is built, so a row of hundreds of megabytes
// costs only the parts that are asked for. The text must outlive it. What is malformed, or of
// another kind than is asked for, is a UserError.
class Json {
 public:
  enum class Kind { kNull, kBoolean, kNumber, kString, kList, kObject };

  static Json parse(std::string_view text);
  static Json parse(std::string&&) = delete;

  Kind kind() const;
  std::string_view source() const { return source_; }
  std::string on_one_line() const;

  std::string text() const;  // of a string
  double number() const;
  std::vector<Json> items() const;

 private:
  friend class JsonObject;
  explicit Json(std::string_view source) : source_(source) {}
  void require(Kind wanted) const;

  std::string_view source_;
};

// An object's members.
class JsonObject {
 public:
  explicit JsonObject(const Json& object);

  const std::vector<std::pair<std::string, Json>>& members() const { return members_; }
  std::optional<Json> find(std::string_view key) const;  // nothing for null too
  Json get(std::string_view key) const;
  std::string text(std::string_view key) const;  // empty if there is none

 private:
  std::vector<std::pair<std::string, Json>> members_;
};

// As a JSON string. A byte that is not UTF-8 becomes U+FFFD.
std::string json_quoted(std::string_view text);

}  // namespace gauntlet
