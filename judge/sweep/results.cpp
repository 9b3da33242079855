#include "judge/sweep/results.h"

#include <algorithm>

namespace gauntlet::judge::sweeps {

bool SweepResults::is_new_failure(const CellResult& cell) const {
  if (!cell.is_sound() || cell.now.verdict == Verdict::kAC) return false;
  if (!cell.before) return cell.folder.empty();
  return cell.before->verdict != cell.now.verdict ||
         (cell.folder.empty() && score_changed(*cell.before, cell.now, is_comparable(cell)));
}

void put_in_order(SweepResults& results) {
  std::map<std::string, Results> headers;
  std::map<std::pair<std::string, std::string>, SubmissionResult> rows;
  for (Results& run : std::exchange(results.runs, {})) {
    for (SubmissionResult& row : std::exchange(run.submissions, {})) {
      const std::pair key(run.problem, row.name);
      rows[key] = std::move(row);
    }
    Results& header = headers.emplace(run.problem, run).first->second;
    for (std::size_t i = 0; i < std::min(run.tests.size(), header.tests.size()); ++i) {
      if (header.tests[i].input_head.empty()) header.tests[i].input_head = run.tests[i].input_head;
    }
  }
  std::ranges::sort(results.cells, {}, &CellResult::position);
  for (const CellResult& cell : results.cells) {
    auto row = rows.extract({cell.run, cell.submission});
    if (row.empty()) continue;
    if (results.runs.empty() || results.runs.back().problem != cell.run) {
      results.runs.push_back(headers.at(cell.run));
    }
    results.runs.back().submissions.push_back(std::move(row.mapped()));
  }
}

}  // namespace gauntlet::judge::sweeps
