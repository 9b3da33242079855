#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "core/check/examiner.h"
#include "core/load/text_tests.h"

namespace gauntlet::judge {

// A row that is ready to judge with: every test has its answer.
struct ReadyProblem {
  RowProblem row;
  std::optional<Examiner> examiner;
  std::vector<Digest> test_keys;  // empty where no results are stored
  std::string fault;              // if set, there is nothing else
};

// Keeps the problems that were used last, up to a size. Any worker's thread may call it.
class ProblemShelf {
 public:
  ProblemShelf(const ProblemRows& rows, const Overrides& overrides, TextBuilder& builder,
               Host& host);

  std::shared_ptr<const ReadyProblem> get(std::size_t index, Worker& worker);

 private:
  struct Slot {
    std::size_t index = 0;
    std::size_t size = 0;
    std::mutex loading;
    bool loaded = false;
    ReadyProblem ready;
  };

  void load(std::size_t index, ReadyProblem& ready, Worker& worker);
  void write_answers(RowProblem& row, Worker& worker);

  const ProblemRows& rows_;
  const Overrides& overrides_;
  TextBuilder& builder_;
  Host& host_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Slot>> slots_;  // the latest first
};

}  // namespace gauntlet::judge
