// A total over nested repeats is bounded level by level: the count of the outermost repeat by what
// one of its rows must add, then that row by what the others leave it, and so on down to the term.
#include "gen/analysis/analysis.h"
#include "gen/analysis/totals.h"

namespace gauntlet::gen {
namespace {

// How many parts can make up the total.
Interval part_counts(Op op, Interval total, Interval part) {
  if (op == Op::kAdd) return other_factor(total, part);
  Int most = 0;
  while (part.low > 1 && most < 128 && power(part.low, most + 1) <= total.high) ++most;
  return part.low > 1 && total.high < kInfinity ? at_most(most) : kEverything;
}

}  // namespace

Interval Analysis::row_total(const Cap& cap, std::size_t level, const Box& box) const {
  const Op op = cap.feed.op;
  const Interval none = point(op == Op::kAdd ? 0 : 1);
  Interval total = possible_values(cap.feed.term, box);
  if (op == Op::kMultiply && total.low < 1) return kNothing;
  if (is_empty(total)) total = none;
  const std::vector<VarId>& loops = grammar_[cap.hook].loops;
  for (std::size_t i = loops.size(); i > level; --i) {
    const Interval count = box.of[loops[i - 1]];
    total = is_empty(count) ? none : repeated(op, total, count);
  }
  return total;
}

bool Analysis::share(const Cap& cap, std::size_t level, Interval target, Box& box) {
  const Op op = cap.feed.op;
  const std::vector<VarId>& loops = grammar_[cap.hook].loops;
  const Interval total = row_total(cap, level, box);
  if (is_empty(total)) return true;
  if (is_empty(overlap(total, target))) return blame({.condition = &cap.source});
  if (level == loops.size()) {
    return narrow(cap.feed.term, target, box) || blame({.condition = &cap.source});
  }
  const VarId count = loops[level];
  const Interval part = row_total(cap, level + 1, box);
  if (!box.limit(count, part_counts(op, target, part))) return blame({.condition = &cap.source});
  if (box.of[count].high < 1) return true;
  const Interval others = {std::max<Int>(box.of[count].low - 1, 0), box.of[count].high - 1};
  const Interval row = remaining(op, target, repeated(op, part, others));
  return optional({&count, 1}, count + 1, cap.hook + 1, box,
                  [&](Box& inner) { return share(cap, level + 1, row, inner); });
}

bool Analysis::cap(const Cap& cap, Box& box) {
  const Interval target = {possible_values(cap.bounds.low, box).low,
                           possible_values(cap.bounds.high, box).high};
  const Interval total = row_total(cap, cap.depth, box);
  if (is_empty(total)) return true;
  if (cap.certain) {
    return (narrow(cap.bounds.high, at_least(total.low), box) &&
            narrow(cap.bounds.low, at_most(total.high), box) &&
            share(cap, cap.depth, target, box)) ||
           blame({.condition = &cap.source});
  }
  // Only some rows add to the total, so all that follows is that no single term exceeds it.
  const bool only_grows = std::ranges::all_of(grammar_.caps, [&](const Cap& other) {
    return other.feed.total != cap.feed.total || possible_values(other.feed.term, box).low >= 0;
  });
  if (only_grows && cap.feed.op == Op::kAdd) {
    Box inner = box;
    take(cap.hook, cap.hook + 1, narrow(cap.feed.term, target, inner) ? &inner : nullptr, box);
  }
  return true;
}

}  // namespace gauntlet::gen
