#include "core/dataset/function_sets.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/compare/values.h"
#include "core/dataset/nested.h"
#include "core/dataset/problem_rows.h"
#include "core/problem/function_tests.h"

namespace gauntlet {
namespace {

using std::chrono::seconds;

constexpr seconds kEvalPlusTime{60};

void add_assertions(RowProblem& row, const std::string& block, seconds time) {
  row.problem.function.emplace();
  // EvalPlus also publishes its thousands of tests in the two older forms.
  const bool is_plus = block.find("\ndef assertion(") != std::string::npos;
  row.problem.limits.time = is_plus ? kEvalPlusTime : time;
  row.add_test(assertions_input(block), compare::kAssertionsPassed);
}

void read_prompt(const JsonObject& json, RowProblem& row) {
  row.prompt = json.text("prompt");
  const std::string solution = json.text("canonical_solution");
  if (!solution.empty()) row.solutions = {{row.prompt + solution}};
}

}  // namespace

void read_human_eval(const JsonObject& json, RowProblem& row) {
  read_prompt(json, row);
  const std::string test = json.text("test");
  if (trim(test).empty()) return;
  if (test.find("def check(") == std::string::npos) {
    throw UserError("its 'test' defines no function check(), as that of HumanEval does");
  }
  add_assertions(row, fmt::format("{}\ncheck({})", test, json.text("entry_point")), seconds(3));
}

void read_mbpp(const JsonObject& json, RowProblem& row) {
  if (json.find("code")) row.solutions = {{json.text("code")}};
  std::string checks = json.text("test");
  if (checks.empty()) checks = text_or_lines(Nested(json.get("test_list")).value());
  if (trim(checks).empty()) return;
  std::string block;
  for (const char* key : {"test_imports", "test_setup_code"}) {
    if (const auto part = find_filled(json, key)) block += text_or_lines(*part) + "\n";
  }
  add_assertions(row, with_plain_lines(block + checks), seconds(10));
}

void read_eval_plus(const JsonObject& json, RowProblem& row) {
  const std::vector<RowId> ids = ids_of(json);
  if (json.find("assertion") || (!ids.empty() && ids[0].json.find("Mbpp") != std::string::npos)) {
    throw UserError(
        "the rows of MBPP+ leave their arguments' types to its harness; use MbppPlus-OriginFmt");
  }
  read_prompt(json, row);
  const std::string name = json.text("entry_point");
  const double tolerance = json.find("atol") ? json.get("atol").number() : 0;
  row.problem.function = {name, true, seconds(10)};
  row.problem.limits.time = kEvalPlusTime;
  row.problem.limits.output = mebibytes(512);
  row.problem.checker.comparison = {.absolute_tolerance = tolerance > 0 ? tolerance : 1e-6,
                                    .relative_tolerance = 1e-7};
  for (const char* key : {"base_input", "plus_input"}) {
    const std::optional<Json> calls = json.find(key);
    if (!calls || calls->kind() != Json::Kind::kList || calls->items().empty()) continue;
    if (name == "find_zero") {
      // The one task of the set that has many right answers: any root will do.
      row.add_test(
          fmt::format("for xs, in {}:\n  x = find_zero(list(xs))\n"
                      "  assert abs(sum(c * float(x) ** i for i, c in enumerate(xs))) <= {}\n",
                      calls->on_one_line(), tolerance),
          compare::kAssertionsPassed);
      continue;
    }
    std::string lines;
    for (const Json& call : calls->items()) lines += call.on_one_line() + "\n";
    row.add_test(std::move(lines), std::nullopt);
  }
}

}  // namespace gauntlet
