#include "core/compare/difference.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

#include "core/compare/real.h"
#include "core/compare/spacing.h"
#include "core/compare/token_reader.h"
#include "core/compare/token_rule.h"

namespace gauntlet::compare {
namespace {

using Kind = Difference::Kind;

constexpr Offset kPastAnyFile = Offset{1} << 60;

// What is wrong with two tokens, if anything.
std::optional<Kind> fault_of(const Comparison& comparison, const Token& expected, const Token& got,
                             bool are_later_pieces) {
  const bool are_pieces = are_later_pieces || expected.goes_on() || got.goes_on();
  if (comparison.tokens == Comparison::Tokens::kReal && !are_pieces) {
    const double wanted = real_or_nan(expected.text);
    const double value = real_or_nan(got.text);
    if (std::isnan(wanted)) return Kind::kBadAnswer;
    if (std::isnan(value)) return Kind::kBadOutput;
    if (within_tolerance(comparison, wanted, value)) return std::nullopt;
    return Kind::kToken;
  }
  if (!is_of_kind(comparison.tokens, expected.text, are_later_pieces)) return Kind::kBadAnswer;
  if (tokens_agree(comparison, expected.text, got.text, are_pieces)) return std::nullopt;
  return is_of_kind(comparison.tokens, got.text, are_later_pieces) ? Kind::kToken
                                                                   : Kind::kBadOutput;
}

// The second token of an answer that may hold only one.
std::optional<Difference> find_second_token(const Comparison& comparison, const Text& answer) {
  TokenReader tokens(answer, comparison.only_blanks);
  while (tokens.next().goes_on()) {
  }
  const Token second = tokens.next();
  return second ? std::optional(Difference{Kind::kBadAnswer, second.offset}) : std::nullopt;
}

std::optional<Difference> find_in_order(const Comparison& comparison, const Text& answer,
                                        const Text& output) {
  TokenReader answer_tokens(answer, comparison.only_blanks);
  TokenReader output_tokens(output, comparison.only_blanks);
  Window answer_gaps(answer.fd);
  Window output_gaps(output.fd);
  const bool any_token = comparison.tokens == Comparison::Tokens::kAny;
  const bool any_spacing = comparison.spacing == Comparison::Spacing::kAny;
  Offset answer_done = answer.start;
  Offset output_done = output.start;
  bool inside_token = false;
  for (bool wanted = true;; wanted = !comparison.one_token || inside_token) {
    const Token expected = wanted ? answer_tokens.next() : Token{.offset = kPastAnyFile};
    const Token got = output_tokens.next();
    const bool last = !expected || !got;
    if (last) {
      const bool bad = expected ? !is_of_kind(comparison.tokens, expected.text, false)
                                : comparison.one_token && answer_done == answer.start;
      if (bad) return Difference{Kind::kBadAnswer, expected.offset, got.offset};
      if (expected || got) return Difference{Kind::kToken, expected.offset, got.offset};
    } else if (!any_token || expected.text != got.text) {
      if (const std::optional<Kind> kind = fault_of(comparison, expected, got, inside_token)) {
        return Difference{*kind, expected.offset, got.offset};
      }
    }
    if (!any_spacing &&
        !gaps_agree(comparison.spacing,
                    {answer_gaps, answer_done, expected.offset, expected.offset == answer.start},
                    {output_gaps, output_done, got.offset}, last)) {
      return Difference{Kind::kSpacing, answer_done, output_done};
    }
    if (last) return std::nullopt;
    answer_done = expected.end();
    output_done = got.end();
    inside_token = expected.goes_on();
  }
}

struct Integers {
  std::vector<std::pair<std::int64_t, Offset>> sorted;
  std::optional<Offset> malformed;
};

Integers read_integers(const Text& text, bool only_blanks, std::size_t most) {
  Integers integers;
  TokenReader tokens(text, only_blanks);
  for (Token token; integers.sorted.size() < most && (token = tokens.next());) {
    if (!is_of_kind(Comparison::Tokens::kInt64, token.text, false)) return {{}, token.offset};
    std::int64_t value = 0;
    std::from_chars(token.text.data(), token.text.data() + token.text.size(), value);
    integers.sorted.emplace_back(value, token.offset);
  }
  std::sort(integers.sorted.begin(), integers.sorted.end());
  return integers;
}

std::optional<Difference> find_in_any_order(const Comparison& comparison, const Text& answer,
                                            const Text& output) {
  const auto [expected, bad_answer] = read_integers(answer, comparison.only_blanks, SIZE_MAX);
  if (bad_answer) return Difference{.kind = Kind::kBadAnswer, .answer = *bad_answer};
  const auto [got, bad_output] = read_integers(output, comparison.only_blanks, expected.size() + 1);
  if (bad_output) return Difference{.kind = Kind::kBadOutput, .output = *bad_output};
  // Of an output that is too long only a part was read, so only a surplus is certain.
  const auto by_value = [](const auto& a, const auto& b) { return a.first < b.first; };
  std::vector<std::pair<std::int64_t, Offset>> unmatched;
  std::set_difference(got.begin(), got.end(), expected.begin(), expected.end(),
                      std::back_inserter(unmatched), by_value);
  if (!unmatched.empty()) {
    return Difference{.kind = Kind::kSurplusValue, .output = unmatched[0].second};
  }
  std::set_difference(expected.begin(), expected.end(), got.begin(), got.end(),
                      std::back_inserter(unmatched), by_value);
  if (unmatched.empty()) return std::nullopt;
  return Difference{.kind = Kind::kMissingValue, .answer = unmatched[0].second};
}

}  // namespace

std::optional<Difference> find_difference(const Comparison& comparison, const Text& answer,
                                          const Text& output) {
  if (comparison.tokens == Comparison::Tokens::kBigInteger) {
    if (const auto second = find_second_token(comparison, answer)) return second;
  }
  return comparison.any_order ? find_in_any_order(comparison, answer, output)
                              : find_in_order(comparison, answer, output);
}

}  // namespace gauntlet::compare
