#include "core/compare/builtin.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/compare/real.h"

namespace gauntlet {
namespace {

using Spacing = Comparison::Spacing;
using Tokens = Comparison::Tokens;

constexpr double kTestlibSlack = 1e-15;

Comparison testlib(Tokens tokens) {
  return {.tokens = tokens, .ignore_case = tokens == Tokens::kYesNo, .only_blanks = true};
}

Comparison absolute(double tolerance) {
  Comparison comparison = testlib(Tokens::kReal);
  comparison.absolute_tolerance = tolerance + kTestlibSlack;
  return comparison;
}

Comparison absolute_or_relative(double tolerance) {
  Comparison comparison = absolute(tolerance);
  comparison.relative_tolerance = comparison.absolute_tolerance;
  return comparison;
}

Comparison just_one(Comparison comparison) {
  comparison.one_token = true;
  return comparison;
}

std::vector<std::pair<std::string, Comparison>> comparisons() {
  return {
      {"tokens", {}},
      {"lines", {.spacing = Spacing::kTrimmedLines}},
      {"exact", {.spacing = Spacing::kExact, .skip_output_bom = false}},
      {"float", {.absolute_tolerance = 1e-6, .relative_tolerance = 1e-6}},
      {"lenient", {.lenient = true}},
      {"white-diff", {.spacing = Spacing::kLineBreaks, .skip_output_bom = false}},
      {"wcmp", testlib(Tokens::kAny)},
      {"lcmp", {.spacing = Spacing::kLineBreaks}},
      {"fcmp", {.spacing = Spacing::kLines, .only_blanks = true}},
      {"ncmp", testlib(Tokens::kInt64)},
      {"uncmp", {.tokens = Tokens::kInt64, .any_order = true, .only_blanks = true}},
      {"icmp", just_one(testlib(Tokens::kInt32))},
      {"hcmp", just_one(testlib(Tokens::kBigInteger))},
      {"rcmp4", absolute_or_relative(1e-4)},
      {"rcmp6", absolute_or_relative(1e-6)},
      {"rcmp9", absolute_or_relative(1e-9)},
      {"dcmp", just_one(absolute_or_relative(1e-6))},
      {"rcmp", just_one(absolute(1.5e-6))},
      {"acmp", just_one(absolute(1.5e-6))},
      {"rncmp", absolute(1.5e-5)},
      {"yesno", just_one(testlib(Tokens::kYesNo))},
      {"nyesno", testlib(Tokens::kYesNo)},
  };
}

}  // namespace

std::vector<std::string> comparison_names() {
  std::vector<std::string> names;
  for (const auto& entry : comparisons()) names.push_back(entry.first);
  return names;
}

std::optional<Comparison> named_comparison(std::string_view name) {
  for (const auto& [candidate, comparison] : comparisons()) {
    if (candidate == name) return comparison;
  }
  return std::nullopt;
}

Comparison kattis_comparison(const std::vector<std::string>& flags, Repeats repeats,
                             const Position& at) {
  Comparison comparison{.ignore_case = true, .skip_output_bom = false};
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    const auto set_tolerance = [&](std::optional<double>& tolerance) {
      if (tolerance && repeats == Repeats::kRefused) {
        throw UserError(at, fmt::format("'{}' sets a tolerance a second time", flag));
      }
      tolerance = i + 1 < flags.size() ? compare::parse_real(flags[i + 1]) : std::nullopt;
      if (tolerance.value_or(-1) < 0) {
        throw UserError(at, fmt::format("'{}' needs a number from 0 after it", flag));
      }
    };
    if (flag == "case_sensitive") {
      comparison.ignore_case = false;
    } else if (flag == "space_change_sensitive") {
      comparison.spacing = Spacing::kBytes;
    } else if (flag == "float_tolerance" || flag == "float_absolute_tolerance" ||
               flag == "float_relative_tolerance") {
      if (flag != "float_relative_tolerance") set_tolerance(comparison.absolute_tolerance);
      if (flag != "float_absolute_tolerance") set_tolerance(comparison.relative_tolerance);
      ++i;
    } else {
      throw UserError(
          at, fmt::format(
                  "the default validator has no flag '{}'{}", flag,
                  suggestion(flag, {"case_sensitive", "space_change_sensitive", "float_tolerance",
                                    "float_absolute_tolerance", "float_relative_tolerance"})));
    }
  }
  return comparison;
}

}  // namespace gauntlet
