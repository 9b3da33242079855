#include "gen/description/coverage.h"

#include <utility>

#include <fmt/core.h>

#include "gen/analysis/analysis.h"
#include "gen/read/reach.h"
#include "gen/sample/steering.h"

namespace gauntlet::gen {
namespace {

// How many ends it has to reach: two for a number, one for a branch.
std::size_t count_goals(const Steering& steering, VarId id) {
  const Variable& variable = (*steering.grammar)[id];
  if (is_empty(steering.box.of[id])) return 0;
  if (variable.role == Role::kBranch) return 1;
  if (variable.is_picked) return 0;
  return variable.is_free() && variable.notation.is_number() && !variable.usual ? 2 : 0;
}

// The caps on totals that are a number, and that the other bounds leave room to reach.
std::vector<const Cap*> reachable_caps(const Steering& steering) {
  const Analysis analysis(*steering.grammar);
  std::vector<const Cap*> caps;
  for (const Cap& cap : steering.grammar->caps) {
    if (!cap.bounds.high.is_constant()) continue;
    const Int bound = cap.bounds.high.evaluate({});
    const Interval possible = analysis.row_total(cap, cap.depth, steering.box);
    const bool repeats = !caps.empty() && caps.back()->feed.total == cap.feed.total;
    if (bound > 0 && bound < kInfinity && !is_empty(possible) && possible.high >= bound &&
        !repeats) {
      caps.push_back(&cap);
    }
  }
  return caps;
}

}  // namespace

Coverage::Coverage(Description description)
    : description_(std::move(description)), reach_(std::make_unique<Reach>()) {
  reach_->of.resize(description_.grammar().variables.size());
}

Coverage::~Coverage() = default;

void Coverage::add(const Reach& reach) {
  const std::lock_guard lock(mutex_);
  for (std::size_t i = 0; i < std::min(reach.of.size(), reach_->of.size()); ++i) {
    Reach::Entry& entry = reach_->of[i];
    entry.seen = hull(entry.seen, reach.of[i].seen);
    entry.at_low |= reach.of[i].at_low;
    entry.at_high |= reach.of[i].at_high;
  }
}

std::size_t Coverage::total() const {
  std::size_t goals = reachable_caps(description_.steering()).size();
  for (VarId id = 0; id < description_.grammar().size(); ++id) {
    goals += count_goals(description_.steering(), id);
  }
  return goals;
}

std::vector<std::string> Coverage::unreached() const {
  const Grammar& grammar = description_.grammar();
  std::vector<std::string> lines;
  for (VarId id = 0; id < grammar.size(); ++id) {
    const std::size_t goals = count_goals(description_.steering(), id);
    const Variable& variable = grammar[id];
    const Reach::Entry& entry = reach_->of[id];
    const std::string name = grammar.label(id);
    if (goals == 1 && is_empty(entry.seen))
      lines.push_back("the branch " + name + " is never taken");
    if (goals < 2) continue;
    for (const End end : {End::kLow, End::kHigh}) {
      const bool low = end == End::kLow;
      const Int feasible = end_of(description_.steering().box.of[id], end);
      if ((low ? entry.at_low : entry.at_high) || entry.seen.contains(feasible)) continue;
      const Expr& bound =
          low ? variable.domain.ranges.front().low : variable.domain.ranges.back().high;
      const std::string nearest =
          is_empty(entry.seen) ? "no test has it"
                               : fmt::format("the {} is {}", low ? "least" : "greatest",
                                             variable.notation.write(end_of(entry.seen, end)));
      lines.push_back(fmt::format(
          "{} never reaches its {} bound {} ({})", name, low ? "lower" : "upper",
          bound.is_constant() ? variable.notation.write(feasible) : bound.text, nearest));
    }
  }
  for (const Cap* cap : reachable_caps(description_.steering())) {
    // The last few may be out of reach, as when the total has to be odd.
    const Int bound = cap->bounds.high.evaluate({});
    const Interval seen = reach_->of[cap->feed.total].seen;
    if (!is_empty(seen) && seen.high >= bound - bound / 100) continue;
    lines.push_back(fmt::format(
        "{} is never tight ({})", cap->source.text,
        is_empty(seen) ? "no test has it"
                       : "the greatest is " + grammar[cap->feed.total].notation.write(seen.high)));
  }
  return lines;
}

}  // namespace gauntlet::gen
