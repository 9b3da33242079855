// Every worker does the same: it reads the next program, grades it, and delivers whatever results
// are now in turn. So one that waits for input holds up nobody's result.
#include "judge/dataset/stream.h"

#include <atomic>
#include <condition_variable>

#include <fmt/core.h>

#include "core/host/host.h"

namespace gauntlet::judge {
namespace {

// How far the others may get ahead of a slow program.
constexpr std::size_t kMostWaiting = 50'000;

// Ends a worker's wait for input after another has failed.
struct Abandoned {};

class Pipeline {
 public:
  Pipeline(const ProblemRows& rows, const RowStream& stream, const RowOptions& options, Host& host)
      : rows_(rows),
        stream_(stream),
        programs_(stream.programs,
                  [this] {
                    if (failed_) throw Abandoned{};
                  }),
        met_(rows.size()),
        judge_(rows, options, host) {}

  void work(Worker& worker) {
    try {
      while (std::optional<Item> item = next()) {
        if (item->result.problem) judge_.grade(item->program, item->is_first, item->result, worker);
        finish(std::move(*item));
      }
    } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): the other's failure is reported
    } catch (...) {
      {
        const std::lock_guard lock(writing_);
        failed_ = true;
      }
      room_.notify_all();
      throw;
    }
  }

 private:
  struct Item {
    RowProgram program;
    RowResult result;
    std::size_t position = 0;
    std::size_t turn = 0;
    bool is_first = false;  // of its problem, in the whole file
  };

  Item identify(RowProgram program) {
    Item item{.result = {.id = program.id.json, .line = program.line, .index = program.index},
              .position = read_++};
    try {
      if (!program.fault.empty()) throw UserError(program.fault);
      const std::size_t problem = rows_.find(program.id.name);
      item.result.problem = problem;
      item.is_first = !met_[problem];
      met_[problem] = true;
    } catch (const UserError& error) {
      item.result.message =
          fmt::format("{}:{}: {}", stream_.programs == "-" ? "stdin" : stream_.programs.string(),
                      program.line, error.what());
    }
    item.program = std::move(program);
    return item;
  }

  std::optional<Item> next() {
    {
      std::unique_lock lock(writing_);
      room_.wait(lock, [&] { return failed_ || waiting_.size() < kMostWaiting; });
    }
    const std::lock_guard lock(reading_);
    while (!failed_) {
      throw_if_interrupted();
      std::optional<RowProgram> program = programs_.next();
      if (!program) break;
      Item item = identify(std::move(*program));
      if (!stream_.wanted(item.position)) continue;
      item.turn = turns_++;
      return item;
    }
    return std::nullopt;
  }

  void finish(Item item) {
    const std::lock_guard lock(writing_);
    waiting_.emplace(item.turn, std::pair(std::move(item.result), item.position));
    for (; !waiting_.empty() && waiting_.begin()->first == delivered_; ++delivered_) {
      const auto [result, position] = std::move(waiting_.extract(waiting_.begin()).mapped());
      stream_.deliver(result, position);
    }
    room_.notify_all();
  }

  const ProblemRows& rows_;
  const RowStream& stream_;
  std::atomic<bool> failed_ = false;

  std::mutex reading_;
  ProgramRows programs_;
  std::vector<bool> met_;
  std::size_t read_ = 0;
  std::size_t turns_ = 0;

  RowJudge judge_;

  std::mutex writing_;
  std::condition_variable room_;
  std::map<std::size_t, std::pair<RowResult, std::size_t>> waiting_;
  std::size_t delivered_ = 0;
};

}  // namespace

void grade_stream(const ProblemRows& rows, const RowStream& stream, const RowOptions& options,
                  Host& host) {
  Pipeline pipeline(rows, stream, options, host);
  host.workers.for_each(host.workers.size(),
                        [&](std::size_t, Worker& worker) { pipeline.work(worker); });
}

}  // namespace gauntlet::judge
