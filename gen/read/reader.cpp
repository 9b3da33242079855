#include "gen/read/reader.h"

#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"
#include "gen/grammar/compound.h"
#include "gen/read/scan.h"
#include "gen/sets/row_set.h"

namespace gauntlet::gen {
namespace {

// In a grammar that is not ambiguous, each branch starts with a fixed value of its own.
std::size_t tagged_branch(const Grammar& grammar, std::span<const Block> branches,
                          Scanner& scanner) {
  std::int64_t number = 0;
  const bool is_number = scan_integer(scanner.ahead(Scanner::kMargin).data(), number) > 0;
  const auto matches = [&](const Block& branch) {
    const auto first =
        std::ranges::find_if(branch.steps, [](const Step& step) { return step.has_value(); });
    const Variable& tag = grammar[first->variable];
    const Int value = tag.domain.ranges[0].low.terms.back().number;
    if (tag.notation.form == Notation::Form::kInteger) return is_number && number == value;
    const std::string word = tag.notation.write(value);
    const std::string_view rest = scanner.ahead(word.size() + 1);
    return rest.size() > word.size() && rest.starts_with(word) &&
           (rest[word.size()] == ' ' || rest[word.size()] == '\n');
  };
  return std::ranges::find_if(branches, matches) - branches.begin();
}

}  // namespace

Reader::Reader(const Grammar& grammar, Record& record, Scanner scanner, Sink* sink, Reach* reach)
    : grammar_(grammar),
      scanner_(std::move(scanner)),
      sink_(sink),
      reach_(reach),
      record_(record) {}

std::optional<Violation> Reader::read() {
  const std::string_view start = scanner_.ahead(3);
  if (start.starts_with(kByteOrderMark)) return Violation{1, 1, "the file has a byte-order mark"};
  if (has_utf16_mark(start)) {
    return Violation{1, 1, "the file is in UTF-16; save it as ASCII or UTF-8"};
  }
  record_.clear();
  if (block(grammar_.root) && end_of_file()) return std::nullopt;
  return violation_;
}

bool Reader::end_of_file() {
  return scanner_.peek() == Scanner::kEnd || unexpected([] { return "the end of the file"; });
}

bool Reader::block(const Block& block) {
  record_.enter(block);
  const bool whole = std::ranges::all_of(block.steps, [&](const Step& next) {
    if (next.kind == Step::Kind::kEndLine) return end_line();
    const bool read = next.kind == Step::Kind::kScalar ? scalar(next.variable) : step(next);
    const Expr* gap = record_.take_gap();
    return gap == nullptr ? read : fail([&] { return unmet(*gap); });
  });
  for (std::size_t i = 0; reach_ != nullptr && i < block.totals.size(); ++i) {
    reach_->of[block.totals[i]].add(point(record_[block.totals[i]]), kEverything);
  }
  return whole;
}

// Any but the two commonest, which block() takes itself.
bool Reader::step(const Step& step) {
  switch (step.kind) {
    case Step::Kind::kCompound: {
      if (!compound(*step.compound)) return false;
      const Expr* broken = record_.keep_text(step.compound->variable);
      return broken == nullptr || fail([&] { return unmet(*broken); });
    }
    case Step::Kind::kLiteral:
      return literal(step.literal, step.joints);
    case Step::Kind::kGuide:
      return true;
    case Step::Kind::kRepeat:
      return repeat(step);
    case Step::Kind::kOneOf:
      return one_of(step);
    case Step::Kind::kRequire:
      return holds(step.expr);
    default: {
      const Int value = record_.evaluate(step.expr);
      if (step.derived != kNoVar && !check(step.derived, value)) return false;
      record_.set(step.variable, value);
      return true;
    }
  }
}

bool Reader::holds(const Expr& condition) {
  return record_.evaluate(condition) != 0 || fail([&] { return unmet(condition); });
}

// Takes an extent that earlier values state.
bool Reader::extent(VarId id) {
  const Domain& domain = grammar_[id].domain;
  const Int size = record_.evaluate(domain.ranges[0].low);
  if (size >= 0) return check(id, size);
  return fail([&] { return fmt::format("the size {} = {} is negative", domain.text, size); });
}

bool Reader::compound(const Compound& compound) {
  const auto needs_hold = [&] {
    return std::ranges::all_of(compound.needs, [&](const Expr& need) { return holds(need); });
  };
  if (!grammar_[compound.extents[0]].domain.is_exact()) return compound.read(*this) && needs_hold();
  return std::ranges::all_of(compound.extents, [&](VarId id) { return extent(id); }) &&
         needs_hold() && compound.read(*this);
}

bool Reader::has_another_row(const Step& step, Int rows) {
  const RepeatRules& rules = step.repeat;
  switch (rules.until) {
    case RepeatRules::Until::kCount:
      return rows < record_[step.variable];
    case RepeatRules::Until::kEndOfFile:
      return scanner_.peek() != Scanner::kEnd;
    case RepeatRules::Until::kEndOfLine:
      if (!rules.separator) return !is_at_end_of(step.variable, true);
      return goes_on(rows > 0 ? std::string_view(*rules.separator) : "", [&](char next) {
        return rules.opening.empty() || rules.opening.find(next) != std::string::npos;
      });
    default: {
      const std::string_view text(rules.terminator.data(), rules.terminator.size() - 1);
      const std::string_view rest = scanner_.ahead(text.size() + 1);
      return !rest.empty() &&
             (!rest.starts_with(text) || (rest.size() > text.size() && rest[text.size()] != '\n' &&
                                          rest[text.size()] != '\r'));
    }
  }
}

bool Reader::repeat(const Step& step) {
  const RepeatRules& rules = step.repeat;
  const bool counted = rules.until == RepeatRules::Until::kCount;
  if (counted && !extent(step.variable)) return false;
  for (const VarId id : rules.columns) record_.forget(id);
  record_.begin_rows(rules);
  if (sink_ != nullptr) sink_->begin_rows();
  std::optional<RowSet> seen;
  if (!rules.distinct.empty()) seen.emplace();
  std::vector<Int> key;
  std::vector<Int> last;
  Int rows = 0;
  for (; has_another_row(step, rows); ++rows) {
    if (rules.separator && rows > 0 && !literal(*rules.separator, {})) return false;
    Scanner::Place start = place();
    record_.set(rules.index, grammar_[rules.index].start + rows);
    if (sink_ != nullptr) sink_->begin_row(0);
    if (!block(step.blocks[0])) return false;
    record_.end_row(rules);
    if (sink_ != nullptr) sink_->end_row();
    if (place().offset == start.offset) {
      if (!counted && !rules.separator)
        return unexpected([] { return "another row, or their end"; });
      if (++silent_rows_ > kMostHeldValues) {
        throw UserError(step.at, fmt::format("a repeat is limited to {} rows that print nothing",
                                             kMostHeldValues));
      }
    }
    start.offset += start.offset > start.line_start ? 1 : 0;
    const auto complain = [&](const std::vector<VarId>& ids, std::string_view fault) {
      return fail(start, [&] {
        std::vector<std::string> parts;
        parts.reserve(ids.size());
        for (const VarId id : ids) {
          parts.push_back(grammar_[id].role == Role::kScalar ? shown(id, record_[id])
                                                             : grammar_[id].name);
        }
        return fmt::format("{} {}", join(parts, ", "), fault);
      });
    };
    if (seen) {
      record_.row_key(rules.distinct, key);
      if (!seen->insert(key)) return complain(rules.distinct, "came before, but must be distinct");
    }
    if (rules.sorted.empty()) continue;
    record_.row_key(rules.sorted, key);
    if (rows > 0 && (rules.descending ? last < key : key < last)) {
      return complain(rules.sorted, "is out of sorted order");
    }
    last.swap(key);
  }
  if (counted) return true;
  if (!check(step.variable, rows)) return false;
  if (rules.until != RepeatRules::Until::kTerminator) return true;
  if (scanner_.peek() == Scanner::kEnd) {
    return unexpected([&] { return fmt::format("the closing line '{}'", trim(rules.terminator)); });
  }
  scanner_.skip(rules.terminator.size() - 1);
  line_open_ = true;
  last_ = kNoVar;
  return end_line();
}

// Reads up to the branch's first line end, where end_line() stops it, and comes back.
bool Reader::first_line_matches(const Block& branch) {
  Sink* const sink = std::exchange(sink_, nullptr);
  Reach* const reach = std::exchange(reach_, nullptr);
  const bool outermost = !std::exchange(trying_, true);
  const bool line_open = line_open_;
  const Scanner::Place start = place();
  if (outermost) scanner_.pin();
  record_.save();
  const bool matches = block(branch) || matched_;
  record_.restore();
  scanner_.rewind(start, outermost);
  line_open_ = line_open;
  signed_ = false;
  trying_ = !outermost;
  matched_ &= !outermost;
  sink_ = sink;
  reach_ = reach;
  return matches;
}

std::size_t Reader::find_branch(std::span<const Block> branches) {
  if (!grammar_.ambiguous) {
    const std::size_t tagged = tagged_branch(grammar_, branches, scanner_);
    if (tagged < branches.size()) return tagged;
  }
  const bool explaining = std::exchange(explaining_, false);
  const auto branch = std::ranges::find_if(
      branches, [&](const Block& candidate) { return first_line_matches(candidate); });
  explaining_ = explaining;
  return branch - branches.begin();
}

bool Reader::one_of(const Step& step) {
  const std::size_t number = find_branch(step.blocks);
  if (matched_) return false;
  if (number == step.blocks.size()) return explaining_ && fail_every_branch(step);
  const Block& branch = step.blocks[number];
  if (reach_ != nullptr) reach_->of[branch.branch].add(point(1), point(1));
  if (sink_ != nullptr) {
    sink_->begin_rows();
    sink_->begin_row(number);
  }
  if (!block(branch)) return false;
  if (sink_ != nullptr) sink_->end_row();
  return true;
}

// The branch that gets furthest into the line is likely the one that was meant.
bool Reader::fail_every_branch(const Step& step) {
  std::vector<std::pair<std::string, Violation>> furthest;
  for (const Block& branch : step.blocks) {
    token_ = place();
    first_line_matches(branch);
    if (!furthest.empty() && violation_.column < furthest[0].second.column) continue;
    if (!furthest.empty() && violation_.column > furthest[0].second.column) furthest.clear();
    furthest.emplace_back(grammar_[branch.branch].name, violation_);
  }
  std::vector<std::string> reasons;
  reasons.reserve(furthest.size());
  for (const auto& [name, violation] : furthest) {
    reasons.push_back(fmt::format("as {}, {}", name, violation.message));
  }
  violation_ = furthest[0].second;
  const auto says_the_same = [&](const auto& entry) {
    return entry.second.message == violation_.message;
  };
  if (std::ranges::all_of(furthest, says_the_same)) return false;
  violation_.message = printable_line("no branch fits: " + join(reasons, "; "), 400);
  return false;
}

}  // namespace gauntlet::gen
