#include "judge/export/comparison.h"

#include <map>

#include <fmt/core.h>

#include "judge/export/assets.h"
#include "judge/export/python_text.h"

namespace gauntlet::judge::exporting {

std::optional<std::vector<std::string>> default_flags(const Comparison& comparison) {
  const bool tolerant = comparison.absolute_tolerance || comparison.relative_tolerance;
  if (comparison.spacing != Comparison::Spacing::kAny ||
      comparison.tokens != Comparison::Tokens::kAny || (tolerant && comparison.exact_integers)) {
    return std::nullopt;
  }
  std::vector<std::string> flags;
  if (!comparison.ignore_case) flags.emplace_back("case_sensitive");
  for (const auto& [flag, tolerance] :
       {std::pair{"float_absolute_tolerance", comparison.absolute_tolerance},
        {"float_relative_tolerance", comparison.relative_tolerance}}) {
    if (tolerance) flags.insert(flags.end(), {flag, fmt::format("{}", *tolerance)});
  }
  return flags;
}

std::string comparing_program(const Comparison& comparison) {
  using Spacing = Comparison::Spacing;
  using Tokens = Comparison::Tokens;
  const std::map<Spacing, std::string> spacings = {
      {Spacing::kAny, "any"},     {Spacing::kLineBreaks, "line breaks"},
      {Spacing::kLines, "lines"}, {Spacing::kTrimmedLines, "trimmed lines"},
      {Spacing::kExact, "exact"}, {Spacing::kBytes, "bytes"}};
  const std::map<Tokens, std::string> kinds = {
      {Tokens::kAny, "any"},   {Tokens::kInt32, "int32"},        {Tokens::kInt64, "int64"},
      {Tokens::kReal, "real"}, {Tokens::kBigInteger, "integer"}, {Tokens::kYesNo, "yes or no"}};
  const auto number = [](std::optional<double> value) {
    return value ? fmt::format("{}", *value) : "None";
  };
  return fmt::format(
      "{}\n\nCOMPARISON = Comparison(\n"
      "    spacing={}, tokens={}, ignore_case={},\n"
      "    absolute={}, relative={}, exact_integers={},\n"
      "    one_token={}, any_order={}, only_blanks={}, skip_output_mark={})\n\n"
      "if __name__ == \"__main__\":\n    sys.exit(main(COMPARISON))\n",
      assets::compare_py, python_string(spacings.at(comparison.spacing)),
      python_string(kinds.at(comparison.tokens)), python_bool(comparison.ignore_case),
      number(comparison.absolute_tolerance), number(comparison.relative_tolerance),
      python_bool(comparison.exact_integers), python_bool(comparison.one_token),
      python_bool(comparison.any_order), python_bool(comparison.only_blanks),
      python_bool(comparison.skip_output_bom));
}

}  // namespace gauntlet::judge::exporting
