#include "gen/sets/pools.h"

#include <utility>

namespace gauntlet::gen {

void Pools::apply(const Change& change, bool backwards) {
  Multiset& set = pools_[change.pool];
  if (set.clearings != change.clearings) return;
  Entry& entry = set.entries[change.key];
  if (change.adds != backwards) {
    if (entry.copies++ > 0) return;
    entry.place = set.members.size();
    set.members.push_back(change.key);
  } else if (--entry.copies == 0) {
    set.entries[set.members.back()].place = entry.place;
    set.members[entry.place].swap(set.members.back());
    set.members.pop_back();
    set.entries.erase(change.key);
  }
}

void Pools::change(std::size_t pool, std::string key, bool adds) {
  Change change{pool, std::move(key), adds, pools_[pool].clearings};
  apply(change, false);
  if (!marks_.empty()) changes_.push_back(std::move(change));
}

void Pools::clear(std::size_t pool) { pools_[pool] = {.clearings = pools_[pool].clearings + 1}; }

void Pools::go_back() {
  for (std::size_t i = changes_.size(); i-- > marks_.back();) apply(changes_[i], true);
}

void Pools::restore() {
  go_back();
  changes_.resize(marks_.back());
  marks_.pop_back();
}

void Pools::release() {
  marks_.pop_back();
  if (marks_.empty()) changes_.clear();
}

void Pools::swap_with_saved() {
  if (!std::exchange(is_back_, !is_back_)) return go_back();
  for (std::size_t i = marks_.back(); i < changes_.size(); ++i) apply(changes_[i], false);
}

}  // namespace gauntlet::gen
