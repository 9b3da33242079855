#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

namespace gauntlet::gen {

// Multisets of values, by their text. Changes can be taken back, as a row is that was only tried.
class Pools {
 public:
  explicit Pools(std::size_t count) : pools_(count) {}

  // These count each different value once.
  std::size_t size(std::size_t pool) const { return pools_[pool].members.size(); }
  const std::string& member(std::size_t pool, std::size_t place) const {
    return pools_[pool].members[place];
  }
  bool holds(std::size_t pool, const std::string& key) const {
    return pools_[pool].entries.contains(key);
  }

  // Puts a copy in, or takes one out that is there.
  void change(std::size_t pool, std::string key, bool adds);
  // This is not taken back.
  void clear(std::size_t pool);

  // Each save() needs one restore() or release().
  void save() { marks_.push_back(changes_.size()); }
  void restore();
  void release();
  // Goes back to the last save(); the next call comes forward again.
  void swap_with_saved();

 private:
  struct Entry {
    std::size_t copies = 0;
    std::size_t place = 0;
  };
  struct Multiset {
    std::vector<std::string> members;
    std::unordered_map<std::string, Entry> entries;
    std::uint64_t clearings = 0;
  };
  struct Change {
    std::size_t pool;
    std::string key;
    bool adds;
    std::uint64_t clearings;
  };

  void apply(const Change& change, bool backwards);
  void go_back();

  std::vector<Multiset> pools_;
  std::vector<Change> changes_;
  std::vector<std::size_t> marks_;
  bool is_back_ = false;
};

}  // namespace gauntlet::gen
