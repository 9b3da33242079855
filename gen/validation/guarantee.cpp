#include "gen/validation/guarantee.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "gen/grammar/binder.h"
#include "gen/grammar/compiler.h"
#include "gen/values/kinds.h"

namespace gauntlet::gen {
namespace {

constexpr int kAnswerPlaces = 12;
constexpr Int kFar = Int{1} << 60;

// Times 10^places, with further digits cut off. A very long number stays a large one.
std::optional<Int> number_in(std::string_view token, int places) {
  const bool negative = token.starts_with('-');
  if (negative || token.starts_with('+')) token.remove_prefix(1);
  const std::size_t exponent_at = std::min(token.find_first_of("eE"), token.size());
  const std::string_view plain = token.substr(0, exponent_at);
  const std::size_t dot = std::min(plain.find('.'), plain.size());
  std::string digits =
      std::string(plain.substr(0, dot)).append(plain.substr(std::min(dot + 1, plain.size())));
  std::string_view exponent = exponent_at == token.size() ? "0" : token.substr(exponent_at + 1);
  const bool shrinks = exponent.starts_with('-');
  if (shrinks || exponent.starts_with('+')) exponent.remove_prefix(1);
  if (!is_number(digits) || !is_number(exponent) || exponent.size() > 3) return std::nullopt;
  const auto length = static_cast<std::int64_t>(dot) + places +
                      (shrinks ? -1 : 1) * std::stoi(std::string(exponent));
  digits.resize(static_cast<std::size_t>(std::max<std::int64_t>(length, 0)), '0');
  Int value = 0;
  for (const char digit : digits) value = std::min(times(value, 10) + (digit - '0'), kInfinity / 4);
  return negative ? -value : value;
}

// 0 if the term is as wanted.
Int distance_of(const Expr& expr, int place, bool wanted, const Memory& memory) {
  const Term& term = expr.terms[place];
  const Int value = expr.evaluate(place, memory);
  if (value != kAbsent && (value != 0) == wanted) return 0;
  if (term.op == Op::kNot) return distance_of(expr, term.a, !wanted, memory);
  if (term.op == Op::kAnd || term.op == Op::kOr) {
    const Int a = distance_of(expr, term.a, wanted, memory);
    const bool needs_both = (term.op == Op::kAnd) == wanted;
    // The second part may have no meaning until the first holds.
    if (needs_both && a > 0) return std::min(a, kFar / 4) + kFar / 4;
    const Int b = distance_of(expr, term.b, wanted, memory);
    return std::max<Int>(needs_both ? b : std::min(a, b), 1);
  }
  if (value == kAbsent) return kFar;
  if (term.op < Op::kLess || term.op > Op::kUnequal) return 1;
  return std::min(magnitude(expr.evaluate(term.a, memory) - expr.evaluate(term.b, memory)) + 1,
                  kFar);
}

}  // namespace

// Gives each thing that a condition reads of a run a variable, so that it binds as any expression
// does.
class Guarantee::Translator {
 public:
  Translator(const Node& item, const Node& constants)
      : item_(item), grammar_(compile({.kind = Node::Kind::kList}, constants, all_kinds())) {}

  Condition translate() {
    Syntax syntax = parse_expression(item_.as_text(), item_.at);
    visit(syntax);
    if (condition_.readings.empty())
      item_.fail("a 'where' speaks of the 'answer', or of the solution's probes");
    syntax = {.op = Op::kAnd, .operands = {syntax, {.number = 1}}, .text = item_.text};
    condition_.whole = Binder(grammar_, {}, grammar_.size() - 1, item_.at).bind(syntax);
    for (VarId id = 0; id < grammar_.size(); ++id) {
      if (condition_.readings[id].of == Reading::Of::kNumber)
        grammar_.variables[id].notation.places = kAnswerPlaces;
    }
    condition_.decimal = Binder(grammar_, {}, grammar_.size() - 1, item_.at).bind(syntax);
    return std::move(condition_);
  }

 private:
  static bool is_answer(const Syntax& syntax) {
    return syntax.op == Op::kVariable && syntax.name == "answer";
  }

  Syntax variable(Reading::Of of, std::string name = "") {
    const std::string own = fmt::format("#{}", grammar_.size());
    grammar_.add({.name = own, .at = item_.at, .previous = grammar_.size() - 1});
    condition_.readings.push_back({of, std::move(name)});
    return {.op = Op::kVariable, .name = own};
  }

  void visit(Syntax& syntax) {
    if (syntax.op == Op::kElement || Binder::is_total(syntax) ||
        (syntax.op == Op::kCall && syntax.name == "len")) {
      item_.fail(
          fmt::format("'where' sees only the answer's first token and the probes, so '{}' belongs "
                      "in a 'require'",
                      printable_line(syntax.text)));
    }
    if (syntax.op == Op::kText)
      item_.fail("quoted text can only be compared with 'answer', by == or !=");
    if (syntax.op == Op::kVariable && !grammar_.constants.contains(syntax.name)) {
      syntax =
          variable(is_answer(syntax) ? Reading::Of::kNumber : Reading::Of::kProbe, syntax.name);
      return;
    }
    const bool equates = (syntax.op == Op::kEqual || syntax.op == Op::kUnequal) &&
                         std::ranges::any_of(syntax.operands, is_answer);
    const bool negated = syntax.op == Op::kUnequal;
    const auto text = std::ranges::find(syntax.operands, Op::kText, &Syntax::op);
    if (equates && text != syntax.operands.end()) {
      if (text->name.find_first_of(" \t") != std::string::npos)
        item_.fail("'answer' is the first token alone, so it holds no space");
      syntax = variable(Reading::Of::kIsText, text->name);
    } else {
      for (Syntax& operand : syntax.operands) visit(operand);
      if (!equates) return;
      // A word is unequal to every number.
      syntax.op = Op::kEqual;
      syntax = {.op = Op::kAnd, .operands = {variable(Reading::Of::kIsNumber), syntax}};
    }
    if (negated) syntax = {.op = Op::kNot, .operands = {syntax}};
  }

  const Node& item_;
  Grammar grammar_;
  Condition condition_;
};

void Guarantee::add(const Node& where, const Node& constants) {
  for (const Node& item : where.as_list())
    conditions_.push_back(Translator(item, constants).translate());
}

std::string Guarantee::text() const {
  std::vector<std::string> texts;
  texts.reserve(conditions_.size());
  for (const Condition& condition : conditions_) texts.push_back(condition.whole.text);
  return join(texts, "\n");
}

std::optional<Refusal> Guarantee::refusal(const solve::Answer& answer) const {
  std::string_view token = trim(answer.text);
  token = token.substr(0, token.find_first_of(" \t\r\n"));
  const int places = token.find_first_of(".eE") == std::string_view::npos ? 0 : kAnswerPlaces;
  const std::optional<Int> number = number_in(token, places);
  std::optional<Refusal> refusal;
  for (const Condition& condition : conditions_) {
    Memory memory;
    std::vector<std::string> facts;
    for (const Reading& reading : condition.readings) {
      std::string fact = fmt::format("answers '{}'", printable_line(token, 40));
      Int value = reading.of == Reading::Of::kIsText     ? Int{token == reading.name}
                  : reading.of == Reading::Of::kIsNumber ? Int{number.has_value()}
                                                         : number.value_or(kAbsent);
      if (reading.of == Reading::Of::kProbe) {
        const auto probe = std::ranges::find(answer.probes, reading.name, &solve::Probe::name);
        value = probe == answer.probes.end() ? kAbsent : probe->value;
        fact = value == kAbsent ? fmt::format("reports no probe '{}'", reading.name)
                                : fmt::format("reports {} = {}", reading.name, value);
      }
      memory.values.push_back(value);
      if (std::ranges::count(facts, fact) == 0) facts.push_back(std::move(fact));
    }
    const Expr& expr = number && places > 0 ? condition.decimal : condition.whole;
    const Int distance = distance_of(expr, expr.terms.back().a, true, memory);
    if (distance == 0) continue;
    if (!refusal) {
      refusal = {fmt::format("'{}' does not hold: the solution {} (required at {})",
                             printable_line(expr.text), join(facts, " and "), expr.at.to_string()),
                 0};
    }
    refusal->distance =
        static_cast<std::int64_t>(std::min(refusal->distance.value_or(0) + distance, 4 * kFar));
  }
  return refusal;
}

}  // namespace gauntlet::gen
