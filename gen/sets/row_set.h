#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "gen/sets/int_set.h"

namespace gauntlet::gen {

// The keys of a repeat's rows so far.
class RowSet {
 public:
  // False if the key was there.
  bool insert(const std::vector<Int>& key);
  bool contains(const std::vector<Int>& key) const;

 private:
  IntSet short_keys_{at_least(0), 0};
  std::unordered_set<std::string> long_keys_;
};

}  // namespace gauntlet::gen
