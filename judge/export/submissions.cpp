#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/host/host.h"
#include "core/load/load.h"
#include "gen/suite/build.h"
#include "judge/export/package.h"
#include "judge/grade/grade.h"

namespace gauntlet::judge::exporting {
namespace {

// The format's folder for an expectation; empty if it has none.
std::string folder_for(const Expectation& expectation, const Package& package) {
  using enum Verdict;
  const auto within = [&](std::initializer_list<Verdict> verdicts) {
    return !expectation.verdict.empty() &&
           std::all_of(expectation.verdict.begin(), expectation.verdict.end(),
                       [&](Verdict verdict) {
                         return std::count(verdicts.begin(), verdicts.end(), verdict) > 0;
                       });
  };
  if (expectation.must_pass()) return "accepted";
  if (within({kWA})) return "wrong_answer";
  if (within({kTLE})) return "time_limit_exceeded";
  if (within({kRE, kMLE})) return "run_time_error";
  for (const char* name : {"wrong_answer", "time_limit_exceeded", "run_time_error"}) {
    if (expectation.label == name) return name;
  }
  const bool fails = (expectation.must_fail() || expectation.partial_score) && !within({kCE});
  if (!package.legacy()) return fails ? "rejected" : "";
  return expectation.partial_score && is_scored(package.problem) ? "partially_accepted" : "";
}

}  // namespace

void write_submissions(Package& package) {
  const Problem& problem = package.problem;
  std::set<Digest> accepted;
  const auto add = [&](const Source& source, const std::string& name, const std::string& folder) {
    const bool is_source = fs::is_directory(source.path) ||
                           package.toolchains.language_of(source.path) != "executable";
    if (folder.empty() || !is_source) {
      package.notes.push_back(fmt::format(
          "{} is left out: {}", name,
          is_source ? "this format has no folder for what it should get" : "it is an executable"));
    } else {
      if (folder == "accepted") accepted.insert(hash_tree(source.path));
      package.copy_program(source, fs::path("submissions") / folder);
    }
  };
  for (const KnownSubmission& known : problem.submissions) {
    add(known.source, known.name, folder_for(known.expectation, package));
  }
  const std::optional<Source>& solution = problem.solution.source;
  if (solution && !accepted.contains(hash_tree(solution->path))) {
    add(*solution, "the solution", "accepted");
  }
  if (accepted.empty()) {
    package.notes.emplace_back("Kattis asks for an accepted submission, and the problem has none");
  }
  std::string rules;
  for (const char* folder : {"wrong_answer", "time_limit_exceeded", "run_time_error"}) {
    if (package.legacy() || !fs::exists(package.folder / "submissions" / folder)) continue;
    // Our folders name the verdict of the first failing test, and say nothing of those after it.
    rules += fmt::format("{}:\n  permitted: [AC, WA, TLE, RTE]\n", folder);
  }
  if (!rules.empty()) package.write("submissions/submissions.yaml", rules);
}

void sort_out_partial(const Package& package, Host& host) {
  const Problem problem = load_problem(package.folder, {}, host);
  std::vector<Submission> wrong;
  for (const KnownSubmission& known : problem.submissions) {
    if (known.expectation.must_fail())
      wrong.push_back({.name = known.name, .source = known.source});
  }
  if (wrong.empty()) return;
  const Suite suite = gen::build_suite(problem, {}, host);
  const std::vector<Results> runs = grade({{&problem, &suite, wrong}}, {}, host);
  for (const SubmissionResult& result : runs[0].submissions) {
    if (result.verdict != Verdict::kAC) continue;
    const fs::path path = package.folder / "submissions" / result.name;
    package.copy_program({path}, "submissions/partially_accepted");
    fs::remove_all(path);
    if (fs::is_empty(path.parent_path())) fs::remove(path.parent_path());
  }
}

}  // namespace gauntlet::judge::exporting
