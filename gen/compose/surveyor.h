// About half of the candidates are fresh, as variety finds most faults. The others are edits: of an
// input with a rare kind of answer, or with a fact that is rare for its kind. Where an edit changes
// the kind, the two inputs are brought together by halving until they are one step apart, since a
// wrong comparison shows only there.
#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/terminal.h"
#include "gen/compose/fuse.h"
#include "gen/compose/survey.h"
#include "gen/steer/large.h"

namespace gauntlet::gen {

inline constexpr std::array<std::uint64_t, 18> kSmallScales = {1, 2, 2, 3, 3, 4, 4,  4,  5,
                                                               5, 6, 6, 7, 8, 8, 10, 12, 16};
inline constexpr Keeping kSurveying{.per_feature = 3, .rivals = 4, .longest_input = 4 << 10};

// It is copied before each stage, so that the stage can be undone.
class Surveyor {
 public:
  explicit Surveyor(const Means& means)
      : means_(&means),
        engine_(means.space, kSurveying, means.seed, means.workers),
        middle_(static_cast<std::uint64_t>(middle_scale(means.space.steering()))) {}

  // False if the fuse blows. With no fuse, the reference is not asked.
  bool run(Stage stage, std::uint64_t work, Fuse* fuse, Progress& progress);

  Survey result;

 private:
  using Pair = std::pair<Found, Found>;
  const InputSpace& space() const { return means_->space; }
  std::string kind_of(const Found& found) const { return result.kinds.of(found->tried.answer); }

  Scope small_scope(Rng& rng) const;
  Scope middle_scope(Rng& rng) const;
  // The kinds that few fresh inputs have, the rarest first.
  std::vector<std::string> rare_kinds() const;
  // Those of the means that belong to this stage.
  std::vector<Candidate> witnesses() const;
  // At most `most` of them, at random.
  std::vector<Found> try_all(std::vector<Candidate> candidates, std::uint64_t most, Fuse* fuse);
  // Inputs filled with a clue or its neighbour; for a lone number, with every notable one too.
  std::vector<Candidate> notable() const;
  // Where the input is a few numbers, a fault may need one with certain factors. No answer tells
  // which, so all are kept.
  void try_factored(Fuse* fuse);
  // The variables that hold integers which are no sizes.
  std::vector<VarId> integers() const;
  bool is_lone_number() const { return integers().size() == 1 && space().largest_scale() == 1; }
  // Of a lone number, the answer is often the nearest that has some property. Such an answer is its
  // own, and lies at an edge.
  void try_answers(std::uint64_t work, Fuse& fuse);
  // A program that accepts too much fails on some near miss, and there is no telling which.
  void sweep(std::uint64_t work, Fuse& fuse);
  // Where a variable seldom bears on the answer, the inputs in which it does reach deep into the
  // program.
  const Found* deep_parent(Rng& rng) const;
  const Found& rare_parent(Rng& rng) const;
  // Where there are few inputs in all, uniform draws soon bring up the last of them.
  Candidate propose_new(bool breeds, Rng& rng) const;
  Candidate propose(bool breeds, Rng& rng) const;
  // A rare kind of answer is likeliest again in the styles that gave it.
  Candidate propose_middle(Rng& rng) const;
  void observe(Worker& worker, Candidate& candidate, Fuse* fuse) const;
  // Returns the first candidate with that input.
  Found learn(Found found, bool answered, Pair* halved);
  void note_influence(const Found& parent, const Found& child);
  void record(const Found& found, bool answered);
  // For each open pair, the input halfway between its two.
  std::vector<Input> halve();
  // Going by the last repeat: many rows mostly get several lines, where a total would get one.
  bool answers_rows() const;

  const Means* means_;
  Engine engine_;
  std::uint64_t middle_;
  Stage stage_ = Stage::kLight;
  std::map<std::string_view, Found> seen_;  // by the text that it holds
  std::map<std::string, std::vector<Found>> by_kind_;
  std::vector<Pair> waiting_;  // to be halved
  std::vector<Pair> open_;     // being halved; empty if that has led to no test
};

}  // namespace gauntlet::gen
