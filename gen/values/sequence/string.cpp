#include "gen/values/sequence/string.h"

#include <array>
#include <utility>

#include <fmt/core.h>

#include "gen/grammar/prose.h"
#include "gen/read/reader.h"
#include "gen/readers.h"
#include "gen/sample/chooser.h"
#include "gen/values/simple/simple.h"

namespace gauntlet::gen {

bool Brackets::sample(Chooser& chooser, const Value* old, Sink& sink) const {
  sink.open(layout(), 0);
  std::vector<Int> items = hints(chooser, old);
  const bool uniform = chooser.pick(variable) == Pick::kUniform;
  const std::vector<Int> given = items;
  if (!chooser.resolve(elements, items)) return false;
  std::vector<Int> open;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Int left = items.size() - i;
    const Int depth = open.size();
    bool closes = items[i] % 2 == 1;
    if (given[i] == kFresh && uniform) {
      // The share of balanced endings that close a bracket next, by the ballot theorem.
      closes = chooser.rng().between(1, 2 * left * (depth + 1)) <= depth * (left + depth + 2);
    }
    if (depth == left || (closes && depth > 0)) {
      items[i] = open.back() + 1;
      open.pop_back();
    } else {
      open.push_back(items[i] -= items[i] % 2);
    }
  }
  return finish(chooser, items, sink);
}

bool Brackets::read(Reader& reader) const {
  reader.open(variable, layout(), 0);
  std::string open;
  const auto inspect = [&](std::span<const Int> block) -> std::optional<Reader::Complaint> {
    for (std::size_t i = 0; i < block.size(); ++i) {
      if (block[i] % 2 == 0) {
        open += static_cast<char>(block[i]);
      } else if (!open.empty() && open.back() + 1 == block[i]) {
        open.pop_back();
      } else {
        return {{i, "closes no bracket of its kind"}};
      }
    }
    return std::nullopt;
  };
  return reader.elements(variable, extents[0], false, inspect) && (open.empty() || reader.fail([&] {
           return reader.grammar()[variable].name + " leaves a bracket open";
         }));
}

ReaderCall Brackets::reader_call() const { return {"read_brackets", {}}; }

std::string Brackets::explain(const Prose& prose) const {
  return fmt::format("a balanced sequence {} of {}", prose.name(variable),
                     prose.count(extents[0], "bracket"));
}

namespace {

void compile_string(Compiler& compiler, const Node& named) {
  const bool balanced = flag(named, "balanced");
  const std::shared_ptr<Sequence> string =
      balanced ? std::make_shared<Brackets>() : std::make_shared<Sequence>();
  string->declare(compiler, named, named.get("string"));
  string->make_text(compiler);
  string->distinct = flag(named, "distinct");
  string->direction = sort_direction(named);
  const VarId length = string->extents[0];
  std::string alphabet = parse_alphabet(named.get("of"));
  if (!balanced) {
    std::ranges::sort(alphabet);
  } else if (alphabet.size() % 2 != 0 || string->distinct || string->direction != 0) {
    named.fail("a balanced string has an alphabet of pairs, such as \"()[]\", and no other option");
  } else {
    string->needs.push_back(compiler.formula("n % 2 == 0", {{"n", length}},
                                             "a balanced string has an even length", named.at));
  }
  Variable& letter = compiler[string->variable];
  define_letters(letter, std::move(alphabet));
  letter.shapes = string_shape_names();
  letter.distinct = string->distinct;
  const bool may_vanish = declared_values(compiler.grammar(), length).low < 1;
  if (!compiler[length].domain.is_exact() && (may_vanish || letter.notation.has_space())) {
    compiler.close_line(named);
  }
  compiler.make_visible(string->variable);
  compiler.add(string);
}

constexpr auto kStringOptions = std::to_array<Option>({
    {"string", Option::kRange,
     "The number of characters: an expression, or a range if the input does not state it."},
    {"of", Option::kText, "The alphabet: characters, and ranges such as a-z."},
    {"distinct", Option::kFlag, "No character twice."},
    kSortedOption,
    {"balanced", Option::kFlag, "A bracket sequence over an alphabet of pairs."},
    kFromOption,
});

}  // namespace

constexpr Kind kStringKind(kStringOptions, Kind::Takes::kPartOfLine, Kind::Size::kStatedOrRange,
                           compile_string, string_shape_names, assets::read_sequences_py);

}  // namespace gauntlet::gen
