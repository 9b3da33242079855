#include "gen/values/pattern/pattern.h"

#include <array>

#include <fmt/format.h>

#include "core/base/text.h"
#include "gen/grammar/prose.h"
#include "gen/read/reader.h"
#include "gen/readers.h"
#include "gen/sample/chooser.h"
#include "gen/values/pattern/automaton.h"
#include "gen/values/sequence/sequence.h"
#include "gen/values/simple/simple.h"

namespace gauntlet::gen {
namespace {

constexpr Int kUsualLength = 100;

// A text that matches a regular expression. Its length is chosen first, as a string's is. Then each
// letter stays as drawn or edited if a match of that length can still follow, and changes if not.
class Pattern final : public Sequence {
 public:
  Pattern(const Node& pattern, bool has_length)
      : automaton(pattern), text_(pattern.text), has_length_(has_length) {}

  bool sample(Chooser& chooser, const Value* old, Sink& sink) const override {
    if (!automaton.can_finish(0, chooser[extents[0]]))
      return chooser.dead_end({variable, nullptr, "has no match of that length"});
    sink.open(layout(), 0);
    std::vector<Int> items = hints(chooser, old);
    if (!chooser.resolve(elements, items)) return false;
    const ValueSet wanted = chooser.allowed_elements(variable);
    const Pick how = chooser.fill() == Fill::kSimplest ? Pick::kMin : chooser.pick(variable);
    std::vector<Int> fitting;
    const std::vector<bool>* listed_for = nullptr;  // with the state below
    int listed_state = 0;
    int state = 0;
    for (std::size_t i = 0; i < items.size(); state = automaton.next(state, items[i++])) {
      const std::vector<bool>& finishing = automaton.finishing(items.size() - i - 1);
      const auto fits = [&](Int letter) {
        const int next = automaton.next(state, letter);
        return next != Automaton::kStuck && finishing[next];
      };
      if (fits(items[i])) continue;
      if (&finishing != listed_for || state != listed_state) {
        listed_for = &finishing;
        listed_state = state;
        fitting.clear();
        for (Int letter = 0; letter < Int{automaton.alphabet().size()}; ++letter) {
          if (fits(letter) && wanted.contains(letter)) fitting.push_back(letter);
        }
      }
      if (fitting.empty())
        return chooser.dead_end({variable, nullptr, "cannot match its pattern with those letters"});
      items[i] = how == Pick::kMin   ? fitting.front()
                 : how == Pick::kMax ? fitting.back()
                                     : chooser.rng().pick(fitting);
    }
    return finish(chooser, items, sink);
  }

  bool read(Reader& reader) const override {
    reader.open(variable, layout(), 0);
    int state = 0;
    const auto inspect = [&](std::span<const Int> block) -> std::optional<Reader::Complaint> {
      for (std::size_t i = 0; i < block.size(); ++i) {
        state = automaton.next(state, block[i]);
        if (state == Automaton::kStuck)
          return {{i, "does not fit the pattern " + printable_line(text_)}};
      }
      return std::nullopt;
    };
    return reader.elements(variable, extents[0], false, inspect) &&
           (automaton.can_finish(state, 0) || reader.fail([&] {
             return fmt::format("{} ends too soon for the pattern {}",
                                reader.grammar()[variable].name, printable_line(text_));
           }));
  }

  ReaderCall reader_call() const override {
    std::vector<Int> classes;
    std::vector<Int> steps;
    std::vector<Int> accepting;
    classes.reserve(Int{automaton.alphabet().size()});
    for (Int letter = 0; letter < Int{automaton.alphabet().size()}; ++letter)
      classes.push_back(automaton.class_of(letter));
    for (int state = 0; state < automaton.states(); ++state) {
      steps.insert(steps.end(), automaton.steps_from(state).begin(),
                   automaton.steps_from(state).end());
      if (automaton.can_finish(state, 0)) accepting.push_back(state);
    }
    return {"read_pattern", {{"classes", classes}, {"steps", steps}, {"accepting", accepting}}};
  }

  std::string explain(const Prose& prose) const override {
    return fmt::format("a string {}{} that matches the regular expression {}", prose.name(variable),
                       has_length_ ? " of " + prose.count(extents[0], "character") : "",
                       Prose::code(text_));
  }

  Automaton automaton;

 private:
  std::string text_;
  bool has_length_;
};

// The lengths that a match can have. Once they repeat, the last range holds all that follow.
Domain lengths_of(const Automaton& automaton, const Position& at) {
  std::vector<Interval> runs;
  const Int end = automaton.settled() + automaton.period();
  for (Int length = 0; length < end; ++length) {
    if (!automaton.can_finish(0, length)) continue;
    if (runs.empty() || runs.back().high + 1 < length) runs.push_back(point(length));
    runs.back().high = length < automaton.settled() ? length : kInfinity - 1;
    if (length >= automaton.settled()) break;
  }
  Domain domain = Domain::between(runs.front().low, runs.back().high, at);
  domain.ranges.clear();
  for (const Interval run : runs)
    domain.ranges.push_back(Domain::between(run.low, run.high, at).ranges[0]);
  domain.ranges[0].exact &= runs.size() == 1;
  if (domain.is_exact()) domain.text = domain.ranges[0].low.text;
  return domain;
}

// Where not every long text can match, a condition leaves out the other lengths.
void keep_to_period(Compiler& compiler, const Automaton& automaton, VarId length,
                    const Node& source) {
  constexpr std::size_t kMostNamed = 64;
  std::vector<std::string> cases = {fmt::format("n < {}", automaton.settled())};
  for (Int size = automaton.settled(); size < automaton.settled() + automaton.period(); ++size) {
    if (automaton.can_finish(0, size))
      cases.push_back(fmt::format("n % {} == {}", automaton.period(), size % automaton.period()));
  }
  if (cases.size() == 1 || Int{cases.size()} > automaton.period() || cases.size() > kMostNamed)
    return;
  Expr condition = compiler.formula(join(cases, " or "), {{"n", length}},
                                    "the length fits the pattern", source.at);
  compiler[length].conditions.push_back(std::move(condition));
}

void compile_pattern(Compiler& compiler, const Node& named) {
  const Node& source = named.get("pattern");
  if (source.is_list()) source.fail("put this pattern in quotes");
  const Node* stated = named.find("length");
  const auto pattern = std::make_shared<Pattern>(source, stated != nullptr);
  pattern->declare(compiler, named, stated != nullptr ? *stated : Node::scalar("0", source.at));
  pattern->make_text(compiler);
  const VarId length = pattern->extents[0];
  Domain lengths = lengths_of(pattern->automaton, source.at);
  const Interval span = {lengths.ranges.front().low.evaluate({}),
                         lengths.ranges.back().high.evaluate({})};
  if (stated != nullptr) {
    compiler[length].limits.push_back(std::move(lengths));
  } else {
    compiler[length].domain = std::move(lengths);
    if (span.high == kInfinity - 1)
      compiler[length].usual = Interval{span.low, span.low + kUsualLength};
  }
  keep_to_period(compiler, pattern->automaton, length, source);

  Variable& letter = compiler[pattern->variable];
  define_letters(letter, pattern->automaton.alphabet());
  letter.shapes = string_shape_names();
  const bool may_vanish = span.low < 1 && declared_values(compiler.grammar(), length).low < 1;
  if (!compiler[length].domain.is_exact() && (may_vanish || letter.notation.has_space()))
    compiler.close_line(named);
  compiler.make_visible(pattern->variable);
  compiler.add(pattern);
}

constexpr auto kPatternOptions = std::to_array<Option>({
    {"pattern", Option::kText, "A regular expression that the whole text matches."},
    {"length", Option::kRange, "The number of characters: an expression or a range."},
});

}  // namespace

constexpr Kind kPatternKind(kPatternOptions, Kind::Takes::kPartOfLine, Kind::Size::kNone,
                            compile_pattern, string_shape_names, assets::read_pattern_py);

}  // namespace gauntlet::gen
