// Translates a compiled grammar into calls on assets/reader.py, which mirrors gen/read: each
// variable becomes a Variable, each block a function, and each step a line or a few.
#include "judge/export/input_validator.h"

#include <array>

#include <fmt/core.h>

#include "core/base/text.h"
#include "gen/grammar/compound.h"
#include "gen/grammar/grammar.h"
#include "gen/values/kinds.h"
#include "judge/export/assets.h"
#include "judge/export/python_text.h"

namespace gauntlet::judge::exporting {
namespace {

using gen::Op;
using gen::VarId;
using Lines = std::vector<std::string>;

// Python's booleans are the integers 0 and 1, and its // and % floor as ours do.
const char* python_operation(Op op) {
  switch (op) {
    case Op::kNegate:
      return "(-{0})";
    case Op::kNot:
      return "(not {0})";
    case Op::kAbs:
      return "abs({0})";
    case Op::kAdd:
      return "({0} + {1})";
    case Op::kSubtract:
      return "({0} - {1})";
    case Op::kMultiply:
      return "({0} * {1})";
    case Op::kDivide:
      return "({0} // {1})";
    case Op::kModulo:
      return "({0} % {1})";
    case Op::kPower:
      return "power({0}, {1})";
    case Op::kLess:
      return "({0} < {1})";
    case Op::kAtMost:
      return "({0} <= {1})";
    case Op::kEqual:
      return "({0} == {1})";
    case Op::kUnequal:
      return "({0} != {1})";
    case Op::kAnd:
      return "bool({0} and {1})";
    case Op::kOr:
      return "bool({0} or {1})";
    case Op::kMin:
      return "min({0}, {1})";
    case Op::kMax:
      return "max({0}, {1})";
    case Op::kGcd:
      return "gcd({0}, {1})";
    case Op::kIf:
      return "({1} if {0} else {2})";
    case Op::kAll:
      return "all({2} for bound_{3} in range({0}, {1} + 1))";
    case Op::kAny:
      return "any({2} for bound_{3} in range({0}, {1} + 1))";
    case Op::kCount:
      return "sum(1 for bound_{3} in range({0}, {1} + 1) if {2})";
    case Op::kSum:
      return "sum({2} for bound_{3} in range({0}, {1} + 1))";
    case Op::kBound:
      return "bound_{3}";
    case Op::kConstant:
    case Op::kVariable:
    case Op::kRunning:
    case Op::kElement:
    case Op::kText:
    case Op::kCall:
      break;
  }
  throw ToolError("an expression holds a term that is no operation");
}

class Translator {
 public:
  explicit Translator(const gen::Grammar& grammar) : grammar_(grammar) {}

  // The body of a function that takes the Reader `reader`.
  std::string translate() {
    for (VarId id = 0; id < grammar_.size(); ++id) declare(id);
    for (const gen::NamedPool& pool : grammar_.pools)
      lines_.push_back("reader.pools.append(Pool(unordered=" + python_bool(pool.unordered) + "))");
    for (VarId id = 0; id < grammar_.size(); ++id) connect(id);
    lines_.push_back("reader.running = " + names(grammar_.running));
    lines_.push_back("reader.columns = " + names(grammar_.columns));
    const std::string root = block(grammar_.root);
    lines_.insert(lines_.end(), {"", root + "()"});
    std::string text;
    for (const std::string& line : lines_) text += line.empty() ? "\n" : "    " + line + "\n";
    return text;
  }

 private:
  std::string name(VarId id) const {
    if (id == gen::kNoVar) return "None";
    std::string word;
    for (const char c : grammar_[id].name.substr(0, 20)) {
      const bool fits = std::isalnum(static_cast<unsigned char>(c)) != 0;
      if (fits || (!word.empty() && word.back() != '_')) word += fits ? c : '_';
    }
    if (word.empty() || is_digit(word[0])) word.insert(0, "value");
    return fmt::format("{}{}v{}", word, word.back() == '_' ? "" : "_", id);
  }

  std::string names(const std::vector<VarId>& ids) const {
    Lines items;
    for (const VarId id : ids) items.push_back(name(id));
    return python_list(items);
  }

  std::string term(const gen::Expr& expr, int place) const {
    if (place < 0) return "";
    const gen::Term& part = expr.terms[place];
    if (part.op == Op::kConstant) return fmt::format("{}", part.number);
    if (part.op == Op::kVariable || part.op == Op::kRunning) return name(part.variable) + ".value";
    if (part.op == Op::kElement) {
      return fmt::format("{}.at({} - {}{}{})", name(part.variable), term(expr, part.a), part.number,
                         part.any_branch ? ", any_branch=True" : "",
                         part.strict ? ", strict=True" : "");
    }
    return fmt::format(fmt::runtime(python_operation(part.op)), term(expr, part.a),
                       term(expr, part.b), term(expr, part.c), part.number);
  }

  std::string value(const gen::Expr& expr) const { return term(expr, expr.root()); }

  // The condition, then what to say if it fails.
  std::string condition(const gen::Expr& expr) const {
    return value(expr) + ", " + python_string("does not hold: " + expr.text);
  }

  void declare(VarId id) {
    const gen::Variable& variable = grammar_[id];
    const gen::Notation& notation = variable.notation;
    Lines ranges;
    for (const gen::Range& range : variable.domain.ranges) {
      ranges.push_back(fmt::format("({}, {})", value(range.low), value(range.high)));
    }
    Lines words;
    for (const std::string& word : notation.words) words.push_back(python_string(word));
    Lines arguments = {python_string(variable.name), "lambda: " + python_list(ranges)};
    const auto option = [&](bool applies, const std::string& text) {
      if (applies) arguments.push_back(text);
    };
    option(notation.places > 0,
           fmt::format("places=({}, {})", notation.least_places, notation.places));
    option(!words.empty(), "words=" + python_list(words));
    option(!notation.alphabet.empty(), "words=" + python_string(notation.alphabet));
    option(variable.prime, "prime=True");
    option(notation.minus_zero, "minus_zero=True");
    option(notation.spelled, fmt::format("spelling=Spelling({}, {}, {})", notation.spelling.width,
                                         python_bool(notation.spelling.fixed),
                                         python_string(notation.spelling.separator)));
    option(variable.is_text, "is_text=True");
    option(variable.start != 0, fmt::format("start={}", variable.start));
    option(variable.index != gen::kNoVar, "index=" + name(variable.index));
    option(variable.role == gen::Role::kExtent && variable.domain.is_exact(), "stated=True");
    option(variable.role == gen::Role::kScalar, "scalar=True");
    option(variable.remembered, "remembered=True");
    option(variable.role == gen::Role::kElement && variable.is_plain() && ranges.size() == 1 &&
               !variable.prime && !notation.spelled &&
               notation.form == gen::Notation::Form::kInteger,
           "plain=True");
    lines_.push_back(fmt::format("{} = Variable({})", name(id), join(arguments, ", ")));
  }

  void connect(VarId id) {
    if (!grammar_[id].tuple.empty())
      lines_.push_back(fmt::format("{}.parts = {}", name(id), names(grammar_[id].tuple)));
    for (const std::size_t pool : grammar_[id].fills)
      lines_.push_back(fmt::format("{}.fills.append(reader.pools[{}])", name(id), pool));
    if (const std::optional<gen::PoolRule>& rule = grammar_[id].pool) {
      constexpr std::array kDemands = {"room", "new", "member", "taken out"};
      lines_.push_back(
          fmt::format("{}.rule = (reader.pools[{}], {}, {}, {})", name(id), rule->pool,
                      python_string(kDemands.at(static_cast<std::size_t>(rule->demand))),
                      rule->most, python_string("does not hold: " + rule->reason.text)));
    }
    for (const gen::Namesake& other : grammar_[id].namesakes) {
      Lines codes;
      for (const gen::Int code : other.codes) codes.push_back(fmt::format("{}", code));
      lines_.push_back(fmt::format("{}.namesakes.append(({}, {}, {}))", name(id),
                                   name(other.variable), other.scale, python_list(codes)));
    }
    for (const gen::Expr& expr : grammar_[id].conditions) {
      lines_.push_back(
          fmt::format("{}.conditions.append((lambda: {}))", name(id), condition(expr)));
    }
    for (const gen::Feed& feed : grammar_[id].feeds) {
      const std::string updated = fmt::format(fmt::runtime(python_operation(feed.op)),
                                              name(feed.total) + ".value", value(feed.term));
      lines_.push_back(
          fmt::format("{}.feeds.append(({}, lambda: {}))", name(id), name(feed.total), updated));
    }
  }

  // Defines a function and returns its name.
  std::string block(const gen::Block& block) {
    Lines body;
    for (const VarId id : block.totals) {
      body.push_back(fmt::format("{0}.value = {0}.start", name(id)));
    }
    for (const std::size_t pool : block.pools)
      body.push_back(fmt::format("reader.pools[{}].clear()", pool));
    for (const VarId id : block.skipped) {
      if (grammar_[id].remembered) body.push_back(name(id) + ".elements.append(ABSENT)");
    }
    for (const gen::Step& next : block.steps) step(next, body);
    if (body.empty()) body.emplace_back("pass");
    std::string function = fmt::format("block_{}", ++blocks_);
    lines_.insert(lines_.end(), {"", "def " + function + "():"});
    for (const std::string& line : body) lines_.push_back("    " + line);
    return function;
  }

  void step(const gen::Step& step, Lines& body) {
    using Kind = gen::Step::Kind;
    Lines blocks;
    for (const gen::Block& inner : step.blocks) blocks.push_back(block(inner));
    switch (step.kind) {
      case Kind::kScalar:
        return body.push_back("reader.simple(" + name(step.variable) + ")");
      case Kind::kCompound:
        return compound(*step.compound, body);
      case Kind::kRepeat:
        return body.push_back(repeat(step, blocks[0]));
      case Kind::kOneOf:
        return body.push_back("reader.one_of(" + join(blocks, ", ") + ")");
      case Kind::kEndLine:
        return body.push_back("reader.end_line()");
      case Kind::kLiteral:
        return body.push_back(fmt::format("reader.literal({}, {}, {})", python_string(step.literal),
                                          python_bool(step.joints.before),
                                          python_bool(step.joints.after)));
      case Kind::kGuide:
        return;
      case Kind::kRequire:
        return body.push_back("require(" + condition(step.expr) + ")");
      case Kind::kLet:
        return body.push_back(name(step.variable) + ".value = " +
                              (step.derived == gen::kNoVar
                                   ? value(step.expr)
                                   : name(step.derived) + ".take(" + value(step.expr) + ")"));
    }
  }

  std::string repeat(const gen::Step& step, const std::string& body) const {
    using Until = gen::RepeatRules::Until;
    const gen::RepeatRules& rules = step.repeat;
    Lines arguments = {body, name(step.variable), name(rules.index)};
    if (rules.until != Until::kCount) {
      arguments.push_back("until=" + python_string(rules.until == Until::kEndOfFile ? "end of file"
                                                   : rules.until == Until::kEndOfLine
                                                       ? "end of line"
                                                       : rules.terminator));
    }
    if (!rules.columns.empty()) arguments.push_back("columns=" + names(rules.columns));
    if (!rules.distinct.empty()) arguments.push_back("distinct=" + names(rules.distinct));
    if (!rules.sorted.empty()) arguments.push_back("ordered=" + names(rules.sorted));
    if (!rules.counters.empty()) arguments.push_back("counters=" + names(rules.counters));
    if (rules.separator) {
      arguments.push_back(fmt::format("separator={}, opening={}", python_string(*rules.separator),
                                      python_string(rules.opening)));
    }
    if (rules.descending) arguments.emplace_back("descending=True");
    return "reader.repeat(" + join(arguments, ", ") + ")";
  }

  void compound(const gen::Compound& compound, Lines& body) const {
    const bool stated = grammar_[compound.extents[0]].domain.is_exact();
    if (stated) {
      for (const VarId id : compound.extents) body.push_back(name(id) + ".settle()");
    } else {
      body.push_back(reading(compound));
    }
    for (const gen::Expr& need : compound.needs) body.push_back("require(" + condition(need) + ")");
    if (stated) body.push_back(reading(compound));
    if (const gen::Variable& own = grammar_[compound.variable]; own.pooled && own.is_text) {
      body.push_back(name(compound.variable) + ".meet_pools()");
    }
  }

  static std::string argument(bool value) { return python_bool(value); }
  static std::string argument(gen::Int value) { return fmt::format("{}", value); }
  static std::string argument(const std::string& text) { return python_string(text); }
  std::string argument(gen::ReaderCall::Named named) const { return name(named.id); }
  template <typename Item>
  std::string argument(const std::vector<Item>& items) const {
    Lines texts;
    for (const Item& item : items) texts.push_back(argument(item));
    return python_list(texts);
  }

  std::string reading(const gen::Compound& compound) const {
    const gen::ReaderCall call = compound.reader_call();
    Lines arguments = {"reader", name(compound.variable)};
    for (const VarId id : compound.extents) arguments.push_back(name(id));
    for (const auto& [key, option] : call.options) {
      arguments.push_back(key + "=" +
                          std::visit([&](const auto& one) { return this->argument(one); }, option));
    }
    return fmt::format("{}({})", call.function, join(arguments, ", "));
  }

  const gen::Grammar& grammar_;
  Lines lines_;
  int blocks_ = 0;
};

}  // namespace

std::string input_validator(const std::map<std::string, gen::Description>& groups) {
  std::string text = std::string(assets::reader_py) + gen::python_of_kinds();
  Lines entries;
  for (const auto& [group, description] : groups) {
    const std::string function = fmt::format("description_{}", entries.size());
    text += fmt::format("\n\ndef {}(reader):\n{}", function,
                        Translator(description.grammar()).translate());
    entries.push_back(python_string(group) + ": " + function);
  }
  return text + fmt::format("\n\nif __name__ == \"__main__\":\n    sys.exit(main({{{}}}))\n",
                            join(entries, ", "));
}

}  // namespace gauntlet::judge::exporting
