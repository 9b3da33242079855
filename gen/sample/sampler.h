// The constraint engine is this folder and gen/analysis. It keeps four invariants:
//
// 1. Intervals only guide. Analysis, shares, guides and hints say where to look for a value. They
//    may be loose, and a guide may even be wrong, so some attempts go without.
// 2. Exact checks decide. A value is kept only if it lies in its domain and Record::propose() takes
//    it, and a `require` is evaluated on the finished values, whatever led there.
// 3. A retry may drop style, but never a constraint. Picks, shapes, preferred sizes and fair shares
//    give way as Effort rises. The grammar and the steering's box do not.
// 4. Sampler and reader agree. Both walk the same steps and keep the same Record, so all that is
//    sampled reads back as the same tree, and repairing a valid tree changes nothing.
#pragma once

#include <functional>
#include <vector>

#include "gen/sample/chooser.h"

namespace gauntlet::gen {

// Makes one input and streams it into a sink. Given an edited tree, it makes the valid input that
// comes closest, so the same walk generates and repairs.
//
// A row is first tried without looking ahead, which nearly always works and costs nothing. After a
// dead end it is dropped and tried again with interval analysis behind each choice, then with less
// and less regard for style, and at last the failure passes to the row around it.
class Sampler {
 public:
  // A fresh input. If none is found, that is a UserError that names the constraint. False
  // if it took the steering's fallback.
  static bool sample(const Steering& steering, Rng& rng, Sink& sink);
  // Where no guidance gets a guided repeat to its end, the most rows that one had. Otherwise
  // nothing.
  static std::optional<Int> furthest_row(const Steering& steering, Rng& rng, Sink& sink);
  static bool repair(const Steering& steering, const Row& tree, Fill fill, Rng& rng, Sink& sink);

 private:
  class DistinctRows;

  Sampler(const Steering& steering, Rng& rng, Sink& sink, Fill fill, bool repairing);

  bool run(const Row* old);
  Int tuple_hint(VarId id, Int hint, const Value* old);
  bool run_guided(int patience);
  bool block(const Block& block, const Row* old);
  bool step(const Step& step, const Value* old);
  bool compound(const Compound& compound, const Value* old);
  bool one_of(const Step& step, const Value* old);
  std::size_t pick_branch(const Step& step, const std::vector<bool>& tried);
  bool reads_back_as(const Step& step, std::size_t branch);
  bool repeat(const Step& step, const Value* old);
  bool sorted_rows(const Step& step, const Value* old);
  bool rows(const Step& step, const Value* old, const std::function<bool()>& accept);
  bool row(const Step& step, const Row* old, const Chooser::Shares& shares, Int place,
           DistinctRows* distinct);
  // One try at a block as a row of its own, which is undone unless `accept` agrees.
  template <typename Accept>
  bool attempt(const Block& body, std::size_t branch, const Row* old, const Accept& accept);
  bool may_retry(int failures, std::uint64_t work_at_start);
  void check_size(VarId id, Int count) const;

  Chooser chooser_;
  const Grammar& grammar_;
  Record& record_;
  Sink* sink_;
  bool repairing_;
  bool must_restart_ = false;
  std::uint64_t given_up_work_ = 0;
  Int furthest_ = 0;            // the most rows of a repeat that failed
  std::vector<Int> suggested_;  // by variable, from the shape of its column
  std::vector<Int> dealt_;      // for the rest of a tuple in a pool, the last first
  Interval progress_ = {0, 1};  // the innermost repeat's row and count
};

template <typename Accept>
bool Sampler::attempt(const Block& body, std::size_t branch, const Row* old, const Accept& accept) {
  record_.save();
  sink_->begin_row(branch);
  if (block(body, old) && accept()) {
    record_.release();
    sink_->end_row();
    return true;
  }
  record_.restore();
  if (!sink_->drop_row()) must_restart_ = true;
  return false;
}

}  // namespace gauntlet::gen
