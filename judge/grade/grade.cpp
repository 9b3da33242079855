#include "judge/grade/grade.h"

#include <deque>
#include <map>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/host/host.h"
#include "core/run/building.h"
#include "judge/grade/consensus.h"
#include "judge/grade/diagnose.h"
#include "judge/grade/machine.h"
#include "judge/grade/result_store.h"
#include "judge/grade/schedule.h"
#include "judge/score/score.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kInputHeadSize = 2000;

// One submission of one job.
struct Entry {
  std::size_t job;
  const Submission* submission;
  SubmissionResult* result;
  std::optional<Program> program;
};

Results empty_results(const GradeJob& job, std::string_view sandbox) {
  Results results{
      .problem = job.problem->name, .limits = job.problem->limits, .sandbox = std::string(sandbox)};
  const CheckerSpec& checker = job.problem->checker;
  results.has_own_checker = checker.name != "tokens" || checker.ignore_exit_code ||
                            checker.comparison.value_or(Comparison()) != Comparison();
  for (const Group& group : job.problem->groups)
    results.groups.push_back({group.name, group.is_public});
  for (const Test& test : job.suite->tests) {
    results.tests.push_back({test.name, test.group, test.input_digest, test.answer_digest});
  }
  for (const Submission& submission : job.submissions) {
    results.submissions.push_back({.name = submission.name,
                                   .student = submission.student,
                                   .limits = results.limits,
                                   .tests = std::vector<TestResult>(results.tests.size())});
  }
  return results;
}

void build(const Problem& problem, Entry& entry, Host& host, Worker& worker) {
  const auto refuse = [&](Verdict verdict, const std::string& reason) {
    entry.result->verdict = verdict;
    entry.result->message = reason.empty() ? "it could not be built" : reason;
  };
  const Submission& submission = *entry.submission;
  entry.result->unreadable = submission.unreadable;
  if (submission.unrunnable) return refuse(*submission.unrunnable, submission.reason);
  try {
    Build built = build_submission(problem, submission.source, host.toolchains, worker);
    entry.result->language = built.program.language;
    if (built.status == Build::Status::kReady) {
      entry.program = std::move(built.program);
    } else {
      entry.result->lacks_toolchain = built.status == Build::Status::kNoToolchain;
      entry.result->unreadable = built.status == Build::Status::kUnreadable;
      refuse(built.status == Build::Status::kRejected ? Verdict::kCE : Verdict::kJE, built.message);
    }
  } catch (const std::runtime_error& error) {
    refuse(Verdict::kJE, error.what());
  }
}

std::vector<Digest> test_keys_of(const Suite& suite, const Examiner& examiner) {
  std::vector<Digest> keys;
  keys.reserve(suite.tests.size());
  for (const Test& test : suite.tests) keys.push_back(examiner.key(test).substr(0, 32));
  return keys;
}

Digest series_key(const Program& program, const Limits& limits, const std::string& setting) {
  return hash_fields({key_of({.program = &program, .limits = limits}), setting});
}

// Reports show the start of an input beside a failure.
void add_input_heads(const Suite& suite, Results& results) {
  for (std::size_t test = 0; test < results.tests.size(); ++test) {
    for (const SubmissionResult& submission : results.submissions) {
      const Verdict verdict = submission.tests[test].verdict;
      if (verdict == Verdict::kAC || verdict == Verdict::kSkip) continue;
      results.tests[test].input_head = read_file(suite.tests[test].input, kInputHeadSize);
      break;
    }
  }
}

}  // namespace

std::vector<Results> grade(const std::vector<GradeJob>& jobs, const GradeOptions& options,
                           Host& host) {
  const std::string_view sandbox = to_string(host.workers.first().sandbox().kind());
  std::vector<Results> runs;
  runs.reserve(jobs.size());
  std::deque<Examiner> examiners;
  std::vector<std::vector<Digest>> test_keys;
  std::vector<Entry> entries;
  for (const GradeJob& job : jobs) {
    runs.push_back(empty_results(job, sandbox));
    test_keys.push_back(test_keys_of(*job.suite, examiners.emplace_back(*job.problem, host)));
    for (std::size_t i = 0; i < job.submissions.size(); ++i) {
      entries.push_back({runs.size() - 1, &job.submissions[i], &runs.back().submissions[i]});
    }
  }

  {
    host.toolchains.expect_builds(entries.size());
    Progress progress("compiling", entries.size());
    host.workers.for_each(entries.size(), [&](std::size_t i, Worker& worker) {
      build(*jobs[entries[i].job].problem, entries[i], host, worker);
      progress.advance();
    });
  }

  // A program that was handed in twice runs once.
  std::string setting = setting_of(host);
  if (options.repeat > 0) setting += fmt::format(" repeat {}", options.repeat);
  std::vector<Series> all;
  std::map<std::pair<std::size_t, Digest>, const SubmissionResult*> originals;
  std::vector<std::pair<SubmissionResult*, const SubmissionResult*>> copies;
  for (Entry& entry : entries) {
    if (!entry.program) continue;
    const Limits limits = entry.result->limits = entry.program->effective(entry.result->limits);
    const Digest key = series_key(*entry.program, limits, setting);
    const auto [original, is_first] = originals.emplace(std::pair(entry.job, key), entry.result);
    if (is_first) {
      all.push_back({&examiners[entry.job], jobs[entry.job].suite, &test_keys[entry.job],
                     std::move(*entry.program), limits, key, &entry.result->tests});
    } else {
      copies.emplace_back(entry.result, original->second);
    }
  }
  run_series(all, options, host);
  for (const auto& [copy, original] : copies) copy->tests = original->tests;

  for (std::size_t job = 0; job < jobs.size(); ++job) {
    diagnose(jobs[job], runs[job]);
    score(*jobs[job].problem, *jobs[job].suite, runs[job], host);
    add_input_heads(*jobs[job].suite, runs[job]);
    warn_of_consensus(runs[job]);
  }
  return runs;
}

std::vector<Test> stored_failures(const Problem& problem, const Suite& suite,
                                  const Examiner& examiner, const Program& program, Host& host) {
  if (suite.tests.empty() || !host.cache.reuse()) return {};
  const Digest key = series_key(program, program.effective(problem.limits), setting_of(host));
  const std::vector<Digest> test_keys = test_keys_of(suite, examiner);
  const auto stored = ResultStore(host.cache).load(key, test_keys);
  std::vector<Test> failed;
  for (std::size_t i = 0; i < test_keys.size(); ++i) {
    const auto found = stored.find(test_keys[i]);
    if (found != stored.end() && found->second.outcome.verdict != Verdict::kAC) {
      failed.push_back(suite.tests[i]);
    }
  }
  return failed;
}

std::vector<Submission> known_submissions(const Problem& problem) {
  std::vector<Submission> submissions;
  submissions.reserve(problem.submissions.size());
  for (const KnownSubmission& known : problem.submissions)
    submissions.push_back({known.name, known.source});
  return submissions;
}

ExitStatus exit_status(const std::vector<Results>& runs) {
  ExitStatus status = ExitStatus::kOk;
  for (const Results& results : runs) {
    for (const SubmissionResult& submission : results.submissions) {
      if (submission.verdict == Verdict::kJE) {
        // One that was run met a faulty problem; one that was not, a fault of this machine.
        const bool bad_input = submission.message.empty() || submission.unreadable;
        status = std::max(status, bad_input ? ExitStatus::kBadInput : ExitStatus::kFailure);
      } else if (submission.verdict != Verdict::kAC && submission.verdict != Verdict::kSkip) {
        status = std::max(status, ExitStatus::kFinding);
      }
    }
  }
  return status;
}

}  // namespace gauntlet::judge
