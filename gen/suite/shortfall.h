#pragma once

#include <string>
#include <vector>

#include "gen/suite/drafting.h"

namespace gauntlet::gen {

// What became of one group's plans, so that none is dropped or shrunk in silence.
class Shortfall {
 public:
  void add(const std::string& name, const Draft& draft);
  std::vector<std::string> gaps() const;

 private:
  std::vector<std::string> dropped_;
  std::vector<std::string> replaced_;
  std::size_t kept_ = 0;
  std::size_t redraws_ = 0;  // of those kept
};

}  // namespace gauntlet::gen
