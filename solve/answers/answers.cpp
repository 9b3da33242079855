#include "solve/answers/answers.h"

#include <atomic>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/check/examiner.h"
#include "core/host/host.h"
#include "core/suite/supplied.h"
#include "solve/answers/make_reference.h"

namespace gauntlet::solve {
namespace {

std::map<std::string, const TestSource*> sources_by_name(const Problem& problem) {
  std::map<std::string, const TestSource*> sources;
  for (const Group& group : problem.groups) {
    for (const TestSource& test : group.tests) sources[group.test_name(test.name)] = &test;
  }
  return sources;
}

// The group whose name is the longest prefix of the test's.
std::optional<std::size_t> group_of(const Problem& problem, const std::string& test) {
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    const Group& group = problem.groups[i];
    if (test.starts_with(group.test_name("")) &&
        (!best || group.name.size() > problem.groups[*best].name.size())) {
      best = i;
    }
  }
  return best;
}

Suite recorded(const Problem& problem, const SuiteFolder& folder, bool with_answers) {
  const auto sources = sources_by_name(problem);
  Suite suite{.folder = folder.path(), .seed = folder.manifest().seed};
  for (const TestRecord& record : folder.manifest().tests) {
    const std::optional<std::size_t> group = group_of(problem, record.name);
    if (!group) {
      throw UserError(
          fmt::format("the suite in {} has the test {}, which belongs to no group of "
                      "this problem; run gen first",
                      folder.path().string(), record.name));
    }
    Test test{.name = record.name, .group = *group};
    test.set_input(folder.pin(record.name + ".in", record.input.digest));
    if (with_answers && !record.answer.digest.empty()) {
      test.set_answer(folder.pin(record.name + ".ans", record.answer.digest));
    }
    if (const auto source = sources.find(record.name); source != sources.end()) {
      complete_from(*source->second, test);
    }
    suite.tests.push_back(std::move(test));
  }
  for (const auto& [key, gaps] : folder.manifest().gaps) {
    suite.gaps.insert(suite.gaps.end(), gaps.begin(), gaps.end());
  }
  return suite;
}

// One test's answer on its way into the suite.
struct Task {
  std::optional<SuppliedFile> supplied;
  bool in_place = false;  // someone put the supplied answer into the suite's folder
  bool solves = false;
  FileRecord record;  // has no digest until the answer is ready
  fs::path draft;
  std::string failure;
};

class AnswerWriter {
 public:
  AnswerWriter(const Problem& problem, SuiteFolder& folder, Host& host)
      : problem_(problem),
        folder_(folder),
        host_(host),
        suite_(recorded(problem, folder, false)),
        sources_(sources_by_name(problem)),
        tasks_(suite_.tests.size()) {}

  std::size_t run() {
    std::vector<Digest> present(tasks_.size());
    host_.workers.for_each(tasks_.size(), [&](std::size_t i, Worker&) { present[i] = inspect(i); });
    std::vector<std::size_t> stale;
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      Task& task = tasks_[i];
      if (!task.solves && !task.supplied) continue;
      task.record.key = key_of(i);
      const FileRecord& old = folder_.manifest().tests[i].answer;
      if (host_.cache.reuse() && old.key == task.record.key && old.digest == present[i]) {
        task.record = old;
      } else {
        stale.push_back(i);
      }
    }

    try {
      Progress progress("solving", stale.size());
      host_.workers.for_each(stale.size(), [&](std::size_t i, Worker& worker) {
        if (!too_slow_) work_out(stale[i], worker);
        progress.advance();
      });
    } catch (const Interrupted&) {
      commit();
      throw;
    }
    commit();
    report_failures();
    return stale.size();
  }

 private:
  // Finds out where test `i` gets its answer, and returns the digest of the answer file as it is.
  Digest inspect(std::size_t i) {
    Test& test = suite_.tests[i];
    Task& task = tasks_[i];
    Digest present = folder_.digest_of(test.name + ".ans");
    const auto source = sources_.find(test.name);
    if (source != sources_.end() && !source->second->answer.empty()) {
      task.supplied.emplace(source->second->answer, test.settings);
      task.in_place = !present.empty() && fs::equivalent(task.supplied->path(), answer_path(test));
    } else if (!present.empty() && !folder_.owns(test.name + ".ans", present)) {
      task.supplied.emplace(answer_path(test), test.settings);
      task.in_place = true;
    }
    task.solves = problem_.checker.needs_answer() &&
                  (!task.supplied || (problem_.checks_supplied && problem_.solution));
    return present;
  }

  fs::path answer_path(const Test& test) const { return folder_.path() / (test.name + ".ans"); }

  // Also builds the reference and the checker, when the first test needs them.
  Digest key_of(std::size_t i) {
    const Task& task = tasks_[i];
    const Test& test = suite_.tests[i];
    if (task.solves && !reference_) reference_ = make_reference(problem_, host_);
    std::vector<std::string> fields = {test.input_digest, task.solves ? reference_->key(test) : "",
                                       task.supplied ? task.supplied->key() : ""};
    if (task.solves && task.supplied) {
      if (!examiner_) examiner_.emplace(problem_, host_);
      fields.push_back(examiner_->key(with_answer(i, task.supplied->pin())));
    }
    return hash_fields(fields);
  }

  // Test `i` as it will be judged.
  Test with_answer(std::size_t i, Pin answer) const {
    const Test& old = suite_.tests[i];
    Test test{.name = old.name};
    test.set_input(folder_.pin(old.name + ".in", old.input_digest));
    test.set_answer(std::move(answer));
    if (const auto source = sources_.find(test.name); source != sources_.end()) {
      complete_from(*source->second, test);
    }
    return test;
  }

  Answer solved(const Test& test, Worker& worker) const {
    return while_pinned(test.pins, [&] {
      return reference_->answer(worker, read_file(test.input), test.settings,
                                problem_.solution_time);
    });
  }

  void work_out(std::size_t i, Worker& worker) {
    Task& task = tasks_[i];
    const fs::path draft = task.in_place ? fs::path() : folder_.new_draft();
    Digest digest;
    if (!task.supplied) {
      const Answer answer = solved(suite_.tests[i], worker);
      task.failure = failure_in(answer, suite_.tests[i]);
      write_all(open_for_writing(draft), answer.text, answer_path(suite_.tests[i]));
      digest = hash_bytes(answer.text);
    } else {
      digest = task.in_place ? task.supplied->pin().digest : task.supplied->copy_to(draft);
      if (task.solves) {
        const Test test = with_answer(
            i, task.in_place ? task.supplied->pin() : Pin{draft, mark_of(draft), digest});
        task.failure = disagreement(test, task.supplied->path(), worker);
        if (!task.failure.empty() && test.as_supplied && !too_slow_ &&
            disagreement(*test.as_supplied, task.supplied->path(), worker).empty()) {
          task.failure.clear();
        }
      }
    }
    if (!task.failure.empty()) return;
    task.draft = draft;
    task.record.digest = digest;
    task.record.ours = !task.in_place;
  }

  std::string failure_in(const Answer& answer, const Test& test) {
    if (answer.status == Answer::Status::kSolved) return "";
    const bool slow = answer.status == Answer::Status::kTooSlow;
    if (slow) too_slow_ = true;
    return fmt::format("the solution failed on test {} ({}): {}{}", test.name, test.input.string(),
                       answer.text, slow ? "\n'solution_time' sets the solution's own limit" : "");
  }

  std::string disagreement(const Test& test, const fs::path& supplied, Worker& worker) {
    const Answer answer = solved(test, worker);
    if (answer.status != Answer::Status::kSolved) return failure_in(answer, test);
    MemoryFile file;
    file.assign(answer.text);
    const Outcome outcome = examiner_ ? examiner_->check(worker, test, file.path()) : Outcome{};
    if (outcome.verdict == Verdict::kAC) return "";
    return fmt::format("{} on test {} ({}): {}",
                       outcome.verdict == Verdict::kJE
                           ? "the checker failed"
                           : "the solution disagrees with the supplied answer",
                       test.name, supplied.string(), outcome.message);
  }

  void commit() {
    Manifest next = folder_.manifest();
    next.outgoing.clear();
    std::map<std::string, fs::path> drafts;
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      const Task& task = tasks_[i];
      next.tests[i].answer = task.record.digest.empty() ? FileRecord{} : task.record;
      if (!task.draft.empty()) drafts[next.tests[i].name + ".ans"] = task.draft;
    }
    folder_.commit(std::move(next), drafts);
  }

  void report_failures() const {
    constexpr std::size_t kMostNamed = 8;
    std::string first;
    std::vector<std::string> others;
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      if (tasks_[i].failure.empty()) continue;
      if (first.empty()) {
        first = tasks_[i].failure;
      } else if (others.size() <= kMostNamed) {
        others.push_back(others.size() < kMostNamed ? suite_.tests[i].name : "...");
      }
    }
    if (first.empty()) return;
    throw UserError(others.empty() ? first : first + "\nalso on " + join(others, ", "));
  }

  const Problem& problem_;
  SuiteFolder& folder_;
  Host& host_;
  Suite suite_;
  const std::map<std::string, const TestSource*> sources_;
  std::vector<Task> tasks_;
  std::unique_ptr<Reference> reference_;
  std::optional<Examiner> examiner_;
  std::atomic<bool> too_slow_ = false;  // One timeout is enough: each costs a generous limit.
};

}  // namespace

Suite recorded_suite(const Problem& problem, const SuiteFolder& folder) {
  return recorded(problem, folder, true);
}

std::size_t write_answers(const Problem& problem, SuiteFolder& folder, Host& host) {
  return AnswerWriter(problem, folder, host).run();
}

}  // namespace gauntlet::solve
