#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::judge {

// A name's runs of letters and digits, in any script, in lower case and with accents composed.
std::vector<std::string> name_words(std::string_view name);

// words[from] up to but not including words[to].
std::string joined(const std::vector<std::string>& words, std::size_t from, std::size_t to,
                   std::string_view separator);

// Whether `word` is among the space-separated `words`.
bool is_one_of(std::string_view word, std::string_view words);

}  // namespace gauntlet::judge
