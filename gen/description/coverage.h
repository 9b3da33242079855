#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "gen/description/description.h"

namespace gauntlet::gen {

struct Reach;

// Which bounds a set of inputs has reached. Pass it to validate() of the description that it was
// made from, or of any within() that one, from any thread. Invalid inputs do not count.
class Coverage {
 public:
  explicit Coverage(Description description);
  ~Coverage();

  // One line for each feasible bound that no input reached and each branch that none took, in the
  // order written: "n never reaches its upper bound 200000 (the greatest is 1000)".
  std::vector<std::string> unreached() const;
  // How many bounds and branches there are to reach.
  std::size_t total() const;

  void add(const Reach& reach);

 private:
  Description description_;
  std::mutex mutex_;
  std::unique_ptr<Reach> reach_;
};

}  // namespace gauntlet::gen
