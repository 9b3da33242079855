#include "core/dataset/program_rows.h"

#include <re2/re2.h>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/dataset/fences.h"

namespace gauntlet {
namespace {

constexpr Bytes kLargestProgram = mebibytes(4);

void read_programs(const JsonObject& row, RowProgram& program, std::deque<RowProgram>& programs) {
  const std::vector<RowId> ids = ids_of(row);
  if (ids.empty()) throw UserError("it has no id, task_id, question_id, problem_id or name");
  program.id = ids[0];
  program.language = lower_case(row.text("language"));
  const auto add = [&](std::optional<std::size_t> index, std::string code) -> RowProgram& {
    RowProgram& added = programs.emplace_back(program);
    added.index = index;
    if (code.size() > kLargestProgram.count) {
      added.fault = "the program is larger than the limit of " + to_string(kLargestProgram);
    } else {
      added.code = std::move(code);
    }
    return added;
  };
  // The last two let a file of problems stand for its own solutions.
  for (const std::string key : {"code", "solution", "completion", "code_list", "output",
                                "canonical_solution", "solutions"}) {
    const std::optional<Json> value = row.find(key);
    if (!value) continue;
    program.is_completion = key == "completion" || key == "canonical_solution";
    std::size_t index = 0;
    if (key == "solutions") {
      if (value->source() == "\"\"") break;
      for (ProgramText& text : listed_solutions(*value)) {
        add(index++, std::move(text.code)).language = text.language;
      }
    } else if (value->kind() == Json::Kind::kList) {
      for (const Json& item : value->items()) {
        try {
          add(index, item.text());
        } catch (const UserError& error) {
          add(index, "").fault = fmt::format("'{}': {}", key, error.what());
        }
        ++index;
      }
    } else {
      add(std::nullopt, row.text(key));
    }
    if (programs.empty()) throw UserError(fmt::format("'{}' is an empty list", key));
    return;
  }
  throw UserError(
      "it has no program: no 'code', 'solution', 'completion', 'code_list' or 'output'");
}

// The function that a block of code should define, as far as the problem tells.
std::string wanted_function(const Problem& problem) {
  static const RE2 kChecked(R"(\ncheck\((\w+)\)\n$)", RE2::Latin1);
  static const RE2 kAsserted(R"(assert +(?:not +|set\(|math\.isclose\()?(\w+) *\()", RE2::Latin1);
  if (!problem.function) return "";
  std::string name = problem.function->name;
  const std::string& test = problem.groups.front().tests.front().input_text.value();
  if (name.empty() && !RE2::PartialMatch(test, kChecked, &name)) {
    RE2::PartialMatch(test, kAsserted, &name);
  }
  return name;
}

// A whole program still needs the prompt's imports and other functions, which tests may call.
std::string after_prompt(const std::string& prompt, std::string code, bool is_completion) {
  static const RE2 kFuture(R"((?m)^(from __future__ import [\w, ]+)\r?$)", RE2::Latin1);
  const std::size_t first = code.find_first_not_of("\r\n");
  const bool is_body = first != std::string::npos && (code[first] == ' ' || code[first] == '\t');
  const bool prompt_is_whole = trim(prompt).ends_with(R"(""")") || trim(prompt).ends_with("'''");
  if (prompt.empty() || (!is_completion && !is_body && !prompt_is_whole)) return code;
  // Such an import must come first.
  std::string future;
  if (RE2::PartialMatch(code, kFuture, &future)) {
    RE2::Replace(&code, kFuture, "");
    future += '\n';
  }
  return future + prompt + (is_completion ? "" : "\n") + code;
}

}  // namespace

ProgramText RowProgram::text_for(const RowProblem& problem, const std::string& usual) const {
  ProgramText text{std::string(without_byte_order_mark(code)), language};
  std::optional<FencedCode> fenced;
  if (code.find("```") != std::string::npos || code.find("~~~") != std::string::npos) {
    fenced = fenced_code(text.code, wanted_function(problem.problem));
  }
  if (fenced) text.code = std::move(fenced->code);
  if (text.language.empty() && fenced && fenced->language != "python") {
    text.language = fenced->language;
  }
  if (text.language.empty()) {
    const bool says_python = fenced && fenced->language == "python" && !harnessed_language(usual);
    text.language = says_python ? "python" : usual;
  }
  // Only a problem that calls functions has a prompt that is code.
  if (problem.problem.function || is_completion) {
    text.code = after_prompt(problem.prompt, std::move(text.code), is_completion);
  }
  return text;
}

ProgramRows::ProgramRows(const fs::path& file, std::function<void()> idle)
    : reader_(file, kLargestRow, std::move(idle)) {}

std::optional<RowProgram> ProgramRows::next() {
  if (waiting_.empty()) {
    const std::optional<Row> row = reader_.next();
    if (!row) return std::nullopt;
    RowProgram program{.line = row->line};
    try {
      if (!row->fault.empty()) throw UserError(row->fault);
      read_programs(JsonObject(Json::parse(row->text)), program, waiting_);
    } catch (const UserError& error) {
      program.fault = error.what();
      return program;
    }
  }
  RowProgram program = std::move(waiting_.front());
  waiting_.pop_front();
  return program;
}

}  // namespace gauntlet
