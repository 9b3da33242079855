#include "core/dataset/forms.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "core/dataset/contest_sets.h"
#include "core/dataset/function_sets.h"
#include "core/dataset/nested.h"
#include "core/dataset/own_form.h"

namespace gauntlet {
namespace {

constexpr Bytes kSetMemory = mebibytes(1024);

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
  if (list.value().kind() == Json::Kind::kList) {
    const std::vector<Json> items = list.value().items();
    if (items.empty() || items[0].kind() == Json::Kind::kString) {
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
