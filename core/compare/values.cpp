#include "core/compare/values.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compare/token_rule.h"
#include "core/config/json.h"

namespace gauntlet::compare {
namespace {

bool is_numeric(const Json& value) {
  return value.kind() == Json::Kind::kNumber || value.kind() == Json::Kind::kBoolean;
}

bool is_whole(const Json& number) {
  return number.kind() == Json::Kind::kBoolean ||
         number.source().find_first_not_of("-0123456789") == std::string_view::npos;
}

double real_of(const Json& number) {
  if (number.kind() == Json::Kind::kBoolean) return number.source() == "true" ? 1 : 0;
  return number.number();
}

// Empty if it has a fraction.
std::string digits_of(const Json& number) {
  const double real = real_of(number);
  if (real == 0) return "0";
  if (number.kind() == Json::Kind::kNumber && is_whole(number)) return std::string(number.source());
  return real == std::floor(real) ? fmt::format("{:.0f}", real) : "";
}

bool same_number(const Comparison& comparison, const Json& expected, const Json& got) {
  if (is_whole(expected)) return digits_of(expected) == digits_of(got);
  const double wanted = real_of(expected);
  const double value = real_of(got);
  if (!std::isfinite(wanted) || !std::isfinite(value)) return wanted == value;
  return within_tolerance(comparison, wanted, value);
}

bool same_value(const Comparison& comparison, const Json& expected, const Json& got) {
  const auto same = [&](const Json& a, const Json& b) { return same_value(comparison, a, b); };
  if (expected.source() == got.source()) return true;
  if (is_numeric(expected)) return is_numeric(got) && same_number(comparison, expected, got);
  if (expected.kind() == Json::Kind::kObject) {
    auto wanted = JsonObject(expected).members();
    if (wanted.size() == 1 && wanted[0].first == "$any") {
      return std::ranges::any_of(wanted[0].second.items(),
                                 [&](const Json& choice) { return same(choice, got); });
    }
    if (got.kind() != Json::Kind::kObject) return false;
    auto found = JsonObject(got).members();
    for (auto* members : {&wanted, &found}) {
      std::ranges::sort(*members, {}, &std::pair<std::string, Json>::first);
    }
    return std::ranges::equal(wanted, found, [&](const auto& a, const auto& b) {
      return a.first == b.first && same(a.second, b.second);
    });
  }
  if (expected.kind() != got.kind()) return false;
  if (expected.kind() == Json::Kind::kList)
    return std::ranges::equal(expected.items(), got.items(), same);
  return expected.kind() == Json::Kind::kString && expected.text() == got.text();
}

std::string_view take_value_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return trim(line);
}

std::string value_shown(std::string_view value) {
  constexpr std::string_view kAny = R"({"$any": [)";
  // The first of its choices is the plain one.
  if (value.starts_with(kAny)) {
    const std::vector<Json> choices = JsonObject(Json::parse(value)).get("$any").items();
    if (!choices.empty()) value = choices[0].source();
  }
  return printable_line(value.substr(0, 1024), 80);
}

// A program can write any line, so this can only fail it. It has a way to JE only where it has one
// to AC as well: among its assertions.
Outcome told_failure(std::string_view line, bool asserts) {
  const std::size_t space = std::min(line.find(' '), line.size());
  Verdict verdict = parse_verdict(line.substr(1, space - 1)).value_or(Verdict::kWA);
  if (verdict != Verdict::kRE && verdict != Verdict::kTLE &&
      (verdict != Verdict::kJE || !asserts)) {
    verdict = Verdict::kWA;
  }
  return {.verdict = verdict, .message = printable_line(trim(line.substr(space, 1024)))};
}

bool is_json(std::string_view line) {
  try {
    Json::parse(line);
    return true;
  } catch (const UserError&) {
    return false;
  }
}

Outcome compare_line(const Comparison& comparison, std::string_view expected,
                     std::string_view got) {
  const bool asserts = expected == trim(kAssertionsPassed);
  if (expected.starts_with('!')) {
    return {.verdict = Verdict::kJE,
            .message = "the solution has no answer: " + told_failure(expected, false).message};
  }
  if (expected == got) return {.verdict = Verdict::kAC};
  if (!asserts && !is_json(expected)) {
    return {.verdict = Verdict::kJE,
            .message = "the answer is not JSON: " + printable_line(expected.substr(0, 1024), 80)};
  }
  if (got.empty()) {
    return {.verdict = Verdict::kRE, .message = "the program exited before the test was over"};
  }
  if (got.starts_with('!')) return told_failure(got, asserts);
  try {
    if (!asserts && same_value(comparison, Json::parse(expected), Json::parse(got))) {
      return {.verdict = Verdict::kAC};
    }
    return {.verdict = Verdict::kWA,
            .message = fmt::format("expected {}, got {}", value_shown(expected), value_shown(got))};
  } catch (const UserError& error) {
    return {.verdict = Verdict::kWA, .message = fmt::format("its value is {}", error.what())};
  }
}

}  // namespace

Outcome compare_values(const Comparison& comparison, const fs::path& answer,
                       const fs::path& output) {
  const std::string answer_text = read_file(answer);
  const std::string output_text = read_file(output);
  std::string_view expected = trim(without_byte_order_mark(answer_text));
  std::string_view got = output_text;
  const bool several = expected.find('\n') != expected.npos;
  if (expected.empty()) return {.verdict = Verdict::kJE, .message = "the answer is empty"};
  for (std::size_t call = 1; !expected.empty(); ++call) {
    Outcome outcome = compare_line(comparison, take_value_line(expected), take_value_line(got));
    if (outcome.verdict == Verdict::kAC) continue;
    if (several) outcome.message = fmt::format("call {}: {}", call, outcome.message);
    return outcome;
  }
  if (trim(got).empty()) return {.verdict = Verdict::kAC};
  return {.verdict = Verdict::kWA, .message = "there are more values than the answer has"};
}

}  // namespace gauntlet::compare
