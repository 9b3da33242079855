// A row states no constraints, so its inputs' layout is inferred, and a new input may break a rule
// that only the statement gives. The row's other solutions stand guard against that: a new test
// that one of them fails is dropped.
#include "judge/dataset/strengthen.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/cli/common_options.h"
#include "core/cli/output.h"
#include "core/dataset/own_form.h"
#include "core/dataset/program_rows.h"
#include "core/load/text_tests.h"
#include "gen/suite/build.h"
#include "judge/grade/grade.h"
#include "judge/harden/harden.h"
#include "judge/hunt/guess.h"
#include "judge/hunt/options.h"

namespace gauntlet::judge {
namespace {

using NewTests = std::vector<std::pair<std::string, std::string>>;

constexpr std::string_view kReplacedKeys =
    "tests input_output public_tests private_tests generated_tests public_test_cases "
    "private_test_cases time memory output_limit checker function prelude input_file output_file "
    "prompt language solution format id";

struct Strengthened {
  NewTests tests;
  std::string account;
  bool caught_a_program = false;
  bool interrupted = false;
};

// Makes these the problem's only tests, with its solution's answers.
Suite suite_of(const std::vector<fs::path>& inputs, Problem& problem, const fs::path& folder,
               Host& host) {
  problem.input.reset();
  problem.groups = {{.name = "kept"}};
  for (const fs::path& input : inputs) {
    problem.groups[0].tests.push_back({.name = input.stem().string(), .input = input});
  }
  return gen::build_suite(problem, {.folder = folder}, host);
}

// In our own form, with those of the row's keys that hold no tests.
std::string row_with_tests(const ProblemRows& rows, std::size_t index, const Overrides& overrides,
                           const NewTests& tests) {
  RowProblem row = load_row(rows, index, overrides);
  for (const auto& [input, answer] : tests) row.add_test(input, answer);
  std::string text = write_own_form(row);
  text.resize(text.rfind('}'));
  const std::vector<std::string> replaced = split_words(kReplacedKeys);
  const std::string before = rows.text(index);
  const JsonObject members(Json::parse(before));
  for (const auto& [key, value] : members.members()) {
    if (std::ranges::count(replaced, key) > 0) continue;
    text += fmt::format(", {}: {}", json_quoted(key), value.on_one_line());
  }
  return text + "}\n";
}

class Strengthener {
 public:
  Strengthener(const Arguments& arguments, const ProblemRows& rows, Host& host)
      : arguments_(arguments), rows_(rows), overrides_(read_overrides(arguments)), host_(host) {
    if (!has_program_rows()) return;
    for (ProgramRows programs(arguments.operands[1]); auto program = programs.next();) {
      try {
        if (!program->fault.empty()) throw UserError(program->fault);
        programs_[rows.find(program->id.name)].push_back(std::move(*program));
      } catch (const UserError& error) {
        note(fmt::format("warning: {}:{}: {}", arguments.operands[1], program->line, error.what()));
      }
    }
  }

  bool has_program_rows() const {
    const std::vector<std::string>& operands = arguments_.operands;
    return operands.size() == 2 && (operands[1] == "-" || is_rows_file(operands[1]));
  }

  // A row that cannot be hardened is a UserError.
  Strengthened strengthen(std::size_t index) {
    const RowProblem row = load_row(rows_, index, overrides_);
    if (row.problem.function) throw UserError("its tests are not of input and output");
    Problem problem = with_solution_file(row, host_.cache);
    write_out_tests(problem, host_.cache);
    const Suite suite = gen::build_suite(problem, {}, host_);
    std::vector<Submission> right = right_solutions(row, problem, suite);
    problem.solution.source = right.front().source;
    right.erase(right.begin());

    const TempDir kept(host_.cache.scratch());
    problem.kept_folder = kept.path();
    guess_description(problem, {}, host_);
    Suspects suspects = round_up(problem, suite, programs_for(index, row, problem),
                                 !arguments_.has("no-mutants"), host_);
    if (suspects.passing.empty()) return {.account = "no program or mutant passes its tests"};
    const Hardening hardening =
        harden(problem, std::move(suspects), read_budget(arguments_), 1, host_);
    return account_for(hardening, undisputed(problem, right));
  }

 private:
  std::vector<Submission> right_solutions(const RowProblem& row, const Problem& problem,
                                          const Suite& suite) {
    std::vector<Submission> all;
    if (overrides_.solution) all.push_back({"the solution", *problem.solution.source});
    for (const ProgramText& text : row.solutions) {
      all.push_back({fmt::format("solution {}", all.size()), source_of(text, host_.cache)});
    }
    if (all.empty()) throw UserError("it has no solution");
    const Results results = grade({{&problem, &suite, all}}, {.fail_fast = true}, host_).front();
    std::vector<Submission> right;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (results.submissions[i].verdict == Verdict::kAC) right.push_back(all[i]);
    }
    if (right.empty()) throw UserError("none of its solutions passes its own tests");
    return right;
  }

  std::vector<Submission> programs_for(std::size_t index, const RowProblem& row,
                                       const Problem& problem) {
    if (!has_program_rows()) {
      return read_submissions(arguments_, problem, arguments_.has("single"), host_);
    }
    std::vector<Submission> submissions;
    for (const RowProgram& program : programs_[index]) {
      const ProgramText text =
          program.text_for(row, arguments_.text("language").value_or("python"));
      submissions.push_back({fmt::format("line {}{}", program.line,
                                         program.index ? fmt::format("[{}]", *program.index) : ""),
                             source_of(text, host_.cache)});
    }
    return submissions;
  }

  // The kept inputs that all the `others` pass, each with its answer, by its file.
  std::map<fs::path, NewTests::value_type> undisputed(Problem problem,
                                                      const std::vector<Submission>& others) {
    const std::vector<fs::path> inputs = list_files(problem.kept_folder);
    if (inputs.empty()) return {};
    const TempDir folder(host_.cache.scratch());
    const Suite suite = suite_of(inputs, problem, folder.path(), host_);
    const Results results = grade({{&problem, &suite, others}}, {}, host_).front();
    std::map<fs::path, NewTests::value_type> tests;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (std::ranges::all_of(results.submissions, [&](const SubmissionResult& other) {
            return other.tests[i].verdict == Verdict::kAC;
          })) {
        tests[inputs[i]] = {read_file(suite.tests[i].input), read_file(suite.tests[i].answer)};
      }
    }
    return tests;
  }

  static Strengthened account_for(const Hardening& hardening,
                                  const std::map<fs::path, NewTests::value_type>& tests) {
    Strengthened done{.interrupted = hardening.hunt.interrupted};
    for (const auto& [file, test] : tests) done.tests.push_back(test);
    std::vector<std::string> programs;
    std::size_t mutants = 0;
    for (std::size_t i = 0; i < hardening.fates.size(); ++i) {
      if (!tests.contains(hardening.fates[i].test)) continue;
      const Suspect& suspect = hardening.suspects.passing[i];
      if (suspect.kind == Suspect::Kind::kMutant) {
        ++mutants;
      } else {
        programs.push_back(suspect.name);
      }
    }
    done.caught_a_program = !programs.empty();
    done.account = "added " + counted(tests.size(), "test");
    if (!tests.empty()) {
      done.account += fmt::format("; of what passed before, {} and {} now fail{}",
                                  counted(mutants, "mutant"), counted(programs.size(), "program"),
                                  programs.empty() ? "" : ": " + join(programs, ", "));
    }
    if (hardening.added > tests.size()) {
      done.account += fmt::format("; dropped {} on which its solutions disagree",
                                  hardening.added - tests.size());
    }
    return done;
  }

  const Arguments& arguments_;
  const ProblemRows& rows_;
  const Overrides overrides_;
  Host& host_;
  std::map<std::size_t, std::vector<RowProgram>> programs_;
};

}  // namespace

void write_row_with(const std::string& input, Problem problem, const Arguments& arguments,
                    Host& host) {
  if (!arguments.has("jsonl")) return;
  const TempDir folder(host.cache.scratch());
  write_file(folder.path() / "found.in", input);
  const Suite suite =
      suite_of({folder.path() / "found.in"}, problem, folder.path() / "suite", host);
  const Overrides overrides = read_overrides(arguments);
  const ProblemRows rows(problem.origin, host.cache);
  write_output(arguments.output("jsonl"),
               row_with_tests(rows, overrides.id ? rows.find(*overrides.id) : 0, overrides,
                              {{input, read_file(suite.tests[0].answer)}}));
}

ExitStatus harden_rows(const Arguments& arguments) {
  const OutputFile file = arguments.output("jsonl");
  if (!file) throw UserError("say where the stronger rows go: --jsonl FILE");
  read_budget(arguments);
  const Overrides overrides = read_overrides(arguments);
  Host host(read_host_options(arguments));
  const ProblemRows rows(arguments.operands[0], host.cache);
  for (const std::string& fault : rows.faults()) note("warning: left out " + fault);
  Strengthener strengthener(arguments, rows, host);
  const std::size_t first = overrides.id ? rows.find(*overrides.id) : 0;
  const std::size_t end = overrides.id ? first + 1 : rows.size();
  if (end - first > 1 &&
      (overrides.solution || (arguments.operands.size() > 1 && !strengthener.has_program_rows()))) {
    throw UserError("a program in a file of its own is for one problem; choose that with --id");
  }

  Output output(file);
  ExitStatus status = ExitStatus::kOk;
  Strengthened done;
  for (std::size_t index = first; index < end; ++index) {
    const std::string before = rows.text(index);
    std::string row = Json::parse(before).on_one_line() + "\n";
    if (!done.interrupted) {
      try {
        done = strengthener.strengthen(index);
        if (!done.tests.empty()) row = row_with_tests(rows, index, overrides, done.tests);
      } catch (const Interrupted&) {
        consume_interrupt();
        done = {.account = "interrupted", .interrupted = true};
      } catch (const UserError& error) {
        if (end - first == 1) throw UserError(rows.position(index), error.what());
        done = {.account = fmt::format("left as it is: {}", error.what())};
      }
      if (done.caught_a_program) status = ExitStatus::kFinding;
      note(fmt::format("{}: {}", rows.name(index), done.account));
      if (done.interrupted) note("the rows after it are left as they are");
    }
    output << row;
  }
  output.finish();
  return status;
}

}  // namespace gauntlet::judge
