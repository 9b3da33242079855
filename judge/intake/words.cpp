#include "judge/intake/words.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/unicode.h"

namespace gauntlet::judge {

std::vector<std::string> name_words(std::string_view name) {
  const std::string text = folded(printable(name));
  std::vector<std::string> words(1);
  for (std::string_view rest = text; !rest.empty();) {
    const Character c = first_character(rest);
    if (c.kind == Character::Kind::kLetter) {
      words.back() += rest.substr(0, c.size);
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
    rest.remove_prefix(c.size);
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string joined(const std::vector<std::string>& words, std::size_t from, std::size_t to,
                   std::string_view separator) {
  return join({words.begin() + from, words.begin() + to}, separator);
}

bool is_one_of(std::string_view word, std::string_view words) {
  return std::ranges::count(split_words(words), word) > 0;
}

}  // namespace gauntlet::judge
