#pragma once

#include <string>
#include <vector>

#include "gen/grammar/prose.h"

namespace gauntlet::gen {

// The list of a statement's constraints. `within` says where one holds, such as "in each block",
// and is empty for the whole input.
class Constraints {
 public:
  explicit Constraints(const Grammar& grammar) : grammar_(grammar), prose_(grammar) {}

  void note(const std::string& fact, const std::string& within);
  // A variable's bounds, spelling and pools.
  void note_value(VarId id, const std::string& within);

  const std::vector<std::string>& lines() const { return lines_; }

 private:
  std::string bounds(VarId id) const;
  std::string index_of(const Variable& element) const;

  const Grammar& grammar_;
  Prose prose_;
  std::vector<std::string> lines_;
};

}  // namespace gauntlet::gen
