// Where a set's own comparison accepts wrong answers or rejects right ones, docs/datasets.md says
// what we do instead.
#include "core/dataset/contest_sets.h"

#include <re2/re2.h>

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/dataset/nested.h"
#include "core/dataset/own_form.h"
#include "core/dataset/packed_tests.h"
#include "core/dataset/rows.h"

namespace gauntlet {
namespace {

using std::chrono::seconds;

constexpr std::size_t kMostSolutions = 5;

bool any_answer_has(const RowProblem& row, const RE2& pattern) {
  return std::ranges::any_of(row.tests(), [&](const TestSource& test) {
    return RE2::PartialMatch(*test.answer_text, pattern);
  });
}

// Compares numbers by value, unless the answers are strings of digits, in which 011 is not 11.
void compare_numbers(RowProblem& row, double absolute, std::optional<double> relative) {
  static const RE2 kReal(R"(\d\.\d)", RE2::Latin1);
  static const RE2 kLeadingZero(R"((?:^|\s)0\d+(?:\s|$))", RE2::Latin1);
  Comparison& comparison = *row.problem.checker.comparison;
  const bool has_reals = !row.problem.function && any_answer_has(row, kReal);
  if (!row.problem.function && !has_reals && any_answer_has(row, kLeadingZero)) return;
  comparison.absolute_tolerance = absolute;
  comparison.relative_tolerance = relative;
  comparison.exact_integers = relative || !has_reals;
}

void keep_solutions(const JsonObject& json, RowProblem& row) {
  const std::optional<Json> listed = find_filled(json, "solutions");
  if (!listed) return;
  const std::vector<ProgramText> all = listed_solutions(*listed);
  for (const char* language : {"python", "cpp", "java"}) {
    for (const ProgramText& solution : all) {
      if (solution.language != language || row.solutions.size() == kMostSolutions) continue;
      row.solutions.push_back(solution);
    }
  }
}

// Each line of the input is an argument.
void add_live_call(RowProblem& row, const std::string& input, const std::string& output) {
  std::vector<std::string> arguments;
  for (const std::string& line : split_lines(input)) {
    arguments.push_back(Json::parse(line).on_one_line());
  }
  row.add_test("[" + join(arguments, ", ") + "]\n", Json::parse(output).on_one_line() + "\n");
}

// Zero if the object has none. Protocol buffers write a long number as text.
double amount_of(const JsonObject& object, std::string_view key, double most) {
  const std::optional<Json> value = object.find(key);
  const double amount = value ? Nested(*value).value().number() : 0;
  if (amount >= 0 && amount <= most) return amount;
  throw UserError(fmt::format("'{}' cannot be {}", key, amount));
}

}  // namespace

void read_apps(const JsonObject& json, RowProblem& row) {
  row.problem.prelude = "apps";
  row.problem.limits.time = seconds(4);
  keep_solutions(json, row);
  const std::optional<Json> given = find_filled(json, "input_output");
  if (!given) return;
  const Nested nested(*given);
  const JsonObject tests(nested.value());
  const std::vector<Json> inputs = tests.get("inputs").items();
  const std::vector<Json> outputs = tests.get("outputs").items();
  require_pairs(inputs, outputs);
  if (const std::string name = tests.text("fn_name"); !name.empty()) row.problem.function = {name};
  // Nothing says whether a list of one is the value or only wraps it.
  const bool may_wrap = std::ranges::all_of(outputs, [](const Json& output) {
    return output.kind() == Json::Kind::kList && output.items().size() == 1;
  });
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!row.problem.function) {
      row.add_test(text_or_lines(inputs[i]), text_or_lines(outputs[i]));
    } else if (inputs[i].kind() != Json::Kind::kList) {
      add_live_call(row, inputs[i].text(), outputs[i].text());
    } else {
      const std::string value = outputs[i].on_one_line();
      row.add_test(inputs[i].on_one_line() + "\n",
                   may_wrap ? fmt::format("{{\"$any\": [{}, {}]}}\n",
                                          outputs[i].items()[0].on_one_line(), value)
                            : value + "\n");
    }
  }
  compare_numbers(row, 1e-6, 1e-5);
}

void read_live_code_bench(const JsonObject& json, RowProblem& row) {
  row.problem.prelude = "livecodebench";
  row.problem.limits.time = seconds(6);
  row.problem.checker.comparison->spacing = Comparison::Spacing::kLineBreaks;
  if (const std::optional<Json> metadata = find_filled(json, "metadata")) {
    const std::string name = JsonObject(Nested(*metadata).value()).text("func_name");
    if (!name.empty()) row.problem.function = {name};
  }
  for (const char* key : {"public_test_cases", "private_test_cases"}) {
    const std::optional<Json> given = find_filled(json, key);
    if (!given) continue;
    std::string text =
        given->kind() == Json::Kind::kList ? std::string(given->source()) : given->text();
    if (!trim(text).starts_with('[')) text = unpack_tests(text, kLargestRow);
    for (const Json& item : Json::parse(text).items()) {
      const JsonObject test(item);
      if (row.problem.function) {
        add_live_call(row, test.get("input").text(), test.get("output").text());
      } else if (test.text("testtype") == "functional") {
        throw UserError("a test is functional, but 'metadata' has no 'func_name'");
      } else {
        row.add_test(test.get("input").text(), test.get("output").text());
      }
    }
  }
  compare_numbers(row, 1e-6, 1e-6);
}

void read_code_contests(const JsonObject& json, RowProblem& row) {
  Problem& problem = row.problem;
  problem.limits.time = seconds(10);
  if (const std::optional<Json> limit = json.find("time_limit")) {
    const JsonObject parts(*limit);
    const double time = amount_of(parts, "seconds", 1e6) + amount_of(parts, "nanos", 1e9) / 1e9;
    if (time > 0) problem.limits.time = from_seconds(time);
  }
  if (const double bytes = amount_of(json, "memory_limit_bytes", 1e15); bytes > 0) {
    problem.limits.memory = {static_cast<std::uint64_t>(bytes)};
  }
  read_file_names(json, problem);
  for (const char* key : {"public_tests", "private_tests", "generated_tests"}) {
    if (!json.find(key)) continue;
    for (const auto& [input, output] : pairs_of(json.get(key), "input", "output")) {
      row.add_test(input.text(), output.text());
    }
  }
  keep_solutions(json, row);
  problem.checker.comparison->ignore_case = true;
  compare_numbers(row, 1e-5, std::nullopt);
}

}  // namespace gauntlet
