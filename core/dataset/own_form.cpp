#include "core/dataset/own_form.h"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/compare/builtin.h"
#include "core/compare/values.h"
#include "core/config/yaml.h"
#include "core/problem/function_tests.h"

namespace gauntlet {
namespace {

constexpr double kRowFormat = 1;

// So that a value is read, and refused, as in a problem file.
Node node_of(const JsonObject& json, const std::string& key) {
  const Json value = json.get(key);
  const std::string name = "'" + key + "'";
  if (value.kind() == Json::Kind::kString) return Node::scalar(value.text(), {name});
  return parse_yaml(value.on_one_line(), name);
}

void read_own_test(const JsonObject& test, RowProblem& row) {
  std::optional<FunctionTests>& function = row.problem.function;
  if (test.find("assert")) {
    if (!function) function.emplace();
    if (trim(test.text("assert")).empty()) throw UserError("'assert' is empty");
    return row.add_test(assertions_input(test.text("assert")), compare::kAssertionsPassed);
  }
  std::optional<std::string> answer;
  if (const std::optional<Json> arguments = test.find("args")) {
    if (!function || function->name.empty()) throw UserError("'args' needs the row's 'function'");
    arguments->items();
    for (const auto& [key, value] : test.members()) {
      if (key == "returns") answer = value.on_one_line() + "\n";
    }
    return row.add_test(arguments->on_one_line() + "\n", std::move(answer));
  }
  if (test.find("output")) answer = test.text("output");
  test.get("input");
  row.add_test(test.text("input"), std::move(answer));
}

// A row comes from elsewhere, so it must not make us read or run a file of this machine.
CheckerSpec read_row_checker(const JsonObject& json) {
  const Node node = node_of(json, "checker");
  CheckerSpec checker;
  const bool is_program = node.is_map() && node.find("program") != nullptr;
  if (!is_program) checker = read_checker(&node, nullptr, "/nonexistent");
  if (is_program || !checker.programs.empty()) {
    throw UserError("its checker is a program, which a row cannot hold; give it with --checker");
  }
  return checker;
}

std::string exactly_quoted(const std::string& text, const std::string& what) {
  if (utf8_length(text) < text.size()) {
    throw UserError(what + " is not UTF-8, so a row cannot hold it");
  }
  return json_quoted(text);
}

std::string quoted_list(const std::vector<std::string>& texts) {
  std::vector<std::string> quoted(texts.size());
  std::ranges::transform(texts, quoted.begin(), json_quoted);
  return "[" + join(quoted, ", ") + "]";
}

// The members of a checker that no key can change.
auto fixed_part(const Comparison& of) {
  return std::tuple(of.spacing, of.tokens, of.one_token, of.any_order, of.only_blanks,
                    of.skip_output_bom, of.lenient);
}

std::string comparison_members(const Comparison& comparison) {
  const std::vector<std::string> names = comparison_names();
  const auto name = std::ranges::find_if(names, [&](const std::string& candidate) {
    return fixed_part(*named_comparison(candidate)) == fixed_part(comparison);
  });
  if (name == names.end()) throw UserError("a row cannot express this problem's comparison");
  std::string text = "\"name\": " + json_quoted(*name);
  if (comparison.ignore_case != named_comparison(*name)->ignore_case) {
    text += fmt::format(", \"ignore_case\": {}", comparison.ignore_case);
  }
  if (!comparison.ignore.empty()) text += ", \"ignore\": " + quoted_list(comparison.ignore);
  if (const auto most = comparison.absolute_tolerance)
    text += fmt::format(", \"absolute\": {}", *most);
  if (const auto most = comparison.relative_tolerance)
    text += fmt::format(", \"relative\": {}", *most);
  if (comparison.exact_integers) text += ", \"exact_integers\": true";
  return text;
}

std::string checker_object(const CheckerSpec& checker) {
  std::string members;
  if (!checker.programs.empty()) {
    members = "\"program\": " + json_quoted(checker.name);
  } else if (checker.kattis_flags) {
    members = R"("name": "kattis", "args": )" + quoted_list(*checker.kattis_flags);
  } else {
    members = comparison_members(checker.comparison.value());
  }
  return "{" + members + (checker.ignore_exit_code ? ", \"ignore_exit_code\": true}" : "}");
}

}  // namespace

void read_file_names(const JsonObject& json, Problem& problem) {
  problem.input_file = json.text("input_file");
  problem.output_file = json.text("output_file");
  for (const std::string& name : {problem.input_file, problem.output_file}) {
    if (name == "." || name == ".." || name == "main.py" || name.find('/') != std::string::npos) {
      throw UserError(fmt::format("'{}' cannot name a program's input or output", name));
    }
  }
}

void read_own_form(const JsonObject& json, bool checker_given, RowProblem& row) {
  Problem& problem = row.problem;
  if (json.find("format") && json.get("format").kind() == Json::Kind::kNumber &&
      json.get("format").number() > kRowFormat) {
    throw UserError("its format needs a newer Gauntlet");
  }
  if (json.find("time")) problem.limits.time = node_of(json, "time").as_duration();
  if (json.find("memory")) problem.limits.memory = node_of(json, "memory").as_bytes();
  if (json.find("output_limit")) problem.limits.output = node_of(json, "output_limit").as_bytes();
  if (json.find("checker") && !checker_given) problem.checker = read_row_checker(json);
  if (json.find("function")) problem.function = read_function(node_of(json, "function"));
  if (json.find("prelude")) {
    problem.prelude = node_of(json, "prelude").as_choice({"apps", "livecodebench"});
  }
  read_file_names(json, problem);
  row.prompt = json.text("prompt");
  if (json.find("solution")) {
    row.solutions = {{json.text("solution")}};
    if (json.find("language")) row.solutions[0].language = json.text("language");
  }
  const bool has_function = problem.function.has_value();
  std::size_t inputs = 0;
  for (const Json& item : json.get("tests").items()) {
    try {
      const JsonObject test(item);
      read_own_test(test, row);
      inputs += test.find("input") ? 1 : 0;
    } catch (const UserError& error) {
      throw UserError(fmt::format("test {}: {}", row.tests().size() + 1, error.what()));
    }
  }
  if (problem.function && !has_function && inputs > 0) {
    throw UserError("it mixes assertions with tests of input and output");
  }
}

std::string write_own_form(const RowProblem& row) {
  const Problem& problem = row.problem;
  std::string text = fmt::format(
      R"({{"id": {}, "time": "{}ms", "memory": "{}B", "output_limit": "{}B", "checker": {})",
      json_quoted(problem.name), to_milliseconds(problem.limits.time), problem.limits.memory.count,
      problem.limits.output.count, checker_object(problem.checker));
  const auto add = [&](const char* key, const std::string& value) {
    if (value.empty()) return;
    text += fmt::format(", \"{}\": {}", key, exactly_quoted(value, fmt::format("the {}", key)));
  };
  if (const auto& function = problem.function) {
    if (function->keeps_tuples) throw UserError("our row form cannot hold the tests of EvalPlus");
    add("function", function->name.empty() ? "true" : function->name);
  }
  add("prelude", problem.prelude);
  add("input_file", problem.input_file);
  add("output_file", problem.output_file);
  add("prompt", row.prompt);
  if (!row.solutions.empty()) {
    add("language", row.solutions[0].language);
    add("solution", row.solutions[0].code);
  }
  text += ", \"tests\": [";
  for (const TestSource& test : row.tests()) {
    if (&test != row.tests().data()) text += ", ";
    text += "{\"input\": " + exactly_quoted(test.input_text.value(), "the test " + test.name);
    if (test.answer_text) {
      text += ", \"output\": " + exactly_quoted(*test.answer_text, "the answer of " + test.name);
    }
    text += '}';
  }
  return text + "]}\n";
}

}  // namespace gauntlet
