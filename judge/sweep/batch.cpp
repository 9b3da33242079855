// The first repeat may come from stored results; the others never do. Then each cell's Stopwatch
// asks for single runs, a round at a time, until it knows the slowest test.
#include "judge/sweep/batch.h"

#include <deque>
#include <thread>

#include "core/base/terminal.h"
#include "core/check/examiner.h"
#include "core/host/host.h"
#include "core/run/building.h"
#include "gen/suite/build.h"
#include "judge/grade/grade.h"
#include "judge/grade/time_limit.h"
#include "judge/sweep/trial.h"

namespace gauntlet::judge::sweeps {
namespace {

// Noise comes in bursts, so the runs that confirm a slowdown are spread out.
constexpr std::chrono::milliseconds kPauseBeforeConfirming{300};

// A variant, ready to judge on.
struct Stage {
  Problem problem;
  const Suite* suite = nullptr;  // null if it could not be built
  std::optional<Examiner> examiner;
  std::deque<Trial> trials;
  Results run;
};

class Batch {
 public:
  Batch(const SweepPlan& plan, const Judging& judging, SweepResults& results, Host& host)
      : plan_(plan), judging_(judging), results_(results), host_(host) {}

  void add(CellResult& result) {
    const SweepCell& cell = plan_.cells[result.position];
    const auto [entry, is_new] = stages_.try_emplace(cell.variant);
    Stage& stage = entry->second;
    if (is_new) prepare(plan_.variants[cell.variant], stage);
    if (stage.suite == nullptr) return;
    std::optional<Duration> alarm;
    if (result.before && result.before->cpu && results_.is_comparable(result)) {
      alarm = slowdown_threshold(*result.before->cpu, results_.slowdown);
    }
    stage.trials.emplace_back(cell, stage.problem, *stage.suite, result, alarm);
  }

  void judge() {
    for (std::size_t repeat = 0; repeat < judging_.repeats; ++repeat) {
      for (const bool fail_fast : {false, true}) grade_all({fail_fast, repeat});
    }
    take_times();
    for (auto& [variant, stage] : stages_) {
      for (Trial& trial : stage.trials) {
        if (lacks_language(trial)) trial.skip();
        trial.finish(stage.run);
      }
      if (stage.suite != nullptr) results_.runs.push_back(std::move(stage.run));
    }
  }

 private:
  void prepare(const Variant& variant, Stage& stage) {
    SuiteResult& result = results_.suites[variant.suite];
    if (!result.error.empty()) return;
    try {
      stage.problem = plan_.problem_of(variant);
      if (!suites_.contains(variant.suite)) {
        suites_[variant.suite] = gen::build_suite(
            stage.problem, {.seed = variant.seed, .variant = "sweep " + variant.suite}, host_);
      }
      const Suite& suite = suites_[variant.suite];
      result.now = record_of(stage.problem, suite);
      settle_time_limit(stage.problem, suite, host_);
      stage.examiner.emplace(stage.problem, host_);
      stage.suite = &suite;
    } catch (const UserError& error) {
      result.error = error.what();
    }
  }

  void grade_all(const GradeOptions& options) {
    std::vector<GradeJob> jobs;
    std::vector<std::pair<Stage*, std::vector<Trial*>>> graded;
    for (auto& [variant, stage] : stages_) {
      GradeJob job{&stage.problem, stage.suite};
      std::vector<Trial*> trials;
      for (Trial& trial : stage.trials) {
        if (trial.stops_early(judging_.fail_fast) != options.fail_fast) continue;
        if (options.repeat > 0 && !trial.was_run()) continue;
        job.submissions.push_back(trial.cell.submission);
        trials.push_back(&trial);
      }
      if (trials.empty()) continue;
      jobs.push_back(std::move(job));
      graded.emplace_back(&stage, std::move(trials));
    }
    if (jobs.empty()) return;
    std::vector<Results> runs = grade(jobs, options, host_);
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      const auto& [stage, trials] = graded[job];
      std::vector<SubmissionResult> rows = std::exchange(runs[job].submissions, {});
      for (std::size_t i = 0; i < trials.size(); ++i) trials[i]->add_repeat(std::move(rows[i]));
      if (stage->run.problem.empty()) stage->run = std::move(runs[job]);
      // The same program in several builds is no consensus.
      stage->run.warnings.clear();
      for (TestInfo& test : stage->run.tests) test.input_head.clear();
    }
  }

  Build build(const Trial& trial, Worker& worker) {
    return build_submission(trial.problem, trial.cell.submission.source, host_.toolchains, worker);
  }

  // A compiler that the sweep names itself must be there.
  bool lacks_language(const Trial& trial) {
    return trial.row().verdict == Verdict::kJE && !trial.was_run() &&
           trial.cell.submission.source.compiler.empty() &&
           build(trial, host_.workers.first()).status == Build::Status::kNoToolchain;
  }

  struct Runner {
    Trial* trial;
    const Examiner* examiner;
    std::optional<Program> program;
  };

  void run_once(Runner& runner, Worker& worker) {
    Trial& trial = *runner.trial;
    const std::size_t test = trial.next_run().value_or(Stopwatch::Run{}).test;
    if (!runner.program) runner.program = build(trial, worker).program;
    trial.add_run(test, runner.examiner->examine(worker, *runner.program, trial.suite.tests[test],
                                                 trial.row().limits));
  }

  void take_times() {
    std::vector<Runner> runners;
    for (auto& [variant, stage] : stages_) {
      for (Trial& trial : stage.trials) runners.push_back({&trial, &*stage.examiner});
    }
    Progress progress("timing", runners.size());
    while (true) {
      progress.advance(
          std::erase_if(runners, [](const Runner& r) { return !r.trial->next_run(); }));
      if (runners.empty()) return;
      std::vector<Runner*> side_by_side;
      for (Runner& runner : runners) {
        const auto run = runner.trial->next_run();
        if (run && !run->confirming) side_by_side.push_back(&runner);
      }
      host_.workers.for_each(side_by_side.size(), [&](std::size_t i, Worker& worker) {
        run_once(*side_by_side[i], worker);
      });
      if (!side_by_side.empty()) continue;
      std::this_thread::sleep_for(kPauseBeforeConfirming);
      for (Runner& runner : runners) {
        throw_if_interrupted();
        run_once(runner, host_.workers.first());
      }
    }
  }

  const SweepPlan& plan_;
  const Judging& judging_;
  SweepResults& results_;
  Host& host_;
  std::map<std::string, Suite> suites_;
  std::map<std::size_t, Stage> stages_;  // by variant
};

}  // namespace

void judge_batch(const SweepPlan& plan, std::span<CellResult> cells, const Judging& judging,
                 SweepResults& results, Host& host) {
  Batch batch(plan, judging, results, host);
  for (CellResult& cell : cells) batch.add(cell);
  batch.judge();
}

}  // namespace gauntlet::judge::sweeps
