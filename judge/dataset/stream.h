#pragma once

#include <functional>

#include "judge/dataset/row_judge.h"

namespace gauntlet::judge {

struct RowStream {
  fs::path programs;
  // Whether the program at this position, from 0, is to be graded.
  std::function<bool(std::size_t)> wanted;
  // Is given each result and its position in order, as soon as those before it are done.
  std::function<void(const RowResult&, std::size_t)> deliver;
};

// Grades the programs as they are read, each on one worker. Uses Workers::for_each().
void grade_stream(const ProblemRows& rows, const RowStream& stream, const RowOptions& options,
                  Host& host);

}  // namespace gauntlet::judge
