#pragma once

#include <map>
#include <vector>

#include "core/base/error.h"
#include "judge/dataset/row_result.h"

namespace gauntlet::judge {

// The chance that k programs drawn from n, of which c are right, hold a right one.
double pass_at(std::size_t k, std::size_t n, std::size_t c);

// The summary of a data set's results. It keeps a few numbers for each problem, and nothing for a
// program. A JE counts as no sample at all.
class RowTally {
 public:
  // pass@k is given for `ks`; if there are none, for those usual ones that it can be.
  explicit RowTally(std::vector<std::size_t> ks) : ks_(std::move(ks)) {}

  void add(const RowResult& result);

  // `problems` is how many the file has.
  std::string text(std::size_t problems) const;
  std::string json(std::size_t problems) const;
  ExitStatus exit_status() const { return status_; }

 private:
  struct Record {
    std::string id;
    std::size_t judged = 0;
    std::size_t right = 0;
    std::string reference;
  };

  std::size_t judged_problems() const;
  std::size_t fewest_programs() const;
  // Nothing for a k that some problem has too few programs for.
  std::vector<std::pair<std::size_t, std::optional<double>>> pass_rates() const;
  std::vector<std::string> unsolved() const;

  std::vector<std::size_t> ks_;
  std::size_t programs_ = 0;
  std::map<Verdict, std::size_t> verdicts_;
  std::map<std::size_t, Record> problems_;
  std::map<std::string, std::size_t> missing_modules_;
  ExitStatus status_ = ExitStatus::kOk;
};

}  // namespace gauntlet::judge
