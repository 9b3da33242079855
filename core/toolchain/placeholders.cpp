#include "core/toolchain/placeholders.h"

#include <algorithm>
#include <optional>

namespace gauntlet::toolchain {
namespace {

struct Split {
  std::string_view before;
  std::string name;
  std::string_view after;
};

std::optional<Split> split_at_placeholder(std::string_view word) {
  for (std::size_t open = word.find('{'); open != word.npos; open = word.find('{', open + 1)) {
    const std::size_t close = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", open + 1);
    if (close == word.npos || close == open + 1 || word[close] != '}') continue;
    return Split{word.substr(0, open), std::string(word.substr(open + 1, close - open - 1)),
                 word.substr(close + 1)};
  }
  return std::nullopt;
}

void expand_word(std::string done, std::string_view rest, const Placeholders& values,
                 std::vector<std::string>& words) {
  const std::optional<Split> split = split_at_placeholder(rest);
  if (!split) {
    words.push_back(done.append(rest));
    return;
  }
  done += split->before;
  const auto found = values.find(split->name);
  if (found == values.end()) {
    expand_word(done + "{" + split->name + "}", split->after, values, words);
    return;
  }
  for (const std::string& value : found->second) {
    expand_word(done + value, split->after, values, words);
  }
}

}  // namespace

std::vector<std::string> placeholders_in(std::string_view word) {
  std::vector<std::string> names;
  while (const std::optional<Split> split = split_at_placeholder(word)) {
    names.push_back(split->name);
    word = split->after;
  }
  return names;
}

bool mentions(const std::vector<std::string>& command, const std::string& name) {
  return std::any_of(command.begin(), command.end(), [&](const std::string& word) {
    return word.find("{" + name + "}") != std::string::npos;
  });
}

std::vector<std::string> expand(const std::vector<std::string>& command,
                                const Placeholders& values) {
  std::vector<std::string> words;
  for (const std::string& word : command) expand_word("", word, values, words);
  return words;
}

}  // namespace gauntlet::toolchain
