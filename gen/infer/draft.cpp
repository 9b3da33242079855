#include "gen/infer/draft.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::gen::infer {

std::string Draft::fresh_name(const std::string& choices) {
  const std::vector<std::string> names = split_words(choices);
  for (const std::string& name : names) {
    if (names_.insert(name).second) return name;
  }
  for (int number = 2;; ++number) {
    const auto [name, is_new] = names_.insert(names.front() + std::to_string(number));
    if (is_new) return *name;
  }
}

void Draft::add(int depth, const std::string& text) {
  result_.yaml += std::string(2 * depth, ' ') + text + "\n";
}

void Draft::add_field(int depth, const std::string& lead, const Field& field) {
  const std::string entry = field.name + ": " + field.value;
  if (field.seen.empty()) return add(depth, lead + entry);
  constexpr int kCommentColumn = 44;
  add(depth, fmt::format("{:{}}  # TODO: check; samples: {}", lead + entry,
                         std::max(1, kCommentColumn - 2 * depth), field.seen));
  result_.guesses.push_back(fmt::format("{} (samples: {})", entry, field.seen));
}

void Draft::add_line(int depth, const std::string& lead, const std::vector<Field>& fields) {
  add(depth, lead + (fields.empty() ? "line: {}" : "line:"));
  for (const Field& field : fields) add_field(depth + 2, "", field);
}

}  // namespace gauntlet::gen::infer
