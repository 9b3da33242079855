#include "judge/intake/words.h"

#include <algorithm>
#include <locale>

#include <boost/locale/encoding_utf.hpp>

#include "core/base/text.h"

namespace gauntlet::judge {
namespace {

// macOS spells a Korean syllable in a file's name as its two or three letters.
std::wstring letters_of(wchar_t c) {
  if (c < 0xac00 || c > 0xd7a3) return {c};
  const int index = c - 0xac00;
  std::wstring letters = {static_cast<wchar_t>(0x1100 + index / 588),
                          static_cast<wchar_t>(0x1161 + index / 28 % 21)};
  if (index % 28 != 0) letters += static_cast<wchar_t>(0x11a7 + index % 28);
  return letters;
}

}  // namespace

std::vector<std::string> name_words(std::string_view name) {
  using boost::locale::conv::utf_to_utf;
  static const std::locale kUnicode("C.UTF-8");
  std::vector<std::string> words(1);
  for (const wchar_t c : utf_to_utf<wchar_t>(printable(name))) {
    if (std::isalnum(c, kUnicode)) {
      words.back() += utf_to_utf<char>(letters_of(std::tolower(c, kUnicode)));
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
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
