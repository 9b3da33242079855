// Every repeat has stored results of its own, so a cell that has not changed is not run. Then each
// cell's stopwatches ask for single runs, a round at a time, until they know its slowest tests.
#include "judge/sweep/batch.h"

#include <algorithm>
#include <deque>
#include <set>
#include <thread>

#include "core/base/terminal.h"
#include "core/check/examiner.h"
#include "core/host/host.h"
#include "core/run/building.h"
#include "gen/suite/build.h"
#include "judge/grade/grade.h"
#include "judge/grade/time_limit.h"
#include "judge/sweep/coverage.h"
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

  // A suite builds its programs one after another, so here all workers do that beforehand.
  void build_ahead(std::span<const CellResult> cells) {
    std::set<std::size_t> problems;
    for (const CellResult& cell : cells) {
      problems.insert(plan_.variants[plan_.cells[cell.position].variant].problem);
    }
    std::vector<const Source*> sources;
    for (const std::size_t index : problems) {
      const Problem& problem = plan_.problems[index];
      for (const CheckerProgram& checker : problem.checker.programs)
        sources.push_back(&checker.source);
      for (const Group& group : problem.groups) {
        if (!group.tests.empty() && group.tests[0].generator)
          sources.push_back(&group.tests[0].generator->source);
      }
    }
    host_.workers.for_each(sources.size(), [&](std::size_t i, Worker& worker) {
      try {
        host_.toolchains.build_trusted(*sources[i], "program", worker);
      } catch (const UserError&) {  // NOLINT(bugprone-empty-catch): its suite will tell of it
      }
    });
  }

  void add(CellResult& result) {
    throw_if_interrupted();
    const SweepCell& cell = plan_.cells[result.position];
    const auto [entry, is_new] = stages_.try_emplace(cell.variant);
    Stage& stage = entry->second;
    if (is_new) prepare(plan_.variants[cell.variant], stage);
    if (stage.suite == nullptr) return;
    Trial::Timing timing{.for_baseline = judging_.for_baseline};
    if (results_.is_comparable(result)) timing.slowdown = results_.slowdown;
    stage.trials.emplace_back(cell, stage.problem, *stage.suite, result, timing);
  }

  void judge() {
    for (std::size_t repeat = 0; repeat < judging_.repeats; ++repeat) {
      for (const bool fail_fast : {false, true}) grade_all({fail_fast, repeat});
    }
    take_times();
    for (auto& [variant, stage] : stages_) {
      for (Trial& trial : stage.trials) {
        throw_if_interrupted();
        if (lacks_language(trial)) trial.skip();
        note_reads(trial);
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

  // A compiler that the sweep names itself must be there, and one that is there must work with the
  // sweep's flags.
  bool lacks_language(const Trial& trial) {
    const Source& source = trial.cell.submission.source;
    if (!trial.row().lacks_toolchain || !source.compiler.empty()) return false;
    const std::string& language = trial.cell.language;
    const auto [known, is_new] = installed_.try_emplace(language);
    if (is_new && std::ranges::count(host_.toolchains.languages(), language) > 0)
      known->second = host_.toolchains.survey(language, host_.workers.first()).installed;
    return !known->second;
  }

  void note_reads(Trial& trial) {
    const Source& source = trial.cell.submission.source;
    if (!trial.was_run() ||
        (source.helpers.empty() && trial.problem.submission_defaults.includes.empty())) {
      return;
    }
    trial.set_reads(library_files_read(trial.problem, source,
                                       build(trial, host_.workers.first()).program, folder_));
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
  const fs::path folder_ = fs::canonical(fs::absolute(results_.file).parent_path());
  std::map<std::string, bool> installed_;  // by language
  std::map<std::string, Suite> suites_;
  std::map<std::size_t, Stage> stages_;  // by variant
};

}  // namespace

void judge_batch(const SweepPlan& plan, std::span<CellResult> cells, const Judging& judging,
                 SweepResults& results, Host& host) {
  Batch batch(plan, judging, results, host);
  batch.build_ahead(cells);
  for (CellResult& cell : cells) batch.add(cell);
  batch.judge();
}

}  // namespace gauntlet::judge::sweeps
