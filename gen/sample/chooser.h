#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "gen/analysis/analysis.h"
#include "gen/grammar/record.h"
#include "gen/sample/share.h"
#include "gen/sample/value_set.h"
#include "gen/sample/variety.h"
#include "gen/tree/sink.h"
#include "gen/tree/value.h"

namespace gauntlet::gen {

class IntSet;

// What stands in for a value that an edited tree lacks.
enum class Fill { kRandom, kSimplest };

// How hard the current attempt at a row tries.
struct Effort {
  // At this strain a row no longer follows picks, shapes and fair shares, and at the next no longer
  // keeps to the preferred sizes.
  static constexpr int kDropsStyle = 3;
  static constexpr int kDropsScale = 10;

  bool look_ahead = false;  // whether each choice must leave the rest of its block feasible
  int strain = 0;           // failed attempts so far, here or further out
};

// How an attempt treats guides. Values that are drawn freely may leave the later rows no room, as
// the first few of a rising array do. Then the next attempts keep to one end of what is feasible:
// within an even share of the rest, within a share of that share, or at the very end.
enum class Guidance { kOff, kFree, kLow, kHigh, kLower, kHigher, kLowest, kHighest };
inline constexpr std::array kGuidances = {Guidance::kFree,    Guidance::kLow,    Guidance::kHigh,
                                          Guidance::kLower,   Guidance::kHigher, Guidance::kLowest,
                                          Guidance::kHighest, Guidance::kOff};

// Chooses the values of one input. Each is the feasible value nearest to a target: a hint from an
// edited tree, or a draw in the variable's style. Functions that return false have hit a dead end.
class Chooser {
 public:
  Chooser(const Steering& steering, Rng& rng, Fill fill);

  const Grammar& grammar() const { return grammar_; }
  const Steering& steering() const { return steering_; }
  Record& record() { return record_; }
  Rng& rng() { return rng_; }
  Variety& variety() { return variety_; }
  Fill fill() const { return fill_; }
  Int operator[](VarId id) const { return record_[id]; }

  Pick pick(VarId id) const;
  std::string_view shape(VarId id) const;  // empty for none

  // What its bounds allow now.
  ValueSet allowed(VarId id) const;
  // The same for all of a compound's elements at once.
  ValueSet allowed_elements(VarId id) const;
  // The part of the set that the steering prefers; all of it if there is none.
  ValueSet preferred(VarId id, ValueSet set) const;
  std::optional<Int> draw(VarId id, const ValueSet& set);

  // The step whose values are being chosen.
  struct Place {
    const Block* block = nullptr;
    std::size_t step = 0;
  };
  Place place() const { return {block_, step_}; }
  void stand_at(Place place) {
    block_ = place.block;
    step_ = place.step;
  }

  // Gives a scalar or extent its value.
  bool choose(VarId id, Int hint);
  // Hints for the values of a tuple with a pool rule: the old ones, if they keep it, or a member.
  std::vector<Int> pooled_tuple(VarId last, const Value* old);
  // What a text with a pool rule should be close to: `old`, a member put into `spare`, or nothing.
  const Value* pooled_text(VarId id, const PoolRule& rule, const Value* old, Value& spare);
  // Whether the variable may take the value, which is then set but not yet kept.
  bool accepts(VarId id, Int value);

  // Elements. stream() chooses and keeps them without holding them. The others are for kinds that
  // rearrange in between: resolve() turns hints into values, in `columns` by turns, and keep()
  // checks and records the final ones. With `used`, resolve() makes them distinct.
  bool stream(VarId id, Int count, Sink& sink);
  bool resolve(std::span<const VarId> columns, std::vector<Int>& items, IntSet* used = nullptr);
  bool keep(std::span<const VarId> columns, std::span<const Int> items);
  // Hints in the variable's shape, or all kFresh. More than kMostHeldValues is a UserError.
  std::vector<Int> shaped(VarId id, Int count, const ValueSet& all, bool distinct);
  void check_held(VarId id, Int count) const;

  // The caps that bind the rows counted by one extent.
  struct Shares {
    struct Entry {
      std::size_t cap;
      Interval outer;  // the allowance to go back to
      std::optional<Share> share;
    };
    std::vector<Entry> entries;
  };
  Shares begin_shares(VarId count, Int rows, bool of_elements);
  void allot(const Shares& shares, Int row);
  void end_shares(const Shares& shares);
  // What the variables from `next` on can be, given those before.
  const Box& outlook(VarId next);

  bool dead_end(Obstacle obstacle);
  const Obstacle& obstacle() const { return obstacle_; }

  Effort effort;
  Guidance guidance = Guidance::kFree;
  bool fair = true;  // otherwise capped totals go to the rows that ask first, as a repair needs
  std::uint64_t work = 0;  // roughly, values chosen

 private:
  bool is_styled() const { return effort.strain < Effort::kDropsStyle; }
  bool is_rationed() const;
  std::vector<Int> varied_hints(VarId id, std::size_t count, const ValueSet& set, bool distinct);
  Interval possible(VarId id, Interval range, bool with_shares);
  bool look(VarId id, bool with_shares);
  std::optional<Int> settle(VarId id, Int hint, bool look_ahead);
  std::optional<Int> search(VarId id, ValueSet set, Int hint, bool look_ahead);
  // Keeps a value for good.
  void take(VarId id, Int value) {
    if (!grammar_[id].guides.empty()) add_to_tallies(id, value);
    record_.keep(id, value);
  }

  // For a variable with guides.
  std::optional<Int> settle_guided(VarId id, const ValueSet& set, Int hint, bool look_ahead);
  std::optional<Int> nearest_guided(VarId id, ValueSet set, Int hint, bool look_ahead);
  void set_pace(VarId id);
  Interval demand_of(const Guide& guide) const;
  bool meets_guides(VarId id);
  bool look_at_guides(VarId id);
  void add_to_tallies(VarId id, Int value);

  // For a variable with pins.
  bool is_due(VarId id, const Pin& pin) const {
    return pin.place.evaluate(record_.memory()) == Int{record_.memory().elements[id].size()};
  }
  bool meets_pins(VarId id);
  bool look_at_pins(VarId id);

  // The set of all a variable's elements, if they have only one.
  std::optional<ValueSet> even_set(VarId id) const;
  std::optional<Int> settle_element(VarId id, const std::optional<ValueSet>& even, Int hint);

  std::optional<Int> settle_distinct(VarId id, std::span<Int> hints, IntSet& used);
  std::optional<std::size_t> member_place(VarId id, const PoolRule& rule, bool plain);
  std::optional<Int> pooled_hint(VarId id, const PoolRule& rule, Int hint);
  bool stream_plain(VarId id, Int count, Sink& sink);
  void set_position(VarId id, Int place);

  const Steering& steering_;
  const Grammar& grammar_;
  Rng& rng_;
  Fill fill_;
  Record record_;
  Analysis analysis_;
  Variety variety_;
  Box box_;
  const Block* block_ = nullptr;
  std::size_t step_ = 0;
  std::vector<Interval> allowances_;  // by cap: where its total may be after the current row
  Obstacle obstacle_;
  const Guide* paced_ = nullptr;  // for the value being chosen, which is then to gain `pace_`
  Int pace_ = 0;
};

}  // namespace gauntlet::gen
