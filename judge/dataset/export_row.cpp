#include "judge/dataset/export_row.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/unicode.h"
#include "core/dataset/own_form.h"
#include "core/dataset/rows.h"
#include "core/host/host.h"

namespace gauntlet::judge {
namespace {

void refuse_in_row(bool present, const std::string& what) {
  if (present) throw UserError("a row cannot hold " + what);
}

std::vector<ProgramText> solution_as_text(const Problem& problem, Host& host) {
  const std::optional<Source>& source = problem.solution.source;
  if (!source || !fs::is_regular_file(source->path) || !source->includes.empty() ||
      !source->helpers.empty() || !source->substitutions.empty()) {
    return {};
  }
  const std::string language =
      source->language.empty() ? host.toolchains.language_of(source->path).value_or("executable")
                               : source->language;
  const std::string code = read_file(source->path);
  if (language == "executable" || utf8_length(code) < code.size()) return {};
  return {{code, language}};
}

}  // namespace

std::string export_row(const Problem& problem, const Suite& suite, Host& host) {
  const Source& defaults = problem.submission_defaults;
  refuse_in_row(problem.checker.interactive(), "an interactive problem");
  refuse_in_row(problem.output_only, "a problem whose submissions are outputs");
  refuse_in_row(!defaults.includes.empty() || !defaults.includes_by_language.empty() ||
                    !defaults.graders.empty(),
                "the files that submissions are built with");
  RowProblem row{problem, "", solution_as_text(problem, host)};
  row.problem.groups = {Group()};
  Bytes size;
  for (const Test& test : suite.tests) {
    refuse_in_row(!test.settings.arguments.empty() || !test.settings.checker_arguments.empty() ||
                      !test.settings.files.empty(),
                  "the arguments or files of the test " + test.name);
    size.count += mark_of(test.input).size + mark_of(test.answer).size;
    refuse_in_row(size > kLargestRow, "more than " + to_string(kLargestRow));
    row.add_test(read_file(test.input), test.answer.empty() ? "" : read_file(test.answer));
    row.tests().back().name = test.name;
  }
  std::string text = write_own_form(row);
  refuse_in_row(text.size() > kLargestRow.count, "more than " + to_string(kLargestRow));

  if (!problem.checker.programs.empty()) {
    note("warning: a row only names its checker; grade it with --checker " +
         problem.checker.programs[0].source.path.string());
  }
  if (problem.solution && row.solutions.empty()) {
    note("the solution is left out, as it is not one source file");
  }
  if (problem.scoring.tree || std::ranges::any_of(problem.groups, [](const Group& group) {
        return group.scoring.points.has_value();
      })) {
    note("groups and points are left out: a row's result counts the tests that were passed");
  }
  return text;
}

}  // namespace gauntlet::judge
