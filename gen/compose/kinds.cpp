#include "gen/compose/kinds.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/base/text.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kMostTokens = 4096;
constexpr std::size_t kMostVerdicts = 12;  // more different words than this are text
constexpr std::size_t kMostCounted = 4096;
constexpr std::size_t kLongestVerdict = 24;

}  // namespace

std::vector<std::string_view> tokens_of(std::string_view answer) {
  constexpr std::string_view kBlanks = " \t\r\n";
  std::vector<std::string_view> tokens;
  for (std::size_t start = answer.find_first_not_of(kBlanks);
       start != std::string_view::npos && tokens.size() < kMostTokens;) {
    const std::size_t end = std::min(answer.find_first_of(kBlanks, start), answer.size());
    tokens.push_back(answer.substr(start, end - start));
    start = answer.find_first_not_of(kBlanks, end);
  }
  return tokens;
}

std::optional<std::int64_t> order_key(std::string_view token) {
  constexpr std::size_t kDigits = 15;
  constexpr std::size_t kMostLength = 9000;
  const bool negative = token.starts_with('-');
  if (negative) token.remove_prefix(1);
  const std::size_t point = std::min(token.find('.'), token.size());
  std::string_view whole = token.substr(0, point);
  const std::string_view fraction = token.substr(std::min(point + 1, token.size()));
  if (!is_number(whole) || !(fraction.empty() || is_number(fraction))) return std::nullopt;
  whole.remove_prefix(std::min(whole.find_first_not_of('0'), whole.size()));
  auto key = static_cast<std::int64_t>(std::min(whole.size(), kMostLength));
  for (std::size_t i = 0; i < kDigits; ++i) {
    const std::size_t past = i - whole.size();
    key = key * 10 +
          (i < whole.size()         ? whole[i]
           : past < fraction.size() ? fraction[past]
                                    : '0') -
          '0';
  }
  return negative ? -key : key;
}

NumberSpan numbers_in(std::string_view answer) {
  NumberSpan span;
  for (const std::string_view token : tokens_of(answer)) {
    if (const auto key = order_key(token)) {
      span = {std::min(span.least, *key), std::max(span.greatest, *key)};
    }
  }
  return span;
}

void AnswerKinds::learn(std::string_view answer) {
  ++answers_;
  const std::vector<std::string_view> tokens = tokens_of(answer);
  for (const std::string_view token : std::set(tokens.begin(), tokens.end())) {
    if (const std::optional<std::int64_t> key = order_key(token)) {
      has_negatives_ |= *key < 0 && token != "-1";
      if (numbers_.size() <= kMostVerdicts) numbers_.insert(*key);
    } else if (const auto known = answers_with_.find(token); known != answers_with_.end()) {
      ++known->second;
    } else if (answers_with_.size() < kMostCounted && token.size() <= kLongestVerdict) {
      answers_with_.emplace(token, 1);
    }
  }
}

bool AnswerKinds::is_verdict(std::string_view word) const {
  constexpr std::array<std::string_view, 5> kUsual = {"yes", "no", "impossible", "possible",
                                                      "none"};
  constexpr std::size_t kRarestAmongText = 8;
  if (word.size() > kLongestVerdict) return false;
  if (answers_with_.size() <= kMostVerdicts) return true;
  const auto known = answers_with_.find(word);
  return std::ranges::count(kUsual, lower_case(word)) > 0 ||
         (word.size() > 1 && known != answers_with_.end() &&
          known->second * kRarestAmongText > answers_);
}

std::string AnswerKinds::of(std::string_view answer) const {
  const std::vector<std::string_view> tokens = tokens_of(answer);
  std::set<std::string_view> parts;
  for (const std::string_view token : tokens) {
    const std::optional<std::int64_t> key = order_key(token);
    if (!key) {
      parts.insert(is_verdict(token) ? token : "text");
    } else if (*key < 0) {
      parts.insert(has_negatives_ ? "negative" : "minus1");
    } else if (*key == 0) {
      parts.insert("zero");
    } else {
      const bool is_code =
          tokens.size() == 1 && numbers_.size() <= kMostVerdicts && token.size() <= kLongestVerdict;
      parts.insert(is_code ? token : "positive");
    }
  }
  if (parts.contains("positive") || parts.contains("negative")) parts.erase("zero");
  return parts.empty() ? "empty" : join({parts.begin(), parts.end()}, "+");
}

bool AnswerKinds::is_bare(std::string_view kind) {
  return kind.find('+') == std::string_view::npos && kind != "positive" && kind != "negative" &&
         kind != "text";
}

}  // namespace gauntlet::gen
