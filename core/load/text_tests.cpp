#include "core/load/text_tests.h"

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/cache/cache.h"
#include "core/problem/function_tests.h"

namespace gauntlet {

RowProblem load_row(const ProblemRows& rows, std::size_t index, const Overrides& overrides) {
  RowProblem row = rows.read(index, overrides.checker.has_value());
  apply_overrides(overrides, row.problem);
  try {
    settle_function_tests(row.problem);
  } catch (const UserError& error) {
    throw UserError(rows.position(index), error.what());
  }
  return row;
}

Source source_of(const ProgramText& program, Cache& cache) {
  const char* name = harnessed_language(program.language) ? "main.py"
                     : program.language == "cpp"          ? "main.cpp"
                                                          : "main";
  const fs::path folder =
      cache.entry("data", hash_fields({name, program.code}),
                  [&](const fs::path& draft) { write_file(draft / name, program.code); });
  return {.path = folder / name, .language = program.language};
}

Problem with_solution_file(RowProblem row, Cache& cache) {
  if (!row.problem.solution && !row.solutions.empty()) {
    row.problem.solution.source = source_of(row.solutions[0], cache);
  }
  return std::move(row.problem);
}

Problem load_chosen_row(const fs::path& file, const Overrides& overrides, Cache& cache) {
  const ProblemRows rows(file, cache);
  for (const std::string& fault : rows.faults()) note("warning: " + fault);
  if (!overrides.id && rows.size() > 1) {
    throw UserError(Position{file.string()},
                    fmt::format("this holds {}; choose one, as with --id {}",
                                counted(rows.size(), "problem"), shell_quoted(rows.name(0))));
  }
  const std::size_t index = overrides.id ? rows.find(*overrides.id) : 0;
  return with_solution_file(load_row(rows, index, overrides), cache);
}

void write_out_tests(Problem& problem, Cache& cache) {
  std::vector<TestSource*> tests;
  std::vector<std::string> digests;
  for (Group& group : problem.groups) {
    for (TestSource& test : group.tests) {
      if (!test.input_text) continue;
      tests.push_back(&test);
      digests.push_back(hash_bytes(*test.input_text) +
                        (test.answer_text ? hash_bytes(*test.answer_text) : ""));
    }
  }
  if (tests.empty()) return;
  const auto file = [](const fs::path& folder, std::size_t index, const char* extension) {
    return folder / fmt::format("{}.{}", index + 1, extension);
  };
  const fs::path folder = cache.entry("data", hash_fields(digests), [&](const fs::path& draft) {
    for (std::size_t i = 0; i < tests.size(); ++i) {
      write_file(file(draft, i, "in"), *tests[i]->input_text);
      if (tests[i]->answer_text) write_file(file(draft, i, "out"), *tests[i]->answer_text);
    }
  });
  for (std::size_t i = 0; i < tests.size(); ++i) {
    tests[i]->input = file(folder, i, "in");
    if (tests[i]->answer_text) tests[i]->answer = file(folder, i, "out");
    tests[i]->input_text.reset();
    tests[i]->answer_text.reset();
  }
}

}  // namespace gauntlet
