#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "judge/hunt/caveat.h"
#include "judge/hunt/guesswork.h"
#include "judge/hunt/hunt.h"
#include "judge/hunt/minimize.h"

namespace gauntlet::judge {

// hunt() for one program.
using HuntOnce =
    std::function<Hunt(const Arena&, const Budget&, std::uint64_t seed, const FailureFilter&)>;

// A failure on an input that may not be valid.
struct GuessedCounterexample {
  Counterexample found;
  Caveat caveat;
};

// A hunt for one program's fault where the description is only inferred.
class SampleHunt {
 public:
  // `expects_wide_answers` if the program or the reference is written for 64-bit integers.
  SampleHunt(Guesswork guesswork, const Program& program, bool expects_wide_answers,
             std::uint64_t seed, Workers& workers)
      : guesswork_(std::move(guesswork)),
        program_(program),
        expects_wide_answers_(expects_wide_answers),
        seed_(seed),
        workers_(workers) {}

  // Reads any input that fits the layout.
  const Arena& widest() const { return guesswork_.widest(); }

  // Several hunts, summed up as one.
  Hunt search(const Budget& budget, const HuntOnce& hunt_once);

  // As minimize(), but the result lacks as few of the samples' regularities as can be. An input
  // that is `supplied` is valid whatever it lacks.
  GuessedCounterexample settle(Attempt failure, bool supplied, Duration patience);

 private:
  enum class Stage { kClosest, kPlain, kModest, kWidest };
  static constexpr std::array kStages{Stage::kClosest, Stage::kPlain, Stage::kModest,
                                      Stage::kWidest};
  struct Spent {
    std::uint64_t runs = 0;
    Duration time{};
  };

  gen::Claims claims_of(Stage stage) const;
  Budget rest_of(double share, const Spent& spent, const Budget& most) const;
  bool has_validator() const { return !widest().problem().validators.empty(); }
  // Adds to `total_`. Its failure replaces an earlier one.
  void hunt_in(Stage stage, double share, const Budget& most, const HuntOnce& hunt_once);
  bool learn(const Hunt& done, const gen::Claims& kept);
  bool is_expected_overflow(const Attempt& failure) const;
  Grounds grounds_of(const Attempt& failure, const gen::Claims& kept) const;
  void take_turns(const HuntOnce& hunt_once);
  void look_closer(Stage stage, const HuntOnce& hunt_once);
  void hunt_past_doubt(const HuntOnce& hunt_once);
  // Whether the program or the reference seems to say that the input is none of the problem's.
  bool is_refusal(const Attempt& failure) const;
  FailureFilter which_count() const;

  gen::Claims kept_by(const Attempt& failure, const gen::Claims& known) const;
  Counterexample shrink(Attempt failure, const gen::Claims& kept, Duration patience) const;
  std::optional<Attempt> tame(const Attempt& failure, gen::Claims& kept) const;
  std::optional<std::string> doubt_layout(const Attempt& failure, bool lacks_any) const;

  Guesswork guesswork_;
  const Program& program_;
  const bool expects_wide_answers_;
  const std::uint64_t seed_;
  Workers& workers_;

  Budget budget_;
  Clock::time_point start_;
  Hunt total_;
  std::uint64_t hunts_ = 0;
  std::array<Spent, kStages.size()> spent_;
  bool past_refusals_ = false;    // whether a refusal no longer counts
  bool too_slow_anyway_ = false;  // the reference, even with every regularity
  std::set<gen::Claims> exhausted_;
  gen::Claims found_with_;
  // Where the reference failed for no known reason, so that the description allows too much.
  std::map<gen::Claims, std::string> unexplained_;
};

}  // namespace gauntlet::judge
