#include <fmt/core.h>

#include "gen/grammar/compound.h"
#include "gen/grammar/printer.h"
#include "gen/sample/sampler.h"
#include "gen/steer/steerer.h"

namespace gauntlet::gen {
namespace {

// Sizes up to the first are taken as meant, and those that vary among sub-tests up to the second.
// Past them an input is held to the third.
constexpr Int kMeantValues = 30'000'000;
constexpr Int kMeantValuesInSubTests = 10'000'000;
constexpr Int kUsualValues = 4'000'000;

// How many values or rows one step makes each time that it runs.
struct Bulk {
  VarId hook;
  Expr count;
};

std::vector<Bulk> find_bulks(const Grammar& grammar) {
  std::vector<Bulk> bulks;
  const auto size = [&](VarId id) { return Expr::variable(id, "a sensible size", grammar[id].at); };
  for_each_step(grammar.root, [&](const Step& step) {
    if (step.kind == Step::Kind::kRepeat) bulks.push_back({step.variable, size(step.variable)});
    if (!step.compound) return;
    const std::vector<VarId>& extents = step.compound->extents;
    if (extents.size() == 2 && grammar[step.compound->variable].role == Role::kElement) {
      bulks.push_back(
          {extents[1], Expr::binary(Op::kMultiply, size(extents[0]), size(extents[1]))});
    }
    for (const VarId id : extents) bulks.push_back({id, size(id)});
  });
  return bulks;
}

Interval repetitions(const Steerer& steerer, VarId id) {
  Interval count = point(1);
  for (const VarId loop : steerer.grammar()[id].loops) {
    count = is_empty(steerer.values(loop)) ? point(0) : times(count, steerer.values(loop));
  }
  return count;
}

bool is_capped(const Grammar& grammar, const Bulk& bulk, const std::vector<bool>& sources) {
  return std::ranges::any_of(grammar.caps, [&](const Cap& cap) {
    const std::vector<VarId> used = cap.feed.term.variables();
    const bool bounds_it = std::ranges::any_of(used, [&](VarId id) {
      return sources[id] &&
             (grammar[id].role != Role::kExtent || id == bulk.hook || id + 1 == bulk.hook);
    });
    return bounds_it && cap.bounds.high.terms.back().number != kInfinity;
  });
}

void bound_bulk(Steerer& steerer, const Bulk& bulk) {
  const Expr usual = Expr::constant(kUsualValues);
  const auto most = [&] { return possible_values(bulk.count, steerer.steering().box).high; };
  Int each = most();
  if (each > kMeantValues && steerer.change_grammar([&](Grammar& grammar) {
        grammar.variables[bulk.hook].conditions.push_back(
            Expr::binary(Op::kAtMost, bulk.count, usual));
      })) {
    each = kUsualValues;
  }
  const Grammar& current = steerer.grammar();
  if (current[bulk.hook].loops.empty()) return;
  const std::vector<bool> sources = dependencies(current, bulk.count.variables());
  bool varies = false;
  for (VarId id = 0; id < current.size(); ++id) {
    varies |= sources[id] && current[id].is_free() && !current[id].loops.empty();
  }
  const Int total = times(each, repetitions(steerer, bulk.hook).high);
  if (total <= (varies ? std::max(each, kMeantValuesInSubTests) : kMeantValues) ||
      is_capped(current, bulk, sources)) {
    return;
  }
  steerer.change_grammar([&](Grammar& grammar) {
    const Feed feed = {grammar.add({.role = Role::kTotal, .at = bulk.count.at}), Op::kAdd,
                       bulk.count};
    grammar.variables[bulk.hook].feeds.push_back(feed);
    grammar.root.totals.push_back(feed.total);
    grammar.root.caps.push_back(grammar.caps.size());
    const Range bounds = {Expr::constant(-kInfinity), Expr::constant(std::max(each, kUsualValues))};
    grammar.caps.push_back(
        {bulk.hook, feed, bounds, 0, grammar[bulk.hook].branches.empty(), bulk.count});
  });
}

// A condition on all pairs may leave room for fewer rows than their count allows, or for more than
// drawing can pack. One trial finds that out, which spares every large test its own failure.
void fit_packed_rows(Steerer& steerer) {
  constexpr Int kMostTried = 3000;
  const std::shared_ptr<const Grammar> grammar = steerer.steering().grammar;
  for (const VarId hook : grammar->guided) {
    const Variable& variable = (*grammar)[hook];
    if (variable.role != Role::kScalar || variable.loops.size() != 1 ||
        std::ranges::none_of(variable.guides, &Guide::pairwise))
      continue;
    const VarId rows = variable.loops[0];
    const Interval counts = steerer.values(rows);
    if (size_of(counts) < 2 || counts.high > kMostTried) continue;
    Steerer largest = steerer;
    largest.pin(rows, End::kHigh);

    Rng rng(0);
    Printer nowhere(
        *grammar, [](std::string_view) {}, [] {});
    const std::optional<Int> furthest = Sampler::furthest_row(largest.steering(), rng, nowhere);
    if (furthest && *furthest > 0)
      steerer.narrow(rows, at_most(std::max(counts.low, *furthest - *furthest / 8)));
  }
}

// Whether the variable counts only rows, and is no limit for positions.
bool counts_only_rows(const Grammar& grammar, VarId id) {
  bool rows = false;
  bool others = false;
  std::vector<bool> is_count(grammar.variables.size());
  for_each_step(grammar.root, [&](const Step& step) {
    if (step.kind == Step::Kind::kRepeat) is_count[step.variable] = true;
    if (step.compound && grammar[step.compound->variable].role == Role::kStructure) {
      is_count[step.compound->extents.back()] = true;
    }
  });
  for (VarId other = id; other < grammar.size(); ++other) {
    const bool linked = grammar[other].link.source == id && grammar[other].role != Role::kIndex;
    if (linked || (other == id && is_count[id])) (is_count[other] ? rows : others) = true;
  }
  return rows && !others;
}

}  // namespace

Box scaled_box(const Steering& steering, Int scale, Int rows) {
  const Grammar& grammar = *steering.grammar;
  Analysis analysis(grammar);
  Box box = steering.box;
  std::vector<bool> free_rows(grammar.variables.size());
  for (VarId id = 0; id < grammar.size(); ++id) {
    const Variable& variable = grammar[id];
    if (!variable.sizing || variable.role == Role::kIndex) continue;
    const VarId source = variable.link.source;
    free_rows[id] =
        rows > 0 && (source != kNoVar ? free_rows[source]
                                      : variable.loops.empty() && counts_only_rows(grammar, id));
    Int most = std::max({scale, box.of[id].low, free_rows[id] ? rows : 0});
    for (; most < box.of[id].high; most = std::max<Int>(2 * most, 1)) {
      Box smaller = box;
      smaller.limit(id, at_most(most));
      if (!analysis.whole(smaller) || is_empty(smaller.of[id])) continue;
      box = std::move(smaller);
    }
  }
  return box;
}

Box lightened(const Grammar& grammar, Box box) {
  constexpr Int kLight = 128;
  Analysis analysis(grammar);
  for (VarId id = 0; id < grammar.size(); ++id) {
    const Variable& variable = grammar[id];
    if (variable.sizing || !variable.is_free() || is_empty(box.of[id])) continue;
    const Int centre = clamped(0, box.of[id]);
    const Int reach = times(kLight, power(10, variable.notation.places));
    Box smaller = box;
    smaller.limit(id, {centre - reach, centre + reach});
    if (analysis.whole(smaller) && !is_empty(smaller.of[id])) box = std::move(smaller);
  }
  return box;
}

Int largest_extent(const Steering& steering) {
  Int largest = 1;
  for (VarId id = 0; id < steering.grammar->size(); ++id) {
    const Interval values = steering.box.of[id];
    if ((*steering.grammar)[id].role == Role::kExtent && !is_empty(values)) {
      largest = std::max(largest, values.high);
    }
  }
  return largest;
}

void bound_volume(Steerer& steerer) {
  for (VarId id = 0; id < steerer.grammar().size(); ++id) {
    const std::optional<Interval> usual = steerer.grammar()[id].usual;
    if (usual && steerer.values(id).high > kMostValues) steerer.narrow(id, *usual);
  }
  for (const Bulk& bulk : find_bulks(steerer.grammar())) {
    const Interval count = possible_values(bulk.count, steerer.steering().box);
    if (is_empty(count)) continue;
    const Int least = times(count.low, repetitions(steerer, bulk.hook).low);
    if (least > kMostValues && steerer.grammar()[bulk.hook].branches.empty()) {
      throw UserError(steerer.grammar()[bulk.hook].at,
                      fmt::format("this would make at least {} values, and a generated input is "
                                  "limited to {}",
                                  least, kMostValues));
    }
    bound_bulk(steerer, bulk);
  }
  fit_packed_rows(steerer);
}

}  // namespace gauntlet::gen
