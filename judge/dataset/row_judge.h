#pragma once

#include <functional>
#include <shared_mutex>

#include "core/dataset/program_rows.h"
#include "judge/dataset/row_result.h"
#include "judge/dataset/shelf.h"
#include "judge/grade/result_store.h"

namespace gauntlet::judge {

struct RowOptions {
  Overrides overrides;
  std::string language = "python";  // of programs that state none
  bool fail_fast = false;
};

// Grades one program after another. Any worker's thread may call it.
class RowJudge {
 public:
  RowJudge(const ProblemRows& rows, const RowOptions& options, Host& host);

  // Fills in `result`, which names its problem already.
  void grade(const RowProgram& program, bool with_reference, RowResult& result, Worker& worker);

 private:
  // Takes a test's result, which is not `settled` if it is a failure among other tests.
  using Keep = std::function<void(std::size_t, const StoredResult&)>;

  void try_together(const ReadyProblem& ready, const Program& program, const Limits& limits,
                    const Keep& keep, Worker& worker);
  void run_tests(const ReadyProblem& ready, const ProgramText& text, bool fail_fast,
                 RowResult& result, Worker& worker);
  Outcome run_fairly(const ReadyProblem& ready, const Program& program, const Test& test,
                     const Limits& limits, Worker& worker);
  // Leave to work beside others. One that waits to run alone lets no more of these start.
  std::shared_lock<std::shared_mutex> beside_others();

  const RowOptions& options_;
  const std::string setting_;
  TextBuilder builder_;
  ProblemShelf shelf_;
  ResultStore store_;
  std::mutex turnstile_;
  std::shared_mutex machine_;
};

}  // namespace gauntlet::judge
