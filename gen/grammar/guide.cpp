// A quantifier over rows is a count: `all` wants no false case, `any` at least one true one. A case
// is decided by the last row that it reads, so each row has a few new ones, found by solving an
// index for its name: at row p, a[i+1] is new in the case i = p-1. The guide is the same expression
// over just those cases, and hangs on the last value of the row that they need.
#include "gen/grammar/guide.h"

#include <algorithm>
#include <map>

#include "gen/grammar/binder.h"
#include "gen/grammar/rewrite.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kMostPins = 8;

bool is_historic(const Term& term) {
  return term.op == Op::kRunning || term.op == Op::kElement || is_quantifier(term.op);
}

Range fixed_range(Int low, Int high) { return {Expr::constant(low), Expr::constant(high)}; }

class GuideMaker {
 public:
  GuideMaker(Grammar& grammar, Block& block, Expr condition)
      : grammar_(grammar), block_(block), source_(std::move(condition)), out_(source_) {}

  void make() {
    for (const Term& term : source_.terms) {
      if (term.op == Op::kRunning) return;
      hook_ = std::max(hook_, term.variable);
    }
    if (hook_ < block_.first) return;
    const Variable& hook = grammar_[hook_];
    find_position();
    if (hook.role == Role::kScalar && hook.loops.size() == block_.depth) {
      guide_.gain = source_;
      guide_.wanted = fixed_range(1, 1);
      guide_.pairwise = true;
    } else if (hook.loops.size() != block_.depth + 1 || guide_.position == kNoVar ||
               !by_rows(source_.root(), false)) {
      return;
    }
    grammar_.variables[hook_].guides.push_back(std::move(guide_));
  }

 private:
  // An element of the hook's rows, at slope * NAME + rest, where NAME is that of chain_[level].
  struct Access {
    std::size_t level;
    Int slope;
    int rest;
  };

  bool in_row(const Term& term) const {
    return term.op == Op::kElement && !grammar_[hook_].loops.empty() &&
           grammar_[term.variable].loops == grammar_[hook_].loops;
  }

  void find_position() {
    const Variable& hook = grammar_[hook_];
    guide_.position = hook.index;
    for (VarId id = hook_; hook.role == Role::kScalar && !hook.loops.empty() && id >= 0; --id) {
      if (grammar_[id].role == Role::kIndex && grammar_[id].loops == hook.loops)
        guide_.position = id;
    }
    guide_.after = guide_.position;
    for (const Term& term : source_.terms) {
      if (term.op == Op::kElement && !in_row(term))
        guide_.after = std::max(guide_.after, term.variable);
    }
    if (guide_.position == kNoVar) return;
    const Expr plain = source_;
    Rewriter marked(plain);
    Rewriter::Substitute mark = [&](const Term& term) -> std::optional<int> {
      if (!in_row(term)) return std::nullopt;
      Term element = term;
      element.a = marked.copy(plain, term.a, mark);
      element.b = marked.variable(guide_.position);
      return marked.push(element);
    };
    source_ = marked.take(marked.copy(plain, plain.root(), mark));
  }

  bool by_rows(int place, bool negated) {
    const Term& term = source_.terms[place];
    if (term.op == Op::kNot) return by_rows(term.a, !negated);
    if (term.op == Op::kAll || term.op == Op::kAny) {
      if (!follow(place)) return false;
      const bool none = (term.op == Op::kAll) != negated;
      guide_.gain = out_.take(new_cases(term.op == Op::kAll));
      guide_.wanted = none ? fixed_range(0, 0) : fixed_range(1, kInfinity);
      return none || keep_tally();
    }
    if (negated || term.b < 0) return false;
    // `k == 0 or count(...) > k`: one side is known before the rows.
    const bool first = holds_term(source_, term.a, is_historic);
    const int known = first ? term.b : term.a;
    const int other = first ? term.a : term.b;
    if (holds_term(source_, known, is_historic)) return false;
    if (term.op == Op::kOr) {
      if (!by_rows(other, false)) return false;
      for (const End end : {End::kLow, End::kHigh}) {
        Expr& bound = end == End::kLow ? guide_.wanted.low : guide_.wanted.high;
        bound = out_.take(out_.push({.op = Op::kIf,
                                     .a = out_.copy(source_, known),
                                     .b = out_.constant(end_of(kEverything, end)),
                                     .c = out_.copy(bound, bound.root())}));
      }
      return true;
    }
    return term.op >= Op::kLess && term.op <= Op::kEqual && by_count(other, known, term.op, first);
  }

  bool by_count(int place, int limit, Op comparison, bool count_is_first) {
    const Term& count = source_.terms[place];
    if ((count.op != Op::kCount && count.op != Op::kSum) || !follow(place) || !keep_tally())
      return false;
    const Int gap = comparison != Op::kLess ? 0 : count_is_first ? -1 : 1;
    const Expr bound =
        out_.take(out_.join(Op::kAdd, out_.copy(source_, limit), out_.constant(gap)));
    guide_.wanted = fixed_range(-kInfinity, kInfinity);
    if (comparison == Op::kEqual || count_is_first) guide_.wanted.high = bound;
    if (comparison == Op::kEqual || !count_is_first) guide_.wanted.low = bound;
    if (count.op == Op::kSum) {
      guide_.unit = possible_values(out_.take(out_.copy(source_, count.c)),
                                    declared_box(grammar_, grammar_.size() - 1));
    }
    const int newest = last_decided(0).value_or(0);
    guide_.gain = out_.take(quantified(count.op, 0, out_.copy(source_, count.c), newest));
    return !is_empty(guide_.unit);
  }

  // Finds the nested quantifiers of one sort from here, and the elements that they read in the
  // rows.
  bool follow(int place) {
    const Op op = source_.terms[place].op;
    do {
      chain_.push_back(source_.terms[place]);
      place = chain_.back().c;
    } while (op < Op::kCount && source_.terms[place].op == op);
    guide_.pairwise = chain_.size() > 1 || holds_term(source_, place, [](const Term& term) {
                        return is_quantifier(term.op);
                      });
    std::vector<Expr> seen;
    holds_term(source_, place, [&](const Term& term) {
      if (in_row(term) && accesses_.size() < kMostPins) note_access(term.a, seen);
      return false;
    });
    return !accesses_.empty();
  }

  void note_access(int index, std::vector<Expr>& seen) {
    const auto same_term = [](const Term& a, const Term& b) {
      return a.op == b.op && a.variable == b.variable && a.number == b.number;
    };
    const Expr own = out_.take(out_.copy(source_, index));
    const auto is_inner = [&](const Term& term) {
      return in_row(term) ||
             (term.op == Op::kBound && std::ranges::count(chain_, term.number, &Term::number) == 0);
    };
    if (holds_term(source_, index, is_inner) || std::ranges::any_of(seen, [&](const Expr& other) {
          return std::ranges::equal(own.terms, other.terms, same_term);
        }))
      return;
    seen.push_back(own);
    for (std::size_t level = chain_.size(); level-- > 0;) {
      const auto is_name = [&](const Term& term) {
        return term.op == Op::kBound && term.number == chain_[level].number;
      };
      const std::optional<Int> slope = slope_of(source_, index, is_name);
      if (slope == 0) continue;
      const auto as_zero = [&](const Term& term) {
        return is_name(term) ? std::optional(out_.constant(0)) : std::nullopt;
      };
      if (slope) accesses_.push_back({level, *slope, out_.copy(source_, index, as_zero)});
      return;
    }
  }

  // The value of its name at which an access reads the current row.
  int pin(const Access& access) {
    const int offset = out_.join(Op::kSubtract, out_.variable(guide_.position), access.rest);
    return access.slope == 1 ? offset : out_.join(Op::kDivide, offset, out_.constant(access.slope));
  }

  // The greatest value of a name at which no later row is read.
  std::optional<int> last_decided(std::size_t level) {
    std::optional<int> last;
    for (const Access& access : accesses_) {
      if (access.level == level && access.slope == 1)
        last = last ? out_.join(Op::kMin, *last, pin(access)) : pin(access);
    }
    return last;
  }

  // One level of the chain around `body`, over the cases that are decided; or over just one of
  // them.
  int quantified(Op op, std::size_t level, int body, std::optional<int> only) {
    int first = out_.copy(source_, chain_[level].a);
    int last = out_.copy(source_, chain_[level].b);
    if (const std::optional<int> decided = last_decided(level))
      last = out_.join(Op::kMin, last, *decided);
    if (only) {
      first = out_.join(Op::kMax, first, *only);
      last = out_.join(Op::kMin, last, *only);
    }
    return out_.push({.op = op,
                      .a = first,
                      .b = last,
                      .c = body,
                      .number = chain_[level].number,
                      .lenient = true});
  }

  // Whether some case that reads the current row is true, or with `falsely` false.
  int new_cases(bool falsely) {
    int body = out_.copy(source_, chain_.back().c);
    if (falsely) body = out_.join(Op::kNot, body);
    int any = -1;
    for (const Access& access : accesses_) {
      int cases = body;
      for (std::size_t level = chain_.size(); level-- > 0;) {
        cases = quantified(Op::kAny, level, cases,
                           level == access.level ? std::optional(pin(access)) : std::nullopt);
      }
      any = any < 0 ? cases : out_.join(Op::kOr, any, cases);
    }
    return any;
  }

  bool keep_tally() {
    const std::optional<int> decided = last_decided(0);
    if (!decided) return false;
    const int before_first =
        out_.join(Op::kSubtract, out_.copy(source_, chain_[0].a), out_.constant(1));
    const int done = out_.join(Op::kMax, before_first, *decided);
    guide_.later = out_.take(out_.join(Op::kSubtract, out_.copy(source_, chain_[0].b), done));
    guide_.tally = grammar_.add({.role = Role::kTotal, .at = source_.at});
    block_.totals.push_back(guide_.tally);
    return true;
  }

  Grammar& grammar_;
  Block& block_;
  Expr source_;
  Rewriter out_;
  VarId hook_ = kNoVar;  // the last variable that it reads
  Guide guide_;
  std::vector<Term> chain_;
  std::vector<Access> accesses_;
};

// The last variable that a condition reads, if its values can be chosen one by one to meet it.
VarId pinned_variable(const Grammar& grammar, const Block& block, const Expr& condition) {
  VarId hook = kNoVar;
  for (const Term& term : condition.terms) {
    const bool may_fail = (term.op == Op::kDivide || term.op == Op::kModulo) &&
                          condition.terms[term.b].op != Op::kConstant;
    if (may_fail || (term.variable != kNoVar && (grammar[term.variable].is_running() ||
                                                 grammar[term.variable].diagonal != kNoVar)))
      return kNoVar;
    hook = std::max(hook, term.variable);
  }
  if (hook < block.first) return kNoVar;
  const Variable& last = grammar[hook];
  const bool fits = last.remembered && last.branches.size() == block.branch_depth &&
                    last.loops.size() == block.depth + (last.width != kNoVar ? 2 : 1);
  return fits ? hook : kNoVar;
}

void add_pin(Grammar& grammar, const Block& block, const Expr& condition) {
  const VarId hook = pinned_variable(grammar, block, condition);
  if (hook == kNoVar) return;
  const auto in_row = [&](const Term& term) {
    return term.op == Op::kElement && grammar[term.variable].loops == grammar[hook].loops;
  };
  Rewriter out(condition);
  std::map<VarId, int> last;  // the last place that it reads in each column of the hook's rows
  for (const Term& term : condition.terms) {
    if (!in_row(term)) continue;
    if (holds_term(condition, term.a, in_row) ||
        grammar[term.variable].branches != grammar[hook].branches)
      return;
    const int place =
        out.join(Op::kSubtract, out.copy(condition, term.a), out.constant(term.number));
    const auto [entry, is_first] = last.emplace(term.variable, place);
    if (!is_first) entry->second = out.join(Op::kMax, entry->second, place);
  }
  const int marked = out.copy(condition, condition.root(), [&](Term term) -> std::optional<int> {
    if (!in_row(term)) return std::nullopt;
    term.a = term.b = out.copy(condition, term.a);
    return out.push(term);
  });
  // Which column is read last may depend on the sizes. The others are never due.
  for (const auto& [column, place] : last) {
    int due = place;
    for (const auto& [other, theirs] : last) {
      if (other == column) continue;
      const int is_later = out.join(other < column ? Op::kAtMost : Op::kLess, theirs, place);
      due = out.push({.op = Op::kIf, .a = is_later, .b = due, .c = out.constant(-1)});
    }
    grammar.variables[column].pins.push_back({out.take(due), out.take(marked)});
  }
}

}  // namespace

void add_guides(Grammar& grammar, Block& block, const Expr& condition) {
  if (condition.has_quantifier()) {
    GuideMaker(grammar, block, condition).make();
  } else {
    add_counter_guides(grammar, block, condition);
    add_pin(grammar, block, condition);
  }
}

}  // namespace gauntlet::gen
