#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "gen/edit/space.h"
#include "gen/search/features.h"
#include "gen/search/oracle.h"

namespace gauntlet::gen {

// One thing that a run showed. Of the inputs that show a feature, only those of the highest merit
// are held: so one feature with a merit is a climb, and one for each branch of a program, with how
// often it ran, climbs on them all at once.
struct Signal {
  Feature feature = 0;
  std::int64_t merit = 0;
};

struct Candidate;
struct Motif;
using Found = std::shared_ptr<const Candidate>;

// An input, where it came from, and what it showed.
struct Candidate {
  Case tried;
  Scope scope;
  std::optional<std::uint64_t> manner;    // if it was drawn fresh in styles
  std::weak_ptr<const Candidate> parent;  // if it is an edit
  bool fresh = false;
  std::vector<Signal> signals;  // with none, it is not held
  std::uint64_t signature = 0;  // where one feature holds several inputs, they differ in this
  std::shared_ptr<const Motif> motif;  // if it was drawn from one
  std::size_t index = 0;               // in its batch

  const Input& input() const { return tried.input; }
};

// What a Pool holds on to.
struct Keeping {
  std::size_t per_feature = 1;
  int rivals = 3;  // a parent comes from the rarest of so many features
  std::size_t most_features = 1 << 18;
  std::size_t longest_input = SIZE_MAX;
  std::size_t most_bytes = SIZE_MAX;  // counting an input once for each feature that holds it
};

// For each feature that a search has met, a few inputs that show it. What is rare usually lies next
// to what is rarer still, so parents come from the features that few runs have shown. New inputs
// keep replacing old ones, so that the search drifts rather than wearing out one neighbourhood.
class Pool {
 public:
  struct Niche {
    Feature feature = 0;
    std::int64_t merit = INT64_MIN;
    std::uint64_t hits = 0;
    std::uint64_t fresh_hits = 0;
    std::vector<Found> held;  // never empty
  };

  Pool(Keeping keeping, std::uint64_t seed) : keeping_(keeping), rng_(seed) {}

  void add(const Found& found);

  bool empty() const { return niches_.empty(); }
  // In the order in which they were met.
  const std::vector<Niche>& niches() const { return niches_; }
  const Niche* find(Feature feature) const;
  // An input with a feature that has seldom been seen. Any thread may call it.
  const Found& pick(Rng& rng) const;

 private:
  void hold(Niche& niche, const Found& found);

  Keeping keeping_;
  Rng rng_;
  std::unordered_map<Feature, std::size_t> places_;
  std::vector<Niche> niches_;
  std::size_t bytes_ = 0;
};

}  // namespace gauntlet::gen
