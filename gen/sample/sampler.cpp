#include "gen/sample/sampler.h"

#include <fmt/core.h>
#include <fmt/format.h>

#include "core/base/interrupt.h"
#include "gen/grammar/compound.h"
#include "gen/read/reader.h"

namespace gauntlet::gen {
namespace {

// Redrawing is bounded by tries and by the values drawn, which comes to a second or two.
constexpr int kMostTries = 20'000;
constexpr std::uint64_t kMostWork = 20'000'000;
constexpr int kMostRowTries = 1000;
constexpr std::uint64_t kMostRowWork = 2'000'000;
// What a guided attempt may spend on rows that need more tries. Free draws are only the first hope.
constexpr std::uint64_t kMostGuidedWaste = 2'000'000;
constexpr std::uint64_t kMostFreeWaste = 300'000;
constexpr std::uint64_t kAttemptWork = 200;
constexpr int kLeastTries = Effort::kDropsStyle + 2;
constexpr int kNudgedTries = 6;
constexpr int kFallbackPatience = 10;  // one part in so many is spent where there is a fallback

}  // namespace

Sampler::Sampler(const Steering& steering, Rng& rng, Sink& sink, Fill fill, bool repairing)
    : chooser_(steering, rng, fill),
      grammar_(*steering.grammar),
      record_(chooser_.record()),
      sink_(&sink),
      repairing_(repairing) {
  chooser_.fair = !repairing;
}

bool Sampler::sample(const Steering& steering, Rng& rng, Sink& sink) {
  Sampler sampler(steering, rng, sink, Fill::kRandom, false);
  Chooser& chooser = sampler.chooser_;
  const int patience = steering.fallback ? kFallbackPatience : 1;
  const bool guided = !sampler.grammar_.guided.empty();
  if (guided && sampler.run_guided(patience)) return true;
  int tries = 0;
  for (; (!guided && tries < kLeastTries + (steering.varied ? kNudgedTries : 0)) ||
         (tries < kMostTries / patience && chooser.work < kMostWork / patience);
       ++tries) {
    if (guided) {
      chooser.guidance = kGuidances[tries % kGuidances.size()];
      sampler.given_up_work_ = 0;
    }
    // A style that just misses, as all ones do if their sum must be odd, first gets a few nudges.
    const int nudges = steering.varied ? std::min(tries, kNudgedTries) : 0;
    chooser.variety().restless = nudges > 0;
    chooser.effort = {.look_ahead = true, .strain = tries - nudges};
    if (sampler.run(nullptr)) return true;
    throw_if_interrupted();
  }
  if (steering.fallback) {
    sample(*steering.fallback, rng, sink);
    return false;
  }
  throw UserError(
      chooser.obstacle().at(sampler.grammar_),
      fmt::format("no valid input in {} tries: {}", tries + (guided ? 2 * kGuidances.size() : 0),
                  chooser.obstacle().explain(sampler.grammar_)) +
          (guided && sampler.furthest_ > 0
               ? fmt::format("; it got no further than row {}", sampler.furthest_)
               : ""));
}

// Each guidance gets its turn before any style or size has to give way.
bool Sampler::run_guided(int patience) {
  for (const int strain : {0, Effort::kDropsStyle}) {
    for (const Guidance guidance : kGuidances) {
      if (strain > 0 && patience > 1 && chooser_.work > kMostWork / patience) return false;
      chooser_.guidance = guidance;
      chooser_.effort = {.look_ahead = true, .strain = strain};
      given_up_work_ = 0;
      if (run(nullptr)) return true;
      throw_if_interrupted();
    }
  }
  return false;
}

std::optional<Int> Sampler::furthest_row(const Steering& steering, Rng& rng, Sink& sink) {
  Sampler sampler(steering, rng, sink, Fill::kRandom, false);
  return sampler.run_guided(kFallbackPatience) ? std::nullopt : std::optional(sampler.furthest_);
}

bool Sampler::repair(const Steering& steering, const Row& tree, Fill fill, Rng& rng, Sink& sink) {
  Sampler sampler(steering, rng, sink, fill, true);
  sampler.chooser_.guidance = Guidance::kOff;
  if (sampler.run(&tree)) return true;
  sampler.chooser_.guidance = Guidance::kFree;
  sampler.chooser_.effort = {.look_ahead = true};
  return sampler.run(&tree);
}

bool Sampler::run(const Row* old) {
  record_.clear();
  must_restart_ = false;
  if (block(grammar_.root, old)) return true;
  sink_->restart();
  return false;
}

bool Sampler::may_retry(int failures, std::uint64_t work_at_start) {
  constexpr int kRepairTries = 3;
  const std::uint64_t spent = chooser_.work - work_at_start;
  if (must_restart_) return false;
  if (failures == 1) return true;
  // Every row may also need a few tries, each over the rows before it.
  const auto rows = static_cast<std::uint64_t>(progress_.low);
  const std::uint64_t most_waste =
      (chooser_.guidance == Guidance::kFree ? kMostFreeWaste : kMostGuidedWaste) +
      2 * rows * (rows + kAttemptWork);
  const bool again = repairing_
                         ? failures < kRepairTries
                         : (given_up_work_ < kMostWork || !grammar_.guided.empty()) &&
                               failures < kMostRowTries &&
                               (failures < kLeastTries || spent < kMostRowWork) &&
                               (grammar_.guided.empty() || given_up_work_ + spent < most_waste);
  if (!again) given_up_work_ += spent;
  return again;
}

void Sampler::check_size(VarId id, Int count) const {
  if (count <= kMostValues) return;
  throw UserError(grammar_[id].at,
                  fmt::format("this would make {} values, and a generated input is "
                              "limited to {}",
                              count, kMostValues));
}

bool Sampler::block(const Block& block, const Row* old) {
  if (old != nullptr && old->empty()) old = nullptr;
  constexpr std::uint64_t kBlockWork = 4;
  chooser_.work += kBlockWork;
  record_.enter(block);
  for (std::size_t i = 0; i < block.steps.size(); ++i) {
    const Step& next = block.steps[i];
    if (next.kind == Step::Kind::kEndLine && !next.hidden) {
      sink_->end_line();
      continue;
    }
    const Value* was = old != nullptr && next.has_value() ? &(*old)[next.slot] : nullptr;
    chooser_.stand_at({&block, i});
    if (next.hidden) sink_->hide(true);
    const bool made = step(next, was != nullptr && was->number != kFresh ? was : nullptr);
    if (next.hidden) sink_->hide(false);
    if (const Expr* gap = record_.take_gap()) {
      dealt_.clear();
      return chooser_.dead_end({.condition = gap});
    }
    if (!made) return false;
  }
  return true;
}

Int Sampler::tuple_hint(VarId id, Int hint, const Value* old) {
  if (const VarId last = grammar_[id].tuple_end; last != kNoVar) {
    dealt_ = chooser_.pooled_tuple(last, old);
    std::ranges::reverse(dealt_);
  }
  if (dealt_.empty()) return hint;
  const Int dealt = dealt_.back();
  dealt_.pop_back();
  return dealt == kFresh ? hint : dealt;
}

bool Sampler::step(const Step& step, const Value* old) {
  switch (step.kind) {
    case Step::Kind::kScalar: {
      const bool suggested = !suggested_.empty() && chooser_.effort.strain < Effort::kDropsStyle;
      Int hint = old != nullptr ? old->number : suggested ? suggested_[step.variable] : kFresh;
      if (!grammar_.pools.empty()) hint = tuple_hint(step.variable, hint, old);
      if (!chooser_.choose(step.variable, hint)) {
        dealt_.clear();
        return false;
      }
      sink_->scalar(step.variable, record_[step.variable]);
      return true;
    }
    case Step::Kind::kCompound:
      return compound(*step.compound, old);
    case Step::Kind::kRepeat:
      return repeat(step, old);
    case Step::Kind::kOneOf:
      return one_of(step, old);
    case Step::Kind::kEndLine:
      sink_->end_line();
      return true;
    case Step::Kind::kLiteral:
      sink_->literal(step.literal, step.joints);
      return true;
    case Step::Kind::kGuide:
      return chooser_.guidance == Guidance::kOff || record_.evaluate(step.expr) != 0 ||
             chooser_.dead_end({.condition = &step.expr});
    case Step::Kind::kRequire:
      return record_.evaluate(step.expr) != 0 || chooser_.dead_end({.condition = &step.expr});
    default:
      if (step.derived != kNoVar && !chooser_.choose(step.derived, kFresh)) return false;
      record_.set(step.variable, record_.evaluate(step.expr));
      return true;
  }
}

bool Sampler::compound(const Compound& compound, const Value* old) {
  Value member;
  if (const std::optional<PoolRule>& rule = grammar_[compound.variable].pool) {
    old = chooser_.pooled_text(compound.variable, *rule, old, member);
  }
  for (std::size_t axis = 0; axis < compound.extents.size(); ++axis) {
    const Int hint = old != nullptr ? Int{compound.extent(*old, axis)} : kFresh;
    if (!chooser_.choose(compound.extents[axis], hint)) return false;
  }
  for (const Expr& need : compound.needs) {
    if (record_.evaluate(need) == 0) return chooser_.dead_end({.condition = &need});
  }
  check_size(compound.variable, compound.count_values(record_.memory()));
  if (!compound.sample(chooser_, old, *sink_)) return false;
  const Expr* broken = record_.keep_text(compound.variable);
  return broken == nullptr || chooser_.dead_end({.condition = broken});
}

// One that is not yet tried, by weight; the number of branches if there is none.
std::size_t Sampler::pick_branch(const Step& step, const std::vector<bool>& tried) {
  constexpr std::uint64_t kPhaseWeight = 1000;
  const Steering& steering = chooser_.steering();
  const std::size_t count = step.blocks.size();
  const std::size_t phase =
      steering.phased ? static_cast<std::size_t>(progress_.low * count / progress_.high) : count;
  const auto weight = [&](std::size_t i) -> std::uint64_t {
    const VarId id = step.blocks[i].branch;
    if ((!tried.empty() && tried[i]) || is_empty(steering.box.of[id])) return 0;
    if (chooser_.effort.strain >= Effort::kDropsStyle && !steering.keep_shapes) return 1;
    return steering.styles[id].weight * (i == phase ? kPhaseWeight : 1);
  };
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < count; ++i) total += weight(i);
  if (total == 0) return count;
  std::uint64_t ticket = chooser_.fill() == Fill::kSimplest ? 0 : chooser_.rng().below(total);
  std::size_t branch = 0;
  for (; ticket >= weight(branch); ++branch) ticket -= weight(branch);
  return branch;
}

bool Sampler::reads_back_as(const Step& step, std::size_t branch) {
  const std::optional<std::string_view> text =
      grammar_.ambiguous && branch > 0 ? sink_->row_text() : std::nullopt;
  if (!text) return true;
  record_.swap_with_saved();
  // Only earlier branches are tried, so this one's values stay as they are.
  const std::size_t found = Reader(grammar_, record_, Scanner(*text), nullptr, nullptr)
                                .find_branch(std::span(step.blocks).first(branch));
  record_.swap_with_saved();
  return found == branch || chooser_.dead_end({step.blocks[branch].branch, nullptr,
                                               "would be read as an earlier branch"});
}

bool Sampler::one_of(const Step& step, const Value* old) {
  sink_->begin_rows();
  const bool look_ahead = chooser_.effort.look_ahead;
  std::vector<bool> tried;
  if (old != nullptr && is_empty(chooser_.steering().box.of[step.blocks[old->number].branch])) {
    old = nullptr;
  }
  for (;; old = nullptr) {
    const std::size_t branch =
        old != nullptr ? static_cast<std::size_t>(old->number) : pick_branch(step, tried);
    if (branch == step.blocks.size()) return false;
    const Row* row = old != nullptr ? old->rows.data() : nullptr;
    const auto accept = [&] { return reads_back_as(step, branch); };
    bool done = attempt(step.blocks[branch], branch, row, accept);
    if (!done && !look_ahead && !must_restart_) {
      chooser_.effort.look_ahead = true;
      done = attempt(step.blocks[branch], branch, row, accept);
      chooser_.effort.look_ahead = false;
    }
    if (done || must_restart_) return done;
    tried.resize(step.blocks.size());
    tried[branch] = true;
  }
}

}  // namespace gauntlet::gen
