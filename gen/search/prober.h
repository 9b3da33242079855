#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "gen/search/oracle.h"

namespace gauntlet::gen {

// The Oracle as a searching group asks it: a reference that fails, or never reports a probe that
// the group names, is the user's mistake. Any worker's thread may call it.
class Prober {
 public:
  enum class Answers { kNumbers, kNumbersOrWords };

  // `wanted` are the names of the probes that the group searches on.
  Prober(const Problem& problem, const Group& group, std::vector<Node> wanted, Answers answers,
         Host& host);

  const std::vector<Node>& wanted() const { return wanted_; }

  // Ready or refused. A reference that fails is a UserError.
  Case solve(Worker& worker, Input input);

  // A UserError, with the nearest spelling, if no run so far has reported one of the wanted probes.
  void check_names();

 private:
  void note_names(const Case& solved);

  std::vector<Node> wanted_;
  Answers answers_;
  Duration time_limit_;
  Oracle oracle_;
  std::atomic<bool> all_reported_ = false;
  std::mutex mutex_;
  std::set<std::string> reported_;
};

}  // namespace gauntlet::gen
