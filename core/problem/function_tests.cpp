#include "core/problem/function_tests.h"

#include <re2/re2.h>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compare/values.h"
#include "core/config/json.h"

namespace gauntlet {
namespace {

constexpr double kUsualTolerance = 1e-6;
constexpr const char* kChecksNothing =
    "this checks nothing: write 'assert f(1) == 2', or for a call its arguments, as in [1]";

std::string scalar_as_json(const Node& node) {
  static const RE2 kNumber(R"(-?(?:(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|Infinity)|NaN)");
  static const RE2 kLikeANumber(R"([-+]?\.?\d[\d_.]*(?:[eE][-+]?\d+)?)");
  const std::string& text = node.text;
  if (node.quoted) return json_quoted(text);
  if (RE2::FullMatch(text, kNumber)) return text;
  if (text == "true" || text == "True" || text == "false" || text == "False") {
    return lower_case(text);
  }
  if (text == "None") return "null";
  if (RE2::FullMatch(text, kLikeANumber) || text.starts_with('(')) {
    node.fail(
        fmt::format("'{}' is no JSON value; write numbers as 0.5 and tuples as [1, 2], or "
                    "put text in quotes",
                    text));
  }
  return json_quoted(text);
}

std::string as_json(const Node& node, bool is_argument) {
  if (node.is_scalar()) return scalar_as_json(node);
  std::vector<std::string> parts;
  for (const Node& item : node.items) {
    if (is_argument && is_number(item.key)) {
      item.fail_at_key("a key of an argument is always text; for a number, use 'asserts'");
    }
    parts.push_back((node.is_map() ? json_quoted(item.key) + ": " : "") +
                    as_json(item, is_argument));
  }
  return node.is_map() ? "{" + join(parts, ", ") + "}" : "[" + join(parts, ", ") + "]";
}

// A bare comparison would pass whatever it came to.
bool checks_something(std::string_view block) {
  return block.find("assert") != block.npos || block.find("raise") != block.npos;
}

void check_function_input(std::string_view input, const FunctionTests& function) {
  if (!trim(input).starts_with('[')) {
    if (checks_something(input)) return;
    throw UserError(kChecksNothing);
  }
  if (function.name.empty()) throw UserError("it has calls, but 'function' names none");
  for (const std::string& line : split_lines(input)) {
    if (!trim(line).empty()) Json::parse(line).items();
  }
}

}  // namespace

std::string assertions_input(const std::string& block) {
  // The harness takes a text that starts with a bracket for calls.
  return (trim(block).starts_with('[') ? "#\n" : "") + block + (block.ends_with('\n') ? "" : "\n");
}

FunctionTests read_function(const Node& node) {
  static const RE2 kName(R"([\pL_][\pL\pN_]*)");
  if (node.as_text() == "true") return {};
  if (node.text == "false" || !RE2::FullMatch(node.text, kName)) {
    node.fail("expected the name of a Python function, or true if the tests only assert");
  }
  return {node.text};
}

std::vector<TestSource> read_function_tests(const Node& group, const Problem& problem) {
  std::vector<TestSource> tests;
  const auto add = [&](std::string input, std::optional<std::string> answer) {
    tests.push_back({.name = fmt::format("{:02}", tests.size() + 1),
                     .input_text = std::move(input),
                     .answer_text = std::move(answer)});
  };
  if (const Node* calls = group.find("calls")) {
    if (!problem.function || problem.function->name.empty()) {
      calls->fail_at_key("name the function to call, with the problem's 'function'");
    }
    for (const Node& call : calls->as_list()) {
      call.allow_keys({"args", "returns"});
      if (!call.get("args").is_list()) call.get("args").fail("expected a list, such as [1, 2]");
      const Node* value = problem.solution ? call.find("returns") : &call.get("returns");
      add(as_json(call.get("args"), true) + "\n",
          value != nullptr ? std::optional(as_json(*value, false) + "\n") : std::nullopt);
    }
  }
  if (const Node* blocks = group.find("asserts")) {
    if (!problem.function) blocks->fail_at_key("assertions need 'function: true' in the problem");
    for (const Node& block : blocks->as_list()) {
      if (!checks_something(block.as_text())) block.fail(kChecksNothing);
      add(assertions_input(block.text), compare::kAssertionsPassed);
    }
  }
  return tests;
}

void settle_function_tests(Problem& problem) {
  if (!problem.function) return;
  for (const Group& group : problem.groups) {
    for (const TestSource& test : group.tests) {
      if (test.generator) continue;
      try {
        check_function_input(test.input_text ? *test.input_text : read_file(test.input),
                             *problem.function);
      } catch (const UserError& error) {
        throw UserError(fmt::format("test {}: {}", group.test_name(test.name), error.what()));
      }
    }
  }
  CheckerSpec& checker = problem.checker;
  if (checker.interactor || checker.kattis_flags || !problem.output_file.empty()) {
    throw UserError(
        "function tests work with neither an interactor, the kattis checker nor an output file");
  }
  if (!checker.comparison || !checker.programs.empty()) return;
  Comparison& comparison = *checker.comparison;
  if (comparison.ignore_case || comparison.lenient || !comparison.ignore.empty()) {
    throw UserError("function tests compare values, so a checker can only set their tolerance");
  }
  if (!comparison.absolute_tolerance && !comparison.relative_tolerance) {
    comparison.absolute_tolerance = comparison.relative_tolerance = kUsualTolerance;
  }
  comparison.values = true;
}

}  // namespace gauntlet
