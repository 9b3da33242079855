#pragma once

#include <deque>

#include "core/dataset/problem_rows.h"
#include "core/dataset/rows.h"

namespace gauntlet {

// One program of a row, which may hold a list of them.
struct RowProgram {
  std::size_t line = 0;
  std::optional<std::size_t> index;  // in the row's list, from 0
  RowId id{.json = "null"};
  std::string code;
  std::string language;        // empty if the row states none
  bool is_completion = false;  // it continues the problem's prompt
  std::string fault;           // why it cannot be graded

  // What is run. `usual` is the language where neither the row nor a fence states one.
  ProgramText text_for(const RowProblem& problem, const std::string& usual) const;
};

class ProgramRows {
 public:
  // See RowReader.
  explicit ProgramRows(const fs::path& file, std::function<void()> idle = {});

  std::optional<RowProgram> next();

 private:
  RowReader reader_;
  std::deque<RowProgram> waiting_;
};

}  // namespace gauntlet
