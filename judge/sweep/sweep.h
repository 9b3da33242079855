#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/cli/write_guard.h"
#include "core/toolchain/toolchains.h"
#include "judge/shard/shard_file.h"
#include "judge/sweep/baseline.h"
#include "judge/sweep/plan.h"

namespace gauntlet::judge::sweeps {

// What the command line says instead of the sweep file.
struct SweepOptions {
  Overrides overrides;
  std::optional<std::uint64_t> seed;
  std::optional<std::size_t> repeats;
  bool fail_fast = false;
  bool for_baseline = false;  // its results may update the baseline
  std::vector<std::string> filters;
  std::vector<std::string>
      command;  // runs the sweep again, without filters: PROGRAM sweep FILE ...
};

// A sweep that is ready to run, beside its baseline.
class Sweep {
 public:
  // Builds nothing.
  Sweep(SweepFile file, SweepOptions options, Host& host);

  // Of the cells that the filters pick.
  std::size_t size() const { return plan_.cells.size(); }
  std::vector<std::string> cell_names(const Shard& shard) const;

  // Tells the guard what the sweep reads.
  void protect_files(WriteGuard& guard) const;

  SweepResults run(const Shard& shard, Host& host) const;
  ShardStamp stamp(const Shard& shard, Toolchains& toolchains) const;

 private:
  void apply_filters_and_find_missing();
  SweepResults blank_results(const Shard& shard) const;

  SweepFile file_;
  SweepOptions options_;
  SweepPlan plan_;
  std::optional<Baseline> baseline_;
  std::vector<std::string> missing_;
  std::vector<std::string> library_;
};

// The baseline that `sweep` names, for --update-baseline with the results of `command`. A UserError
// if it has none, that cannot be written, or the command changes what the file says.
OutputFile claim_baseline(const SweepFile& sweep, const std::vector<std::string>& command,
                          WriteGuard& guard);

// A UserError if `baseline` is no longer the one that the shard was compared with.
void check_same_baseline(const ShardStamp& stamp, const fs::path& baseline);

}  // namespace gauntlet::judge::sweeps
