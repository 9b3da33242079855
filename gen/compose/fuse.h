#pragma once

#include <mutex>
#include <optional>

#include "gen/search/oracle.h"

namespace gauntlet::gen {

// Bounds the time that the reference takes over one part of a search. The clock never steers that
// part: while the fuse holds, the results are those of any machine, and once it has blown they are
// all to be dropped. Any worker's thread may call it.
class Fuse {
 public:
  // With no allowance it never blows, and a run past `solution_time` is a UserError.
  Fuse(const Oracle& oracle, std::optional<Duration> allowance, Duration solution_time);

  // The runs from now on may bring the work to `done` out of `whole`, and the time to about that
  // share of the allowance. So a reference that is far too slow shows at once.
  void expect(std::uint64_t done, std::uint64_t whole);
  // Unsolved once it has blown.
  Case solve(Worker& worker, Input input);

  bool blown() const;
  Duration usual_run() const;

 private:
  const Oracle& oracle_;
  const std::optional<Duration> allowance_;
  const Duration patience_;
  mutable std::mutex mutex_;
  Duration limit_ = Duration::max();
  Duration spent_{};
  Duration quickest_ = Duration::max();  // by the wall clock
  std::int64_t runs_ = 0;
  bool blown_ = false;
};

}  // namespace gauntlet::gen
