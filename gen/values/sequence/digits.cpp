#include "gen/values/sequence/digits.h"

#include <array>

#include <fmt/core.h>

#include "gen/grammar/prose.h"
#include "gen/read/reader.h"
#include "gen/readers.h"
#include "gen/sample/chooser.h"
#include "gen/values/simple/simple.h"

namespace gauntlet::gen {

bool Digits::sample(Chooser& chooser, const Value* old, Sink& sink) const {
  std::vector<Int> items = hints(chooser, old);
  if (!chooser.resolve(elements, items)) return false;
  if (items[0] == 0 && (items.size() > 1 || !allows_zero)) {
    ValueSet leading = chooser.allowed(variable);
    leading.limit(at_least(1));
    if (leading.empty()) return chooser.dead_end({variable, nullptr, "cannot start with 0"});
    items[0] = old != nullptr ? leading.bounds().low : chooser.draw(variable, leading).value_or(1);
  }
  Layout signed_layout = layout();
  signed_layout.negative =
      is_signed && items[0] != 0 &&
      (old != nullptr ? old->number < 0
                      : chooser.pick(variable) != Pick::kMax && chooser.rng().one_in(2));
  sink.open(signed_layout, signed_layout.negative ? -1 : 0);
  if (!finish(chooser, items, sink)) return false;
  if (signed_layout.negative) chooser.record().mark_negative(variable);
  return true;
}

bool Digits::read(Reader& reader) const {
  Layout signed_layout = layout();
  signed_layout.negative = is_signed && reader.minus_sign();
  reader.open(variable, signed_layout, signed_layout.negative ? -1 : 0);
  std::optional<Int> first;
  const auto inspect = [&](std::span<const Int> block) -> std::optional<Reader::Complaint> {
    first = first.value_or(block[0]);
    return std::nullopt;
  };
  if (!reader.elements(variable, extents[0], false, inspect)) return false;
  if (signed_layout.negative) reader.record().mark_negative(variable);
  const bool is_zero = reader[extents[0]] == 1 && !signed_layout.negative;
  return first != 0 || (is_zero && allows_zero) || reader.fail([&] {
    return reader.grammar()[variable].name + (is_zero ? " must not be 0" : " starts with 0");
  });
}

void Digits::mutate(Value& value, Rng& rng) const {
  if (is_signed && rng.one_in(4)) {
    value.number = -1 - value.number;
  } else {
    Compound::mutate(value, rng);
  }
}

ReaderCall Digits::reader_call() const {
  return {"read_digits", {{"signed", is_signed}, {"zero", allows_zero}}};
}

std::string Digits::explain(const Prose& prose) const {
  const char* sort = is_signed     ? (allows_zero ? "an" : "a non-zero")
                     : allows_zero ? "a non-negative"
                                   : "a positive";
  return fmt::format("{} integer {} of {}{}", sort, prose.name(variable),
                     prose.count(extents[0], "digit"), is_signed ? ", which may be negative" : "");
}

namespace {

void compile_digits(Compiler& compiler, const Node& named) {
  const auto digits = std::make_shared<Digits>();
  digits->declare(compiler, named, named.get("digits"));
  digits->make_text(compiler);
  digits->is_signed = flag(named, "signed");
  digits->allows_zero = flag(named, "zero", true);
  digits->needs.push_back(compiler.formula("n >= 1", {{"n", digits->extents[0]}},
                                           "a big integer has at least one digit", named.at));
  Variable& digit = compiler[digits->variable];
  define_letters(digit, "0123456789");
  digit.has_sign = digits->is_signed;
  digit.shapes = string_shape_names();
  compiler.make_visible(digits->variable);
  compiler.add(digits);
}

constexpr auto kDigitsOptions = std::to_array<Option>({
    {"digits", Option::kRange,
     "The number of digits of a big integer: an expression, or a range if the input does not state "
     "it."},
    {"signed", Option::kFlag, "Allows a minus."},
    {"zero", Option::kFlag, "false forbids 0."},
});

}  // namespace

constexpr Kind kDigitsKind(kDigitsOptions, Kind::Takes::kPartOfLine, Kind::Size::kStatedOrRange,
                           compile_digits, string_shape_names, assets::read_sequences_py);

}  // namespace gauntlet::gen
