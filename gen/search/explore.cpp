// Each combination of probe values has a cell that holds a few inputs. Most candidates are
// mutations of an input from a cell that few runs have hit, because what is rare usually lies next
// to what is rarer still. Cells keep taking in new inputs, so the search drifts rather than wearing
// out one neighbourhood. A batch is made from the cells as they stood before it, and merged in
// index order.

#include "gen/search/explore.h"

#include <algorithm>
#include <bit>
#include <map>

#include "core/base/terminal.h"
#include "gen/search/features.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kKeptPerCell = 3;
constexpr std::size_t kHeldPerCell = 12;
constexpr std::size_t kMostCells = 10'000;
constexpr std::size_t kMostHeldText = std::size_t{16} << 20;
constexpr std::uint64_t kMostInBatch = 512;
constexpr std::uint64_t kWarmUpRuns = 256;

struct Candidate {
  Input input;
  std::vector<solve::Probe> probes;
  std::uint64_t signature = 0;
  Combination combination;  // empty if the input is no use
  bool fresh = false;
};

struct Cell {
  std::uint64_t fresh_hits = 0;
  std::uint64_t hits = 0;
  std::vector<Candidate> held;
};

class Archive {
 public:
  explicit Archive(std::uint64_t seed) : rng_(seed) {}

  bool empty() const { return cells_.empty(); }

  const Input& pick(Rng& rng) const {
    const Cell* rarest = &rng.pick(cells_);
    for (int rival = 0; rival < 2; ++rival) {
      const Cell& other = rng.pick(cells_);
      if (other.hits < rarest->hits) rarest = &other;
    }
    return rng.pick(rarest->held).input;
  }

  // Leaves whatever it does not keep in `candidate`, for a worker to free.
  void add(Candidate& candidate) {
    const bool room = held_text_ < kMostHeldText;
    if (!index_.contains(candidate.combination)) {
      if (!room || cells_.size() == kMostCells) return;
      index_[candidate.combination] = cells_.size();
      cells_.emplace_back();
    }
    Cell& cell = cells_[index_[candidate.combination]];
    ++cell.hits;
    if (candidate.fresh) ++cell.fresh_hits;
    const std::string& text = candidate.input.text();
    const auto is_same = [&](const Candidate& held) { return held.input.text() == text; };
    if (std::ranges::any_of(cell.held, is_same)) return;

    if (room && cell.held.size() < kHeldPerCell) {
      held_text_ += text.size();
      cell.held.push_back(std::move(candidate));
      return;
    }
    const auto alike = std::ranges::find(cell.held, candidate.signature, &Candidate::signature);
    const bool of_a_kind = alike != cell.held.end() && !rng_.one_in(8);
    Candidate& old = of_a_kind ? *alike : cell.held[rng_.below(cell.held.size())];
    if (text.size() > old.input.text().size() && !(room && rng_.one_in(4))) return;
    held_text_ += text.size() - old.input.text().size();
    std::swap(old, candidate);
  }

  std::vector<Discovery> choose(std::size_t count) && {
    std::ranges::stable_sort(
        cells_, {}, [](const Cell& cell) { return std::pair(cell.fresh_hits, cell.hits); });
    std::vector<bool> covered(kFeatureCount);
    std::vector<Discovery> chosen;
    for (std::size_t turn = 0; turn < kKeptPerCell; ++turn) {
      for (Cell& cell : cells_) {
        if (chosen.size() < count && !cell.held.empty()) chosen.push_back(take(cell, covered));
      }
    }
    std::ranges::stable_sort(chosen, {}, &Discovery::combination);
    return chosen;
  }

 private:
  // The input whose other probes add most to the ones taken so far; of those, the shortest.
  static Discovery take(Cell& cell, std::vector<bool>& covered) {
    const auto best = std::ranges::min_element(cell.held, {}, [&](const Candidate& held) {
      const auto is_new = [&](Feature feature) { return !covered[feature]; };
      return std::pair(-std::ranges::count_if(features_of(held.probes), is_new),
                       held.input.text().size());
    });
    for (const Feature feature : features_of(best->probes)) covered[feature] = true;
    Discovery discovery{best->combination, best->input};
    cell.held.erase(best);
    return discovery;
  }

  Rng rng_;
  std::map<Combination, std::size_t> index_;
  std::vector<Cell> cells_;
  std::size_t held_text_ = 0;
};

// Small scales are as likely as large ones, but a space that is small anyway is used in full.
std::uint64_t draw_scale(const InputSpace& space, Rng& rng) {
  const std::uint64_t largest = space.largest_scale();
  const std::uint64_t bits = rng.below(std::min<std::uint64_t>(std::bit_width(largest), 60));
  return std::min(largest, std::uint64_t{8} << bits);
}

Candidate make_candidate(const InputSpace& space, const Archive& archive, bool warm, Rng rng) {
  if (!warm || archive.empty() || rng.one_in(16)) {
    const std::uint64_t scale = draw_scale(space, rng);
    const bool styled = rng.one_in(2);
    return {.input = styled ? space.sample(scale, rng) : space.sample_uniform(scale, rng),
            .fresh = true};
  }
  const Input& parent = archive.pick(rng);
  if (!rng.one_in(16)) return {space.mutate(parent, rng)};
  const Input& other = archive.pick(rng);
  return {space.splice(parent, other, rng)};
}

}  // namespace

std::vector<Discovery> explore(const InputSpace& space, Prober& prober, const SearchEffort& effort,
                               Workers& workers) {
  Archive archive(derive_seed(effort.seed, "archive", 0));
  Progress progress(effort.label, effort.runs);
  const std::uint64_t warm_up = std::min(effort.runs / 4, kWarmUpRuns);
  std::vector<Candidate> batch(std::clamp<std::uint64_t>(effort.runs / 128, 16, kMostInBatch));
  for (std::uint64_t done = 0; done < effort.runs;) {
    batch.resize(std::min<std::uint64_t>(batch.size(), effort.runs - done));
    workers.for_each(batch.size(), [&](std::size_t i, Worker& worker) {
      const Rng rng(derive_seed(effort.seed, "run", done + i));
      Candidate candidate = make_candidate(space, archive, done + i >= warm_up, rng);
      if (auto probes = prober.probes(worker, candidate.input.text())) {
        candidate.combination.reserve(prober.wanted().size());
        for (const Node& name : prober.wanted()) {
          candidate.combination.push_back(value_of(*probes, name.text));
        }
        candidate.signature = signature_of(*probes);
        candidate.probes = std::move(*probes);
      }
      batch[i] = std::move(candidate);
    });
    for (Candidate& candidate : batch) {
      if (!candidate.combination.empty()) archive.add(candidate);
    }
    done += batch.size();
    progress.advance(batch.size());
    if (!archive.empty() && done >= std::min(effort.runs, kRunsToShowProbe)) prober.check_names();
  }
  return std::move(archive).choose(effort.count);
}

}  // namespace gauntlet::gen
