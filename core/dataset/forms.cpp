// The rows of the published data sets, with the comparison and the limits of each. Where a set's
// own comparison accepts wrong answers or rejects right ones, docs/datasets.md says what we do
// instead.
#include "core/dataset/forms.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/compare/values.h"
#include "core/dataset/own_form.h"
#include "core/dataset/packed_tests.h"
#include "core/dataset/problem_rows.h"
#include "core/dataset/rows.h"
#include "core/problem/function_tests.h"

namespace gauntlet {
namespace {

using Kind = Json::Kind;
using std::chrono::seconds;

constexpr Bytes kSetMemory = mebibytes(1024);
constexpr std::size_t kMostSolutions = 5;
constexpr seconds kEvalPlusTime{60};

// A value that a row may hold as it is, or as JSON in a string.
class Nested {
 public:
  explicit Nested(const Json& value)
      : text_(value.kind() == Kind::kString ? value.text() : ""),
        value_(value.kind() == Kind::kString ? Json::parse(text_) : value) {}
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;
  ~Nested() = default;

  const Json& value() const { return value_; }

 private:
  std::string text_;
  Json value_;
};

std::optional<Json> find_filled(const JsonObject& row, std::string_view key) {
  const std::optional<Json> value = row.find(key);
  return value && value->source() == "\"\"" ? std::nullopt : value;
}

// Text, or a list of its lines.
std::string text_or_lines(const Json& value) {
  if (value.kind() != Kind::kList) return value.text();
  std::vector<std::string> lines;
  for (const Json& line : value.items()) lines.push_back(line.text());
  return join(lines, "\n");
}

void require_pairs(const std::vector<Json>& inputs, const std::vector<Json>& outputs) {
  if (inputs.size() == outputs.size()) return;
  throw UserError(fmt::format("it has {} but {}", counted(inputs.size(), "input"),
                              counted(outputs.size(), "output")));
}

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
    if (!calls || calls->kind() != Kind::kList || calls->items().empty()) continue;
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
    return output.kind() == Kind::kList && output.items().size() == 1;
  });
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!row.problem.function) {
      row.add_test(text_or_lines(inputs[i]), text_or_lines(outputs[i]));
    } else if (inputs[i].kind() != Kind::kList) {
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
    std::string text = given->kind() == Kind::kList ? std::string(given->source()) : given->text();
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

// Two lists side by side in an object, or else a list of objects.
std::vector<std::pair<Json, Json>> pairs_of(const Json& table, const char* first,
                                            const char* second) {
  std::vector<std::pair<Json, Json>> pairs;
  if (table.kind() == Kind::kList) {
    for (const Json& item : table.items()) {
      const JsonObject object(item);
      pairs.emplace_back(object.get(first), object.get(second));
    }
    return pairs;
  }
  const JsonObject object(table);
  const std::vector<Json> left = object.get(first).items();
  const std::vector<Json> right = object.get(second).items();
  require_pairs(left, right);
  for (std::size_t i = 0; i < left.size(); ++i) pairs.emplace_back(left[i], right[i]);
  return pairs;
}

// Zero if the object has none. Protocol buffers write a long number as text.
double amount_of(const JsonObject& object, std::string_view key, double most) {
  const std::optional<Json> value = object.find(key);
  const double amount = value ? Nested(*value).value().number() : 0;
  if (amount >= 0 && amount <= most) return amount;
  throw UserError(fmt::format("'{}' cannot be {}", key, amount));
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

struct Form {
  std::vector<std::string_view> keys;  // it has one of them
  void (*read)(const JsonObject&, RowProblem&);
};

void read_published(const JsonObject& json, RowProblem& row) {
  const std::array<Form, 6> forms = {
      {{{"base_input"}, read_eval_plus},
       {{"test_list"}, read_mbpp},
       {{"entry_point"}, read_human_eval},
       {{"input_output"}, read_apps},
       {{"public_test_cases", "private_test_cases"}, read_live_code_bench},
       {{"public_tests", "private_tests", "generated_tests"}, read_code_contests}}};
  row.problem.limits.memory = kSetMemory;
  for (const Form& form : forms) {
    if (std::ranges::any_of(form.keys, [&](auto key) { return json.find(key).has_value(); })) {
      return form.read(json, row);
    }
  }
  throw UserError(
      "it has no tests: there is no 'tests', 'test_list', 'entry_point', 'input_output', "
      "'public_tests' or 'public_test_cases'");
}

}  // namespace

void RowProblem::add_test(std::string input, std::optional<std::string> answer) {
  tests().push_back({.name = std::to_string(tests().size() + 1),
                     .input_text = std::move(input),
                     .answer_text = std::move(answer)});
}

std::vector<ProgramText> listed_solutions(const Json& solutions) {
  const Nested list(solutions);
  std::vector<ProgramText> programs;
  if (list.value().kind() == Kind::kList) {
    const std::vector<Json> items = list.value().items();
    if (items.empty() || items[0].kind() == Kind::kString) {
      for (const Json& code : items) programs.push_back({code.text()});
      return programs;
    }
  }
  const std::map<std::string_view, const char*> names = {
      {"1", "python2"}, {"\"PYTHON\"", "python2"}, {"2", "cpp"},  {"\"CPP\"", "cpp"},
      {"3", "python"},  {"\"PYTHON3\"", "python"}, {"4", "java"}, {"\"JAVA\"", "java"}};
  for (const auto& [language, code] : pairs_of(list.value(), "language", "solution")) {
    const auto name = names.find(language.source());
    programs.push_back({code.text(), name == names.end() ? "unknown" : name->second});
  }
  return programs;
}

RowProblem read_problem_row(const JsonObject& row, bool checker_given) {
  RowProblem read;
  read.problem.groups.emplace_back();
  if (row.find("tests")) {
    read_own_form(row, checker_given, read);
  } else {
    read_published(row, read);
  }
  if (read.tests().empty()) throw UserError("it has no tests");
  const auto unanswered =
      std::ranges::find_if(read.tests(), [](const TestSource& test) { return !test.answer_text; });
  if (unanswered != read.tests().end() && read.solutions.empty()) {
    throw UserError(fmt::format("test {} has no answer, and the row no solution to give one",
                                unanswered->name));
  }
  return read;
}

}  // namespace gauntlet
