#include "gen/infer/starter.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/install.h"
#include "core/base/text.h"
#include "gen/infer/choices.h"

namespace gauntlet::gen {
namespace {

constexpr std::string_view kExample =
    R"(# An example to replace: a number n, then n integers on one line.
input:
  - line: {n: 1..10^5}
  - line:
      a: {array: n, of: -10^9..10^9}
)";

constexpr std::string_view kGuessed =
    "# Inferred from samples. Replace each bound marked TODO with the statement's.\n";

constexpr std::string_view kTemplate = R"(# yaml-language-server: $schema={schema}
name: {name}
limits: {{time: 2s, memory: 256MiB}}

{input}
# More that can go under `input`:
#   - line: {{s: {{string: n, of: a-z}}}}
#   - repeat: n
#     line: {{l: 1..n, r: l..n}}
#   - maze: {{grid: [n, n], of: ".#"}}
#   - edges: {{tree: n}}
#   - require: n % 2 == 0

# The program that gives the right answers, in any language. Paths are relative to this file.
{solution}

# How outputs are compared: tokens, lines, exact, float, or a program of yours.
checker: tokens

# A folder with accepted/, wrong_answer/, time_limit_exceeded/ and so on, for `judge verify`.
# submissions: submissions

# Without `tests`, the suite holds the edge cases, and random tests from tiny to largest.
# tests:
#   sample: {{files: samples, public: true}}
#   edges: {{auto: bounds}}
#   random: {{count: 20}}
#   large: {{count: 3, with: {{n: max}}}}
)";

std::string scalar_of(const std::string& text) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  const std::string bare = replace_all(replace_all(text, ".", "_"), "/", "_");
  return !bare.empty() && std::ranges::all_of(bare, is_plain) && lower_case(text) != "null"
             ? text
             : infer::yaml_quoted(text);
}

std::string solution_line(const Starter& starter) {
  if (starter.solution.empty()) return "# solution: solution.cpp";
  const fs::path folder = fs::absolute(starter.file).parent_path();
  return "solution: " + scalar_of(fs::relative(fs::absolute(starter.solution), folder).string());
}

}  // namespace

std::string starter_text(const Starter& starter) {
  const std::string input =
      starter.inference ? std::string(kGuessed) + starter.inference->yaml : std::string(kExample);
  return fmt::format(
      fmt::runtime(kTemplate),
      fmt::arg("schema", (data_folder() / "configs/schema/problem.schema.json").string()),
      fmt::arg("name", scalar_of(printable_line(starter.file.stem().string()))),
      fmt::arg("input", input), fmt::arg("solution", solution_line(starter)));
}

}  // namespace gauntlet::gen
