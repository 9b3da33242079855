// A line with `as` becomes its values with a literal before each and after the last. A literal
// takes the place of the space between two values, so an empty one joins them.
#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "gen/grammar/compiler.h"
#include "gen/grammar/compound.h"

namespace gauntlet::gen {
namespace {

constexpr std::string_view kUncountable =
    "an element may be empty, so a reader could not count them";

// "{name:02,}" and the text before it. The last piece of a template has only text.
struct Piece {
  std::string before;
  std::string name;
  int width = 0;
  std::optional<std::string> separator;
};

void read_field(std::string_view field, Piece& piece, const Node& as) {
  constexpr int kMostWidth = 38;
  const std::size_t colon = field.find(':');
  piece.name = field.substr(0, colon);
  if (colon == std::string_view::npos) return;
  field.remove_prefix(colon + 1);
  if (!field.empty() && is_digit(field[0])) {
    const bool filled = field[0] == '0';
    for (; !field.empty() && is_digit(field[0]) && piece.width <= kMostWidth;
         field.remove_prefix(1)) {
      piece.width = piece.width * 10 + (field[0] - '0');
    }
    if (!filled || piece.width < 1 || piece.width > kMostWidth) {
      as.fail(fmt::format("a width is written as in {{{}:02}}, and lies in 1..{}",
                          printable(piece.name), kMostWidth));
    }
    if (field.empty()) return;
  }
  piece.separator = field;
}

std::vector<Piece> read_template(const Node& as) {
  if (!as.is_scalar()) as.fail(R"(put this template in quotes, as in "{h}:{m}")");
  std::string_view text = as.as_text();
  if (text.find_first_of("\r\n") != std::string_view::npos) as.fail("a template is one line");
  std::vector<Piece> pieces(1);
  while (!text.empty()) {
    const bool doubled = text.starts_with("{{") || text.starts_with("}}");
    if (doubled || (text[0] != '{' && text[0] != '}')) {
      pieces.back().before += text[0];
      text.remove_prefix(doubled ? 2 : 1);
      continue;
    }
    const std::size_t end = text.find('}');
    if (end == 0 || end == std::string_view::npos)
      as.fail("a brace has no partner; for a plain one write {{ or }}");
    read_field(text.substr(1, end - 1), pieces.back(), as);
    text.remove_prefix(end + 1);
    pieces.emplace_back();
  }
  return pieces;
}

void spell(Grammar& grammar, Step& step, const Piece& piece, const Node& as) {
  const VarId id = step.compound ? step.compound->variable : step.variable;
  const bool is_rows = step.kind == Step::Kind::kRepeat;
  if (piece.separator && !is_rows && (!step.compound || grammar[id].is_text)) {
    as.fail(fmt::format("'{0}' is no array, so it takes no separator; for a width write {{{0}:02}}",
                        printable(piece.name)));
  }
  if (piece.width > 0 && (is_rows || !grammar[id].notation.is_number())) {
    as.fail(fmt::format("'{}' is no number, so it takes no width", printable(piece.name)));
  }
  if (is_rows) {
    step.repeat.separator = piece.separator.value_or(" ");
    return;
  }
  Notation& notation = grammar.variables[id].notation;
  const Interval values = declared_values(grammar, id);
  const Int limit = power(10, piece.width + notation.places);
  notation.spelled = true;
  notation.spelling = {piece.width, piece.width > 0 && values.low > -limit && values.high < limit,
                       piece.separator.value_or(" ")};
}

// Makes sure that a reader, which takes as much as it can for each value, stops where the writer
// did. Otherwise one text could stand for two inputs.
class Borders {
 public:
  // The ways in which some text can begin. An empty one says that there may be no text.
  using Starts = std::vector<std::string>;

  Borders(const Grammar& grammar, const Node& as) : grammar_(grammar), as_(as) {}

  void check(std::span<Step> steps, Starts after) const {
    for (std::size_t i = steps.size(); i-- > 0;) {
      check(steps[i], after);
      after = followed(starts(steps[i]), after);
    }
  }

  Starts starts(std::span<const Step> steps) const {
    Starts all = {""};
    for (const Step& step : steps) all = followed(all, starts(step));
    return all;
  }

 private:
  static Starts followed(Starts first, const Starts& then) {
    if (std::erase(first, "") > 0) first.insert(first.end(), then.begin(), then.end());
    return first;
  }

  Starts starts(VarId id) const {
    Starts all;
    const bool never_negative = grammar_[id].notation.is_number() &&
                                !grammar_[id].notation.minus_zero &&
                                declared_values(grammar_, id).low >= 0;
    for (int byte = 1; byte <= UINT8_MAX; ++byte) {
      const auto c = static_cast<char>(byte);
      if (c == '-' && never_negative) continue;
      if (grammar_[id].notation.can_start(c) || (c == '-' && grammar_[id].has_sign))
        all.emplace_back(1, c);
    }
    return all;
  }

  bool may_be_empty(VarId count) const { return declared_values(grammar_, count).low < 1; }

  Starts starts(const Step& step) const {
    if (step.kind == Step::Kind::kScalar) return starts(step.variable);
    if (!step.has_value()) return {step.literal};
    Starts all = step.compound ? starts(step.compound->variable) : starts(step.blocks[0].steps);
    if (!step.compound && std::ranges::count(all, "") > 0)
      all.push_back(step.repeat.separator.value_or(" "));
    if (may_be_empty(step.compound ? step.compound->extents[0] : step.variable)) all.emplace_back();
    return all;
  }

  [[noreturn]] void fail(VarId id, const std::string& next) const {
    as_.fail(fmt::format("a reader could not tell where {} ends, as '{}' may follow it",
                         grammar_[id].name, printable(next)));
  }

  static bool runs_on(const Notation& notation, char next) {
    if (notation.is_number()) {
      if (notation.places == 0) return !notation.spelling.fixed && is_digit(next);
      return notation.least_places < notation.places && (is_digit(next) || next == '.');
    }
    return std::ranges::any_of(notation.words, [&](const std::string& word) {
      return std::ranges::any_of(notation.words, [&](const std::string& longer) {
        return longer.starts_with(word + next);
      });
    });
  }

  void check_token(VarId id, const Starts& after) const {
    for (const std::string& next : after) {
      if (runs_on(grammar_[id].notation, next[0])) fail(id, next);
    }
  }

  // Of a list whose length is not stated; `opens` says what an element can start with.
  template <typename Opens>
  void check_end(VarId id, VarId count, const std::string& separator, const Starts& after,
                 const Opens& opens) const {
    if (grammar_[count].domain.is_exact()) return;
    for (const std::string& next : after) {
      const bool goes_on = next.starts_with(separator)
                               ? next.size() == separator.size() || opens(next[separator.size()])
                               : separator.starts_with(next);
      if (goes_on || (may_be_empty(count) && opens(next[0]))) fail(id, next);
    }
  }

  void check(Step& step, Starts after) const {
    if (step.kind == Step::Kind::kScalar) return check_token(step.variable, after);
    if (step.compound) {
      const VarId id = step.compound->variable;
      const Notation& notation = grammar_[id].notation;
      const std::string separator = grammar_[id].is_text ? "" : notation.spelling.separator;
      check_end(id, step.compound->extents[0], separator, after,
                [&](char c) { return notation.can_start(c); });
      check_token(id, followed({separator}, starts(id)));
      return check_token(id, after);
    }
    if (step.kind != Step::Kind::kRepeat) return;
    RepeatRules& rules = step.repeat;
    const std::string separator = rules.separator.value_or(" ");
    const Starts first = starts(step.blocks[0].steps);
    rules.opening.clear();
    for (const std::string& start : first) rules.opening += start.substr(0, 1);
    if (std::ranges::count(first, "") > 0) {
      if (!grammar_[step.variable].domain.is_exact() &&
          (separator.empty() || may_be_empty(step.variable)))
        as_.fail(kUncountable);
      rules.opening.clear();
    }
    check_end(step.variable, step.variable, separator, after, [&](char c) {
      return rules.opening.empty() || rules.opening.find(c) != std::string::npos;
    });
    for (const std::string& next : followed({separator}, first)) {
      if (!next.empty()) after.push_back(next);
    }
    check(step.blocks[0].steps, after);
  }

  const Grammar& grammar_;
  const Node& as_;
};

}  // namespace

void Compiler::fields(const std::vector<Node>& named, const Node* as) {
  if (as == nullptr && spelling_ == 0) {
    for (const Node& field : named) value(field);
    return;
  }
  const Node& form = as != nullptr ? *as : named[0];
  std::vector<Piece> pieces =
      as != nullptr ? read_template(*as) : std::vector<Piece>(named.size() + 1);
  std::vector<std::string> wanted;
  std::vector<std::string> found;
  for (std::size_t i = 0; i < named.size(); ++i) {
    wanted.push_back(named[i].key);
    if (as == nullptr) pieces[i] = {i == 0 ? "" : " ", named[i].key};
  }
  for (std::size_t i = 0; i + 1 < pieces.size(); ++i) found.push_back(pieces[i].name);
  if (found != wanted) {
    form.fail(wanted.empty()
                  ? "there is no value for this template to name; for a plain brace write {{ or }}"
                  : fmt::format("this template must name each value once, in their order: {{{}}}",
                                printable(join(wanted, "}, {"))));
  }

  Block& block = *open_.back();
  const std::size_t first = block.steps.size();
  ++spelling_;
  for (std::size_t i = 0; i <= named.size(); ++i) {
    append({.kind = Step::Kind::kLiteral,
            .literal = pieces[i].before,
            .joints = {i == 0, i == named.size()},
            .at = form.at});
    if (i == named.size()) break;
    const std::size_t before = block.steps.size();
    value(named[i]);
    if (block.steps.size() != before + 1)
      named[i].fail("a tuple in a pool cannot be spelled with 'as'");
    spell(grammar_, block.steps.back(), pieces[i], form);
  }
  if (--spelling_ > 0) return;

  const std::span<Step> steps = std::span(block.steps).subspan(first);
  const Borders borders(grammar_, form);
  const bool is_element =
      !loops_.empty() && block.branch == kNoVar && grammar_[loops_.back()].name.starts_with("len(");
  if (is_element && !grammar_[loops_.back()].domain.is_exact() &&
      std::ranges::count(borders.starts(steps), "") > 0) {
    form.fail(kUncountable);
  }
  borders.check(steps, is_element ? Borders::Starts{" ", "\n"} : Borders::Starts{"\n"});
}

}  // namespace gauntlet::gen
