#include "core/dataset/nested.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/text.h"

namespace gauntlet {

std::optional<Json> find_filled(const JsonObject& row, std::string_view key) {
  const std::optional<Json> value = row.find(key);
  return value && value->source() == "\"\"" ? std::nullopt : value;
}

std::string text_or_lines(const Json& value) {
  if (value.kind() != Json::Kind::kList) return value.text();
  std::vector<std::string> lines;
  for (const Json& line : value.items()) lines.push_back(line.text());
  return join(lines, "\n");
}

void require_pairs(const std::vector<Json>& inputs, const std::vector<Json>& outputs) {
  if (inputs.size() == outputs.size()) return;
  throw UserError(fmt::format("it has {} but {}", counted(inputs.size(), "input"),
                              counted(outputs.size(), "output")));
}

std::vector<std::pair<Json, Json>> pairs_of(const Json& table, const char* first,
                                            const char* second) {
  std::vector<std::pair<Json, Json>> pairs;
  if (table.kind() == Json::Kind::kList) {
    for (const Json& item : table.items()) {
      const JsonObject object(item);
      pairs.emplace_back(object.get(first), object.get(second));
    }
    return pairs;
  }
  const JsonObject object(table);
  const std::vector<Json> left = object.get(first).items();
  const std::vector<Json> right = object.get(second).items();
  require_pairs(left, right);
  for (std::size_t i = 0; i < left.size(); ++i) pairs.emplace_back(left[i], right[i]);
  return pairs;
}

}  // namespace gauntlet
