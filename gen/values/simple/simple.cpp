// The kinds that are one token, and one integer inside.
#include "gen/values/simple/simple.h"

#include <array>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"
#include "gen/analysis/primes.h"
#include "gen/shapes/arrays.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kMostWordBytes = 200;

// The most places that a range's numbers are written with.
int written_places(const Node& ranges) {
  int places = 0;
  const auto visit = [&](const auto& self, const Syntax& syntax) -> void {
    places = std::max(places, syntax.places);
    for (const Syntax& operand : syntax.operands) self(self, operand);
  };
  for (const Node& item : ranges.as_list()) {
    const RangeSyntax range = parse_range(item.as_text(), item.at);
    visit(visit, range.low);
    if (range.high) visit(visit, *range.high);
  }
  return places;
}

Notation decimal_notation(Compiler& compiler, const Node& value) {
  Interval places = point(written_places(value.get("decimal")));
  if (places.low == 0 || value.find("places") != nullptr) {
    const Node& option = value.get("places");
    const Range range = compiler.binder(option.at).domain(option).ranges[0];
    if (!range.low.is_constant() || !range.high.is_constant()) option.fail("'places' is a number");
    places = {range.low.evaluate({}), range.high.evaluate({})};
    if (is_empty(places) || places.low < 0 || places.high > kMostPlaces) {
      option.fail(fmt::format("'places' lies in 0..{}", kMostPlaces));
    }
  }
  return {.form = places.high == 0 ? Notation::Form::kInteger : Notation::Form::kDecimal,
          .places = static_cast<int>(places.high),
          .least_places = static_cast<int>(places.low),
          .minus_zero = flag(value, "minus_zero")};
}

void define_words(Variable& variable, const Node& list) {
  variable.notation.form = Notation::Form::kWord;
  std::vector<std::string>& words = variable.notation.words;
  for (const Node& item : list.as_list()) {
    const std::string& word = item.as_text();
    if (word.empty() || word.size() > kMostWordBytes ||
        word.find_first_of(" \t\r\n") != std::string::npos) {
      item.fail(fmt::format("a word has 1 to {} bytes and no white space", kMostWordBytes));
    }
    if (std::ranges::count(words, word) > 0) item.fail("this word is already in the list");
    words.push_back(word);
  }
  if (words.empty()) list.fail("this list needs at least one word");
  variable.domain = Domain::between(0, words.size() - 1, list.at);
  variable.domain.text = list.to_string();
}

void define_integer(Compiler& compiler, VarId id, const Node& ranges) {
  const auto is_word = [&](const Node& item) {
    const RangeSyntax range = parse_range(item.as_text(), item.at);
    return !range.high && range.low.op == Op::kVariable &&
           !compiler.grammar().constants.contains(item.text) &&
           std::ranges::none_of(compiler.grammar().variables, [&](const Variable& other) {
             return other.name == item.text || item.text == "i" ||
                    item.text.ends_with("." + other.name);
           });
  };
  if (const std::vector<Node> items = ranges.as_list();
      !items.empty() && std::ranges::all_of(items, is_word)) {
    ranges.fail(fmt::format("unknown name '{}'; for text write {{word: {}}}",
                            printable(items[0].text), printable(ranges.to_string())));
  }
  Domain domain = compiler.binder(ranges.at).domain(ranges);
  for (const Node& item : ranges.as_list()) {
    const RangeSyntax range = parse_range(item.text, item.at);
    const auto is_fraction = [](const Syntax& bound) {
      return (bound.op == Op::kNegate ? bound.operands[0] : bound).places > 0;
    };
    if (is_fraction(range.low) || (range.high && is_fraction(*range.high))) {
      item.fail(
          fmt::format("a plain range holds integers; for fractions write "
                      "{{decimal: {}, places: {}}}",
                      item.text, written_places(item)));
    }
  }
  compiler[id].domain = std::move(domain);
}

void compile_scalar(Compiler& compiler, const Node& named) { compiler.scalar(named); }

constexpr Kind simple_kind(std::span<const Option> options) {
  return {options, Kind::Takes::kToken, Kind::Size::kNone, compile_scalar, array_shape_names, ""};
}

constexpr auto kPrimeOptions =
    std::to_array<Option>({{"prime", Option::kRange, "A prime in this range, below 2^64."}});
constexpr auto kDecimalOptions = std::to_array<Option>({
    {"decimal", Option::kRange, "A decimal in this range, such as -1.5..100."},
    {"places", Option::kExpression, "Digits after the point: a number or a range."},
    {"minus_zero", Option::kFlag, "Also reads -0.00, as printf writes a tiny negative number."},
});
constexpr auto kWordOptions = std::to_array<Option>(
    {{"word",
      R"("type": ["string", "number", "boolean", "array"], "items": {"type": ["string", "number", "boolean"]})",
      "One of these words."}});
constexpr auto kCharOptions = std::to_array<Option>(
    {{"char", Option::kText, "The alphabet: characters, and ranges such as a-z."}});

}  // namespace

constexpr Kind kPrimeKind = simple_kind(kPrimeOptions);
constexpr Kind kDecimalKind = simple_kind(kDecimalOptions);
constexpr Kind kWordKind = simple_kind(kWordOptions);
constexpr Kind kCharKind = simple_kind(kCharOptions);

std::vector<std::string> array_shape_names() { return shapes::shape_names(shapes::array_shapes()); }

void define_letters(Variable& variable, std::string alphabet) {
  variable.domain = Domain::between(0, alphabet.size() - 1, variable.at);
  variable.domain.text = "\"" + alphabet + "\"";
  variable.notation = Notation::of_alphabet(std::move(alphabet));
}

void define_simple(Compiler& compiler, VarId id, const Node& value) {
  if (!compiler.kinds().is_simple(value)) {
    value.fail("expected a simple value: a range, or a prime, decimal, word or char");
  }
  if (!value.is_map()) return define_integer(compiler, id, value);
  compiler.kinds().find(value)->check_keys(value);
  if (const Node* range = value.find("decimal")) {
    const Notation notation = decimal_notation(compiler, value);
    compiler[id].notation = notation;
    Domain domain = compiler.binder(range->at).domain(*range, notation.places);
    compiler[id].domain = std::move(domain);
  } else if (const Node* primes = value.find("prime")) {
    define_integer(compiler, id, *primes);
    compiler[id].prime = true;
    const Interval values = declared_values(compiler.grammar(), id);
    if (values.high > kMostPrime && values.high < kInfinity) primes->fail("primes lie below 2^64");
  } else if (const Node* words = value.find("word")) {
    define_words(compiler[id], *words);
  } else {
    std::string alphabet = parse_alphabet(value.get("char"));
    if (alphabet.find(' ') != std::string::npos) value.fail("a char cannot be a space");
    std::ranges::sort(alphabet);
    define_letters(compiler[id], std::move(alphabet));
  }
}

std::vector<std::string> simple_shapes(const Variable& variable) {
  return variable.domain.is_exact() ? std::vector<std::string>() : array_shape_names();
}

void count_distinct_primes(Compiler& compiler, VarId id) {
  constexpr Int kMostCounted = 20'000'000;
  const Interval values = declared_values(compiler.grammar(), id);
  if (compiler[id].prime && size_of(values) <= kMostCounted && values.high <= UINT32_MAX) {
    compiler[id].most_distinct = primes_in(values).size();
  }
}

}  // namespace gauntlet::gen
