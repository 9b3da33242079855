#include "judge/sweep/sweep.h"

#include <set>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/cli/protect.h"
#include "core/run/building.h"
#include "judge/grade/machine.h"
#include "judge/sweep/batch.h"

namespace gauntlet::judge::sweeps {
namespace {

// Each open suite holds a lock, and a process has only so many descriptors.
constexpr std::size_t kVariantsInBatch = 128;

SweepFile with_options(SweepFile file, const SweepOptions& options) {
  if (options.repeats) file.repeats = *options.repeats;
  if (!options.seed) return file;
  file.matrix.seeds = {options.seed};
  for (Inclusion& inclusion : file.inclusions) inclusion.matrix.seeds = {options.seed};
  return file;
}

template <typename Value>
std::optional<Value> entry_in(const std::map<std::string, Value>& map, const std::string& key) {
  const auto found = map.find(key);
  return found == map.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

Sweep::Sweep(SweepFile file, SweepOptions options, Host& host)
    : file_(with_options(std::move(file), options)),
      options_(std::move(options)),
      plan_(plan_sweep(file_, options_.overrides, host)),
      baseline_(file_.baseline.empty() ? std::nullopt : read_baseline(file_.baseline)) {
  apply_filters_and_find_missing();
}

void Sweep::apply_filters_and_find_missing() {
  std::vector<std::string> names = cell_names({});
  const std::set<std::string> planned(names.begin(), names.end());
  if (baseline_ && !options_.seed) {
    for (const auto& [name, record] : baseline_->cells) {
      if (!planned.contains(name)) names.push_back(name);
    }
  }
  const std::vector<bool> picked = apply_filters(options_.filters, names);
  std::vector<SweepCell> all = std::exchange(plan_.cells, {});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!picked[i]) continue;
    if (i < all.size()) {
      plan_.cells.push_back(std::move(all[i]));
    } else {
      missing_.push_back(names[i]);
    }
  }
}

std::vector<std::string> Sweep::cell_names(const Shard& shard) const {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < size(); ++i) {
    if (shard.owns(i, size())) names.push_back(plan_.cells[i].name);
  }
  return names;
}

void Sweep::protect_files(WriteGuard& guard) const {
  guard.reads(file_.baseline);
  for (const Problem& problem : plan_.problems) protect(problem, guard);
  std::set<fs::path> seen;
  for (const SweepCell& cell : plan_.cells) {
    if (seen.insert(cell.submission.source.path).second) protect(cell.submission.source, guard);
  }
}

SweepResults Sweep::blank_results(const Shard& shard) const {
  SweepResults results{.name = file_.name,
                       .file = file_.path.string(),
                       .command = options_.command,
                       .complete = options_.filters.empty() && !options_.seed,
                       .slowdown = file_.slowdown,
                       .baseline = file_.baseline.string(),
                       .baseline_exists = baseline_.has_value(),
                       .baseline_machine = baseline_ ? baseline_->machine : ""};
  if (shard.index == 1) results.missing = missing_;
  const std::string machine = machine_kind();
  for (std::size_t i = 0; i < size(); ++i) {
    if (!shard.owns(i, size())) continue;
    const SweepCell& cell = plan_.cells[i];
    const Variant& variant = plan_.variants[cell.variant];
    results.cells.push_back(
        {i, cell.name, variant.suite, variant.name, cell.submission.name, cell.point, machine});
    if (!baseline_) continue;
    results.cells.back().before = entry_in(baseline_->cells, cell.name);
    results.suites[variant.suite].before = entry_in(baseline_->suites, variant.suite);
  }
  return results;
}

SweepResults Sweep::run(const Shard& shard, Host& host) const {
  SweepResults results = blank_results(shard);
  std::span<CellResult> left = results.cells;
  while (!left.empty()) {
    std::set<std::string> variants;
    std::size_t taken = 0;
    while (taken < left.size() &&
           (variants.size() < kVariantsInBatch || variants.contains(left[taken].run))) {
      variants.insert(left[taken++].run);
    }
    judge_batch(plan_, left.first(taken), {file_.repeats, options_.fail_fast}, results, host);
    left = left.subspan(taken);
  }
  put_in_order(results);
  return results;
}

ShardStamp Sweep::stamp(const Shard& shard, Toolchains& toolchains) const {
  std::vector<std::string> problems;
  for (const Problem& problem : plan_.problems) {
    // A folder may hold anything else too. Its tests are compared where two shards built them.
    if (fs::is_regular_file(problem.origin)) problems.push_back(hash_file(problem.origin));
    problems.insert(problems.end(),
                    {problem.limits.key(), digest_of_programs(problem, toolchains)});
  }
  std::vector<std::string> submissions;
  std::set<std::pair<std::size_t, std::string>> seen;
  for (const SweepCell& cell : plan_.cells) {
    const std::size_t problem = plan_.variants[cell.variant].problem;
    if (!seen.emplace(problem, cell.submission.name).second) continue;
    submissions.push_back(
        digest_of_submission(plan_.problems[problem], cell.submission.source, toolchains));
  }
  const std::string settings = fmt::format("{} {} {} {}", file_.repeats, file_.slowdown,
                                           file_.expectations, options_.fail_fast);
  return {shard,
          size(),
          file_.name,
          {{"cells", hash_fields(cell_names({}))},
           {"problems", hash_fields(problems)},
           {"submissions", hash_fields(submissions)},
           {"baseline", hash_bytes(format_baseline(baseline_.value_or(Baseline{})))},
           {"settings", hash_bytes(settings)}}};
}

OutputFile claim_baseline(const SweepFile& sweep, WriteGuard& guard) {
  if (sweep.baseline.empty()) {
    throw UserError(Position{sweep.path.string()},
                    "--update-baseline needs a file to write; add 'baseline: baseline.json'");
  }
  return guard.claim("--update-baseline", sweep.baseline, Writes::kUpdate);
}

}  // namespace gauntlet::judge::sweeps
