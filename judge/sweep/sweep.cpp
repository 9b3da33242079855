#include "judge/sweep/sweep.h"

#include <set>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/interrupt.h"
#include "core/base/text.h"
#include "core/cli/protect.h"
#include "core/run/building.h"
#include "judge/grade/machine.h"
#include "judge/sweep/batch.h"
#include "judge/sweep/coverage.h"

namespace gauntlet::judge::sweeps {
namespace {

// A variant that is being judged holds about three descriptors, and a process has only so many.
constexpr std::size_t kVariantsInBatch = 64;

Digest digest_of(const std::optional<Baseline>& baseline) {
  return hash_bytes(format_baseline(baseline.value_or(Baseline{})));
}

template <typename Value>
std::optional<Value> entry_in(const std::map<std::string, Value>& map, const std::string& key) {
  const auto found = map.find(key);
  return found == map.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

Sweep::Sweep(SweepFile file, SweepOptions options, Host& host)
    : file_(std::move(file)),
      options_(std::move(options)),
      plan_(plan_sweep(file_, options_.overrides, host)),
      baseline_(file_.baseline.empty() ? std::nullopt : read_baseline(file_.baseline)),
      library_(library_files(file_, plan_)) {
  if (options_.repeats) file_.repeats = *options_.repeats;
  apply_filters_and_find_missing();
}

void Sweep::apply_filters_and_find_missing() {
  std::vector<std::string> names = cell_names({});
  const std::set<std::string> planned(names.begin(), names.end());
  if (options_.seed) {
    reseed(plan_, *options_.seed);
    names = cell_names({});
  }
  if (baseline_) {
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
  for (const Problem& problem : plan_.problems) {
    throw_if_interrupted();
    protect(problem, guard);
  }
  std::set<fs::path> seen;
  for (const SweepCell& cell : plan_.cells) {
    if (seen.insert(cell.submission.source.path).second) protect(cell.submission.source, guard);
  }
}

SweepResults Sweep::blank_results(const Shard& shard) const {
  SweepResults results{.name = file_.name,
                       .file = file_.path.string(),
                       .command = options_.command,
                       .complete = options_.filters.empty(),
                       .is_shard = shard.count > 1,
                       .slowdown = file_.slowdown,
                       .baseline = file_.baseline.string(),
                       .baseline_exists = baseline_.has_value(),
                       .baseline_machine = baseline_ ? baseline_->machine : "",
                       .library = library_};
  for (const fs::path& driver : file_.ignored)
    results.ignored.push_back(printable(driver.string()));
  if (shard.index == 1) results.missing = missing_;
  const std::string machine = machine_kind();
  for (std::size_t i = 0; i < size(); ++i) {
    if (!shard.owns(i, size())) continue;
    const SweepCell& cell = plan_.cells[i];
    const Variant& variant = plan_.variants[cell.variant];
    results.cells.push_back({i, cell.name, variant.suite, variant.name, cell.submission.name,
                             cell.point, machine, cell.program, cell.folder, cell.may_skip});
    if (!baseline_) continue;
    if (cell.stands_for.empty()) {
      results.cells.back().before = entry_in(baseline_->cells, cell.name);
      results.suites[variant.suite].before = entry_in(baseline_->suites, variant.suite);
    } else if (const auto other = entry_in(baseline_->cells, cell.stands_for)) {
      // On other tests, only the verdict should be the same.
      results.cells.back().before = {.verdict = other->verdict};
    }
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
    judge_batch(
        plan_, left.first(taken),
        {file_.repeats, options_.fail_fast, options_.for_baseline && !file_.baseline.empty()},
        results, host);
    left = left.subspan(taken);
  }
  put_in_order(results);
  return results;
}

ShardStamp Sweep::stamp(const Shard& shard, Toolchains& toolchains) const {
  std::vector<std::string> problems;
  for (const Problem& problem : plan_.problems) {
    throw_if_interrupted();
    // A folder may hold anything else too. Its tests are compared where two shards built them.
    if (fs::is_regular_file(problem.origin)) problems.push_back(hash_file(problem.origin));
    problems.insert(problems.end(),
                    {problem.limits.key(), digest_of_programs(problem, toolchains)});
  }
  std::vector<std::string> submissions;
  std::set<std::pair<std::size_t, std::string>> seen;
  std::string rules;
  for (const SweepCell& cell : plan_.cells) {
    throw_if_interrupted();
    rules += fmt::format("{:d}{:d}{}\n", cell.may_skip, cell.expectation.has_value(), cell.folder);
    const std::size_t problem = plan_.variants[cell.variant].problem;
    if (!seen.emplace(problem, cell.submission.name).second) continue;
    submissions.push_back(
        digest_of_submission(plan_.problems[problem], cell.submission.source, toolchains));
  }
  const std::string settings = fmt::format("{} {} {} {} {}", file_.repeats, file_.slowdown,
                                           options_.fail_fast, file_.baseline.empty(), rules);
  return {shard,
          size(),
          file_.name,
          {{"cells", hash_fields(cell_names({}))},
           {"problems", hash_fields(problems)},
           {"submissions", hash_fields(submissions)},
           {"baseline", digest_of(baseline_)},
           {"settings", hash_bytes(settings)}}};
}

void check_same_baseline(const ShardStamp& stamp, const fs::path& baseline) {
  const auto found = stamp.fingerprint.find("baseline");
  if (found != stamp.fingerprint.end() && found->second == digest_of(read_baseline(baseline)))
    return;
  throw UserError(Position{baseline.string()},
                  "the shards were compared with another baseline than this; run them again");
}

OutputFile claim_baseline(const SweepFile& sweep, const std::vector<std::string>& command,
                          WriteGuard& guard) {
  for (const std::string& word : command) {
    const std::string option = word.substr(0, word.find('='));
    if (option != "--seed" && option != "--time" && option != "--memory") continue;
    throw UserError(fmt::format(
        "a baseline describes the sweep file, so --update-baseline cannot go with {}", option));
  }
  if (sweep.baseline.empty()) {
    throw UserError(Position{sweep.path.string()},
                    "--update-baseline needs a file to write; add 'baseline: baseline.json'");
  }
  return guard.claim("--update-baseline", sweep.baseline, Writes::kUpdate);
}

}  // namespace gauntlet::judge::sweeps
