#include "judge/mutants/mutants.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/host/host.h"
#include "judge/grade/grade.h"
#include "judge/mutants/fault.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kLargestProgram = std::size_t{1} << 20;
constexpr std::size_t kMostMutants = 400;
constexpr double kRoomForSlowOriginal = 3;

struct Original {
  std::string name;
  Source source;
  Syntax syntax = Syntax::kCpp;
  std::vector<fs::path> files;  // to plant faults in
};

std::optional<Original> as_original(const std::string& name, const Source& source, Syntax syntax,
                                    Toolchains& toolchains) {
  Original original{name, source, syntax};
  const bool folder = fs::is_directory(source.path);
  for (const fs::path& file : folder ? list_folder(source.path) : std::vector{source.path}) {
    if (!fs::is_regular_file(file)) continue;
    const std::string language = toolchains.language_of(file).value_or("");
    if (syntax == Syntax::kCpp ? language == "cpp" : language == "python" || language == "pypy") {
      original.files.push_back(file);
    }
  }
  return original.files.empty() ? std::nullopt : std::optional(original);
}

std::optional<Original> choose_original(const Problem& problem, Toolchains& toolchains) {
  constexpr std::array kSyntaxes{Syntax::kCpp, Syntax::kPython};
  if (const auto& solution = problem.solution.source) {
    for (const Syntax syntax : kSyntaxes) {
      const std::string name = solution->path.filename().string();
      if (auto original = as_original(name, *solution, syntax, toolchains)) return original;
    }
  }
  for (const Syntax syntax : kSyntaxes) {
    for (const KnownSubmission& known : problem.submissions) {
      if (!known.expectation.must_pass()) continue;
      if (auto original = as_original(known.name, known.source, syntax, toolchains)) {
        return original;
      }
    }
  }
  return std::nullopt;
}

struct Site {
  std::size_t file = 0;
  Fault fault;
};

Mutant make_mutant(const Original& original, const fs::path& file, const std::string& text,
                   const Fault& fault, const fs::path& folder) {
  const fs::path changed = folder / file.filename();
  write_file(changed, plant(text, fault));
  Mutant mutant{.code = std::string(trim(split_lines(text).at(fault.line - 1)))};
  const std::size_t offset = fault.edits.front().begin;
  const std::size_t column = offset - std::string_view(text).substr(0, offset).rfind('\n');
  const Position at{file.filename().string(), fault.line, static_cast<int>(column)};
  mutant.submission.name = at.to_string() + ": " + fault.change;
  mutant.submission.source = original.source;
  if (file == original.source.path) {
    mutant.submission.source.path = changed;
  } else {
    mutant.submission.source.includes.push_back(changed);
  }
  return mutant;
}

std::vector<Mutant> make_mutants(const Original& original, Cache& cache, std::size_t& faults) {
  std::vector<std::string> texts;
  std::vector<Site> sites;
  for (const fs::path& file : original.files) {
    texts.push_back(read_text(file, kLargestProgram));
    for (Fault& fault : find_faults(texts.back(), original.syntax)) {
      sites.push_back({texts.size() - 1, std::move(fault)});
    }
  }
  faults = sites.size();
  const std::size_t count = std::min(kMostMutants, sites.size());
  const fs::path folder = cache.scratch() / fs::unique_path("mutants-%%%%%%%%");
  std::vector<Mutant> mutants;
  for (std::size_t i = 0; i < count; ++i) {
    const Site& site = sites[i * sites.size() / count];
    mutants.push_back(make_mutant(original, original.files[site.file], texts[site.file], site.fault,
                                  folder / std::to_string(i)));
  }
  return mutants;
}

std::vector<SubmissionResult> grade_under(Duration time, std::vector<Submission> submissions,
                                          Problem problem, const Suite& suite, Host& host) {
  problem.limits.time = time;
  const GradeJob job{&problem, &suite, std::move(submissions)};
  return grade({job}, {.fail_fast = true}, host).front().submissions;
}

// A reference may be slower than the limit, and then any mutant of it would count as caught.
double time_factor_for(const Original& original, const Problem& problem, const Suite& suite,
                       Host& host) {
  const auto graded = [&](Duration time) {
    return grade_under(time, {{original.name, original.source}}, problem, suite, host).front();
  };
  const SubmissionResult usual = graded(problem.limits.time);
  if (usual.verdict == Verdict::kAC) return 1;
  const SubmissionResult patient =
      usual.verdict == Verdict::kTLE ? graded(problem.solution_time) : usual;
  if (patient.verdict != Verdict::kAC) {
    throw UserError(fmt::format("cannot plant faults in {}: it gets {} without any", original.name,
                                to_string(patient.verdict)));
  }
  const Duration slowest = std::ranges::max(patient.tests, {}, &TestResult::cpu).cpu;
  return kRoomForSlowOriginal * std::max(1.0, to_seconds(slowest) / to_seconds(usual.limits.time));
}

std::string reason_for_je(const SubmissionResult& result) {
  const auto test = std::ranges::find(result.tests, Verdict::kJE, &TestResult::verdict);
  return test == result.tests.end() ? result.message : test->message;
}

}  // namespace

bool can_plant_faults(const Problem& problem, Host& host) {
  return choose_original(problem, host.toolchains).has_value();
}

MutantReport try_mutants(const Problem& problem, const Suite& suite, Host& host) {
  const std::optional<Original> chosen = choose_original(problem, host.toolchains);
  if (!chosen)
    throw UserError("mutants need a solution or an accepted submission in C++ or Python");
  const Original& original = *chosen;
  MutantReport report{.original = original.name,
                      .time_factor = time_factor_for(original, problem, suite, host)};
  std::vector<Mutant> mutants = make_mutants(original, host.cache, report.faults);
  std::vector<Submission> submissions;
  submissions.reserve(mutants.size());
  for (const Mutant& mutant : mutants) submissions.push_back(mutant.submission);
  const std::vector<SubmissionResult> results =
      grade_under(scaled(problem.limits.time, report.time_factor), std::move(submissions), problem,
                  suite, host);
  for (std::size_t i = 0; i < mutants.size(); ++i) {
    const Verdict verdict = results[i].verdict;
    if (verdict == Verdict::kJE) {
      throw UserError(fmt::format("the mutant {} cannot be judged: {}", mutants[i].submission.name,
                                  reason_for_je(results[i])));
    }
    if (verdict == Verdict::kCE) continue;
    ++report.tried;
    if (verdict == Verdict::kAC) {
      report.survivors.push_back(std::move(mutants[i]));
    } else {
      ++report.caught;
    }
  }
  return report;
}

std::string format_mutant_report(const MutantReport& report, bool colour) {
  const std::string original = printable_line(report.original);
  if (report.tried == 0) return fmt::format("No fault could be planted in {}.\n", original);
  std::string text =
      fmt::format("The suite catches {} of {} of {} ({:.1f}%).\n", report.caught,
                  counted(report.tried, "mutant"), original, 100.0 * report.caught / report.tried);
  if (report.faults > kMostMutants) {
    text += fmt::format("They are an even sample of {} possible faults.\n", report.faults);
  }
  if (report.survivors.empty()) return text;
  std::vector<std::vector<Cell>> rows;
  rows.reserve(report.survivors.size());
  for (const Mutant& mutant : report.survivors) {
    rows.push_back({{"  " + mutant.submission.name, Colour::kYellow},
                    {printable_line(mutant.code, 70), Colour::kDim}});
  }
  return text + "These survive; `judge harden` looks for inputs that expose them:\n" +
         format_table(rows, colour);
}

}  // namespace gauntlet::judge
