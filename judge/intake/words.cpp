#include "judge/intake/words.h"

#include <algorithm>
#include <locale>

#include <boost/locale/encoding_utf.hpp>

#include "core/base/text.h"

namespace gauntlet::judge {

std::vector<std::string> name_words(std::string_view name) {
  using boost::locale::conv::utf_to_utf;
  static const std::locale kUnicode("C.UTF-8");
  std::vector<std::string> words(1);
  for (const wchar_t c : utf_to_utf<wchar_t>(printable(name))) {
    if (std::isalnum(c, kUnicode)) {
      words.back() += utf_to_utf<char>(std::wstring(1, std::tolower(c, kUnicode)));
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

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_one_of(std::string_view word, std::string_view words) {
  return std::ranges::count(split_words(words), word) > 0;
}

}  // namespace gauntlet::judge
