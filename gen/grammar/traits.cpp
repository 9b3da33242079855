#include "gen/grammar/binder.h"

namespace gauntlet::gen {
namespace {

void link_namesakes(Grammar& grammar) {
  for (VarId id = 0; id < grammar.size(); ++id) {
    if (!grammar[id].remembered) continue;
    grammar.variables[id].namesakes = namesakes_of(grammar, id);
    for (const Namesake& other : grammar[id].namesakes) {
      grammar.variables[other.variable].remembered = true;
    }
  }
}

template <typename Visit>
void for_each_bound(const Variable& variable, const Visit& visit) {
  const auto visit_domain = [&](const Domain& domain) {
    for (const Range& range : domain.ranges) {
      visit(range.low);
      visit(range.high);
    }
  };
  visit_domain(variable.domain);
  for (const Domain& limit : variable.limits) visit_domain(limit);
}

// The term as slope * source + offset, if it has that form. A constant has no source.
std::optional<Link> linear_form(const Expr& expr, int place) {
  const Term& term = expr.terms[place];
  if (term.op == Op::kConstant) return Link{kNoVar, 0, term.number};
  if (term.op == Op::kVariable) return Link{term.variable, 1, 0};
  if (term.op != Op::kAdd && term.op != Op::kSubtract && term.op != Op::kMultiply) return {};
  const std::optional<Link> a = linear_form(expr, term.a);
  const std::optional<Link> b = linear_form(expr, term.b);
  if (!a || !b || (a->source != kNoVar && b->source != kNoVar)) return {};
  const Int slope = term.op == Op::kMultiply
                        ? saturated(times(a->slope, b->offset) + times(b->slope, a->offset))
                        : apply(term.op, a->slope, b->slope);
  return Link{std::max(a->source, b->source), slope, apply(term.op, a->offset, b->offset)};
}

Link find_link(const Grammar& grammar, const Variable& variable) {
  constexpr Int kMostSlope = 1000;
  if (variable.domain.ranges.empty()) return {};
  const Expr& high = variable.domain.ranges.back().high;
  std::optional<Link> link = linear_form(high, high.root());
  if (!link || link->source == kNoVar || link->slope < 1 || link->slope > kMostSlope ||
      magnitude(link->offset) > kMostSlope) {
    return {};
  }
  if (const Variable& source = grammar[link->source]; source.role != Role::kScalar) {
    const bool counts = source.role == Role::kExtent || source.role == Role::kIndex;
    if (!counts || source.link.source == kNoVar) return {};
    link = {source.link.source, link->slope * source.link.slope,
            link->slope * source.link.offset + link->offset};
  }
  if (variable.role == Role::kExtent) return variable.domain.is_exact() ? *link : Link{};
  if (variable.role == Role::kIndex) return *link;
  const bool is_position = link->slope == 1 && magnitude(link->offset) <= 3 && !variable.sizing &&
                           variable.is_free() && variable.notation.places == 0;
  return is_position ? *link : Link{};
}

void mark_factors(Grammar& grammar, const Expr& expr) {
  const std::vector<VarId> ids = expr.variables();
  const bool multiplies = std::ranges::any_of(expr.terms, [&](const Term& term) {
    return term.op == Op::kMultiply && expr.terms[term.a].op != Op::kConstant &&
           expr.terms[term.b].op != Op::kConstant;
  });
  for (const VarId id : ids) grammar.variables[id].factor |= multiplies && id != ids.back();
}

// Whether every branch starts with a value that none of the others can start with.
bool is_told_apart(const Grammar& grammar, const Step& one_of) {
  std::vector<std::string> starts;
  for (const Block& branch : one_of.blocks) {
    const auto first = std::ranges::find_if(branch.steps, &Step::has_value);
    if (first == branch.steps.end() || first->kind != Step::Kind::kScalar) return false;
    const Variable& variable = grammar[first->variable];
    const Expr& low = variable.domain.ranges[0].low;
    if (!variable.domain.is_exact() || !low.is_constant() || variable.notation.spelled)
      return false;
    std::string start = variable.notation.write(low.terms.back().number);
    if (std::ranges::count(starts, start) > 0) return false;
    starts.push_back(std::move(start));
  }
  return true;
}

void mark_uses(Grammar& grammar) {
  const auto constrain = [&](const Expr& expr, VarId except) {
    for (const VarId id : expr.variables()) grammar.variables[id].constraining |= id != except;
  };
  for (VarId id = 0; id < grammar.size(); ++id) {
    Variable& variable = grammar.variables[id];
    const auto inspect = [&](const Expr& expr) {
      constrain(expr, id);
      variable.has_history |= expr.has_history();
      for (const VarId source : expr.variables()) {
        variable.has_history |=
            source != id && (grammar[source].role == Role::kIndex ||
                             grammar[source].role == Role::kElement || grammar[source].has_history);
      }
    };
    for_each_bound(variable, inspect);
    for_each_bound(variable, [&](const Expr& expr) {
      for (const Term& term : expr.terms) {
        if (term.variable == kNoVar) continue;
        const bool sibling =
            term.op == Op::kVariable && grammar[term.variable].role == Role::kElement;
        variable.uneven |= term.variable == id || term.variable == variable.index || sibling;
      }
    });
    for (const Expr& condition : variable.conditions) {
      inspect(condition);
      mark_factors(grammar, condition);
    }
    variable.constraining |= variable.role == Role::kExtent || !variable.feeds.empty();
    variable.has_history |= variable.pool.has_value() || !variable.guides.empty();
    for (const Guide& guide : variable.guides) {
      for (const Term& term : guide.gain.terms) {
        if (term.variable == kNoVar || term.variable == id || term.variable <= guide.after)
          continue;
        grammar.variables[term.variable].constraining = true;
        grammar.variables[term.variable].has_history |=
            grammar[term.variable].role == Role::kScalar && !variable.loops.empty();
      }
    }
  }
  for_each_step(grammar.root, [&](const Step& step) {
    if (step.kind == Step::Kind::kRequire || step.kind == Step::Kind::kGuide)
      constrain(step.expr, kNoVar);
    if (step.kind == Step::Kind::kOneOf)
      grammar.ambiguous |= !grammar.plants && !is_told_apart(grammar, step);
  });
  for (const Cap& cap : grammar.caps) {
    constrain(cap.bounds.low, kNoVar);
    constrain(cap.bounds.high, kNoVar);
    constrain(cap.feed.term, kNoVar);
    mark_factors(grammar, cap.feed.term);
  }
}

void mark_sizes(Grammar& grammar) {
  // A larger limit, such as a modulus, bounds values rather than positions.
  constexpr Int kMostPositions = 2'000'000;
  std::vector<VarId> sizes;
  std::vector<VarId> capped;
  for (VarId id = 0; id < grammar.size(); ++id) {
    const Variable& variable = grammar[id];
    if (variable.role == Role::kExtent) sizes.push_back(id);
    const VarId limit = find_link(grammar, variable).source;
    if (limit != kNoVar && grammar[limit].loops.size() < variable.loops.size() &&
        declared_values(grammar, limit).high <= kMostPositions) {
      sizes.push_back(limit);
    }
  }
  for (const Cap& cap : grammar.caps) {
    for (const VarId id : cap.feed.term.variables()) capped.push_back(id);
    for (const VarId id : grammar[cap.hook].loops) capped.push_back(id);
  }
  const std::vector<bool> is_size = dependencies(grammar, sizes);
  const std::vector<bool> is_capped = dependencies(grammar, capped);
  for (VarId id = 0; id < grammar.size(); ++id) {
    Variable& variable = grammar.variables[id];
    variable.sizing = is_size[id] && variable.role != Role::kElement;
    variable.capped = is_capped[id];
    variable.link = find_link(grammar, variable);
    if (variable.link.source != kNoVar && !is_size[variable.link.source]) variable.link = {};
  }
}

}  // namespace

std::vector<bool> dependencies(const Grammar& grammar, std::vector<VarId> of) {
  std::vector<bool> found(grammar.variables.size());
  while (!of.empty()) {
    const VarId id = of.back();
    of.pop_back();
    if (found[id]) continue;
    found[id] = true;
    for_each_bound(grammar[id], [&](const Expr& expr) {
      for (const VarId source : expr.variables()) of.push_back(source);
    });
  }
  return found;
}

void derive_traits(Grammar& grammar) {
  link_namesakes(grammar);
  mark_uses(grammar);
  mark_sizes(grammar);
  grammar.running.clear();
  grammar.columns.clear();
  grammar.guided.clear();
  for (VarId id = 0; id < grammar.size(); ++id) {
    if (grammar[id].is_running()) grammar.running.push_back(id);
    if (!grammar[id].guides.empty()) grammar.guided.push_back(id);
    if (grammar[id].remembered && grammar[id].role != Role::kElement) grammar.columns.push_back(id);
  }
}

}  // namespace gauntlet::gen
