#include "core/compare/explain.h"

#include <fmt/core.h>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/compare/excerpt.h"
#include "core/compare/lenient.h"
#include "core/compare/token_reader.h"
#include "core/compare/token_rule.h"

namespace gauntlet::compare {
namespace {

using Kind = Difference::Kind;

constexpr std::size_t kShown = 48;            // characters of a token or gap
constexpr Offset kLargestNearMiss = 1 << 15;  // larger outputs are not those of a first course

std::string token_at(const Text& text, Offset offset) {
  return Window(text.fd).take_until(offset, Window::kCapacity,
                                    [](int c) { return is_space(static_cast<char>(c)); });
}

std::string shown_token(const Text& text, Offset offset) {
  return printable_line(token_at(text, offset), kShown);
}

std::string shown_gap(const Text& text, Offset offset) {
  const std::string gap = Window(text.fd).take_until(
      offset, kShown + 1, [](int c) { return !is_space(static_cast<char>(c)); });
  return '"' + printable_line(gap, kShown) + '"';
}

bool has_ended(const Text& text, Offset offset) {
  return Window(text.fd).at(offset) == Window::kEnd;
}

// Whether `got` is the expected token stuck to the end of a prompt or label, as in "Sum:5".
bool follows_a_prompt(std::string_view expected, std::string_view got) {
  return got.size() > expected.size() && got.ends_with(expected) &&
         std::string_view(":=>?").find(got[got.size() - expected.size() - 1]) != std::string::npos;
}

// Whether the output would be right if some of it were struck out.
bool holds_the_answer(const Comparison& comparison, const Text& answer, const Text& output) {
  TokenReader answer_tokens(answer, comparison.only_blanks);
  TokenReader output_tokens(output, comparison.only_blanks);
  Token expected = answer_tokens.next();
  for (Token got; expected && (got = output_tokens.next());) {
    if (tokens_agree(comparison, expected.text, got.text, false) ||
        follows_a_prompt(expected.text, got.text)) {
      expected = answer_tokens.next();
    }
  }
  return !expected;
}

void add_hint(Outcome& outcome, Comparison comparison, const Text& answer, const Text& output) {
  if (!comparison.lenient) {
    outcome.near_miss = lenient_match(comparison, answer, output, kLargestNearMiss).value_or(0);
  }
  if (outcome.near_miss == kPrompts ||
      (outcome.near_miss == 0 && holds_the_answer(comparison, answer, output))) {
    outcome.message += "; the only fault is extra output, such as prompts or debug lines";
    return;
  }
  comparison.ignore_case = true;
  if (outcome.near_miss == 0 && !find_difference(comparison, answer, output)) {
    outcome.near_miss = kLetterCase;
  }
  if (outcome.near_miss == 0) return;
  const std::vector<std::string> names = near_miss_names(outcome.near_miss);
  outcome.message +=
      fmt::format("; only the {} differ{}", join(names, " and "), names.size() == 1 ? "s" : "");
}

Digest token_digest(const Text& text) {
  Hasher hasher;
  TokenReader tokens(text, false);
  std::string batch;
  while (const Token token = tokens.next()) {
    batch.append(token.text) += ' ';
    if (batch.size() < Window::kCapacity) continue;
    hasher.add(batch);
    batch.clear();
  }
  hasher.add(batch);
  return hasher.finish();
}

// Moves `difference` to the first differing byte if the tokens are too long to show whole.
std::string token_message(Difference& difference, const Text& answer, const Text& output) {
  if (has_ended(output, difference.output)) {
    return fmt::format("line {}: expected {}, got {}", line_number(answer, difference.answer),
                       shown_token(answer, difference.answer),
                       difference.output == output.start ? "no output" : "the end of the output");
  }
  const std::uint64_t line = line_number(output, difference.output);
  if (has_ended(answer, difference.answer)) {
    return fmt::format("line {}: expected the end of the output, got {}", line,
                       shown_token(output, difference.output));
  }
  const std::string expected = token_at(answer, difference.answer);
  const std::string got = token_at(output, difference.output);
  const std::size_t common =
      std::mismatch(expected.begin(), expected.end(), got.begin(), got.end()).first -
      expected.begin();
  const std::size_t skipped = common < kShown ? 0 : common - kShown / 2;
  difference.answer += skipped;
  difference.output += skipped;
  const std::string_view cut = skipped > 0 ? "..." : "";
  return fmt::format("line {}: expected {}{}, got {}{}", line, cut,
                     printable_line(expected.substr(skipped), kShown), cut,
                     printable_line(got.substr(skipped), kShown));
}

}  // namespace

Outcome explain(const Comparison& comparison, const Difference& difference, const Text& answer,
                const Text& output) {
  Outcome outcome{.verdict = Verdict::kWA};
  Difference place = difference;
  switch (difference.kind) {
    case Kind::kBadAnswer:
      return {.verdict = Verdict::kJE,
              .message = fmt::format("line {} of the answer file: expected {}, found '{}'",
                                     line_number(answer, place.answer), describe(comparison.tokens),
                                     shown_token(answer, place.answer))};
    case Kind::kToken:
      outcome.message = token_message(place, answer, output);
      add_hint(outcome, comparison, answer, output);
      break;
    case Kind::kBadOutput:
      outcome.message =
          fmt::format("line {}: expected {}, got {}", line_number(output, place.output),
                      describe(comparison.tokens), shown_token(output, place.output));
      add_hint(outcome, comparison, answer, output);
      break;
    case Kind::kSpacing:
      outcome.message =
          fmt::format("line {}: the white space differs: expected {}, got {}",
                      line_number(output, place.output), shown_gap(answer, place.answer),
                      shown_gap(output, place.output));
      break;
    case Kind::kMissingValue:
      outcome.message = fmt::format("the output lacks a {}", shown_token(answer, place.answer));
      break;
    case Kind::kSurplusValue:
      outcome.message = fmt::format("line {}: one {} too many", line_number(output, place.output),
                                    shown_token(output, place.output));
      break;
  }
  if (!comparison.any_order) {
    outcome.detail = short_diff(answer, place.answer, output, place.output);
  }
  outcome.output_digest = token_digest(output);
  return outcome;
}

}  // namespace gauntlet::compare
