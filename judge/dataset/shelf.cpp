#include "judge/dataset/shelf.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/check/failed_run.h"
#include "core/host/host.h"
#include "core/run/execution.h"

namespace gauntlet::judge {
namespace {

constexpr Bytes kMostShelvedText = mebibytes(64);
constexpr std::size_t kMostShelvedProblems = 256;  // each holds a descriptor

std::size_t text_size_of(const ReadyProblem& ready) {
  if (!ready.fault.empty()) return 0;
  std::size_t size = 0;
  for (const TestSource& test : ready.row.tests()) {
    size += sizeof test + test.input_text->size() + test.answer_text->size();
  }
  return size;
}

}  // namespace

ProblemShelf::ProblemShelf(const ProblemRows& rows, const Overrides& overrides,
                           TextBuilder& builder, Host& host)
    : rows_(rows), overrides_(overrides), builder_(builder), host_(host) {
  // A mistake in them is the command's, not each row's. And no worker may have to build a checker.
  Problem any;
  apply_overrides(overrides, any);
  const Examiner built(any, host);
}

std::shared_ptr<const ReadyProblem> ProblemShelf::get(std::size_t index, Worker& worker) {
  std::unique_lock lock(mutex_);
  const auto found = std::ranges::find(slots_, index, &Slot::index);
  if (found != slots_.end()) {
    slots_.splice(slots_.begin(), slots_, found);
  } else {
    slots_.emplace_front(std::make_shared<Slot>())->index = index;
  }
  const std::shared_ptr<Slot> slot = slots_.front();
  lock.unlock();

  const std::lock_guard loading(slot->loading);
  if (!slot->loaded) {
    try {
      load(index, slot->ready, worker);
    } catch (const UserError& error) {
      slot->ready.fault = error.what();
    }
    slot->loaded = true;
    lock.lock();
    slot->size = text_size_of(slot->ready);
    std::size_t total = 0;
    for (const std::shared_ptr<Slot>& kept : slots_) total += kept->size;
    while (slots_.size() > kMostShelvedProblems ||
           (slots_.size() > 2 && total > kMostShelvedText.count)) {
      total -= slots_.back()->size;
      slots_.pop_back();
    }
  }
  return {slot, &slot->ready};
}

void ProblemShelf::load(std::size_t index, ReadyProblem& ready, Worker& worker) {
  ready.row = load_row(rows_, index, overrides_);
  try {
    write_answers(ready.row, worker);
  } catch (const UserError& error) {
    throw UserError(rows_.position(index), error.what());
  }
  ready.examiner.emplace(ready.row.problem, host_);
  if (!host_.cache.reuse()) return;
  HeldTest held({});
  for (const TestSource& test : ready.row.tests()) {
    const Digest key = ready.examiner->key(held.hold(*test.input_text, *test.answer_text));
    ready.test_keys.push_back(key.substr(0, 32));
  }
}

// They are kept in the cache, as a problem may have to be loaded many times.
void ProblemShelf::write_answers(RowProblem& row, Worker& worker) {
  const Problem& problem = row.problem;
  std::optional<TextBuild> build;
  for (TestSource& source : row.tests()) {
    if (source.answer_text) continue;
    if (!build) build = builder_.build(problem, row.solutions.at(0), worker);
    if (build->status != Build::Status::kReady) {
      throw UserError("its solution cannot be built: " + printable_line(build->message));
    }
    const Program& program = build->program;
    const Limits limits = solution_limits(problem, program, problem.solution_time);
    HeldTest held({});
    const Test& test = held.hold(*source.input_text);
    const Digest key = key_of(request_for(problem, &program, test, limits));
    const fs::path entry = host_.cache.entry("answers", key, [&](const fs::path& folder) {
      const Execution done = execute(problem, program, test, limits, worker.jury_sandbox());
      std::string failure =
          done.run.succeeded() ? done.missing : failure_of(done.run, limits).message;
      const std::string answer = read_file(done.output);
      if (const std::size_t told = ("\n" + answer).find("\n!");
          problem.function && told != std::string::npos) {
        failure = printable_line(trim(answer.substr(told + 1, 1024)));
      }
      if (!failure.empty()) {
        throw UserError(
            fmt::format("its solution gives no answer to test {}: {}", source.name, failure));
      }
      write_file(folder / "answer", answer);
    });
    source.answer_text = read_file(entry / "answer");
  }
}

}  // namespace gauntlet::judge
