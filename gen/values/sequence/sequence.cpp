#include "gen/values/sequence/sequence.h"

#include <fmt/core.h>

#include "gen/grammar/compiler.h"
#include "gen/grammar/prose.h"
#include "gen/read/reader.h"
#include "gen/sample/chooser.h"
#include "gen/sets/int_set.h"
#include "gen/shapes/strings.h"

namespace gauntlet::gen {
namespace {

// Keeps the first of each value, and moves the others to free ones.
bool make_distinct(std::vector<Int>& items, const ValueSet& set, Chooser& chooser) {
  if (set.size() < Int{items.size()}) return false;
  IntSet used(set.bounds(), items.size());
  std::vector<Int*> homeless;
  for (Int& item : items) {
    const std::optional<Int> near = item == kFresh ? std::nullopt : set.nearest(item);
    if (near && used.insert(*near)) {
      item = *near;
    } else {
      homeless.push_back(&item);
    }
  }
  constexpr int kDraws = 8;
  const bool random = chooser.fill() == Fill::kRandom;
  Int rank = random ? chooser.rng().between(0, set.size() - 1) : 0;
  Int visited = 0;
  for (Int* item : homeless) {
    std::optional<Int> value;
    for (int i = 0; random && i < kDraws && !value; ++i) {
      value = set.draw(Pick::kUniform, 0, chooser.rng());
      if (value && !used.insert(*value)) value.reset();
    }
    for (; !value; rank = (rank + 1) % set.size()) {
      if (visited++ == set.size()) return false;
      if (set.contains(set.at(rank)) && used.insert(set.at(rank))) value = set.at(rank);
    }
    *item = *value;
  }
  return true;
}

std::vector<Int> shaped_letters(const shapes::StringShape& shape, std::size_t size,
                                const ValueSet& set, const Notation& notation, Rng& rng) {
  std::string alphabet;
  for (Int rank = 0; rank < set.size(); ++rank) alphabet += notation.write(set.at(rank));
  std::vector<Int> items;
  items.reserve(size);
  for (const char letter : shape.make(size, alphabet, rng)) {
    items.push_back(notation.letter_of[static_cast<unsigned char>(letter)]);
  }
  return items;
}

}  // namespace

void Sequence::declare(Compiler& compiler, const Node& named, const Node& size) {
  const VarId length = compiler.extent(fmt::format("len({})", named.key), size, true);
  const VarId index = compiler.index(named, length);
  variable = compiler.declare(named.key, named.key_at, Role::kElement, {length});
  compiler[variable].length = length;
  compiler[variable].index = index;
  compiler[variable].start = compiler[index].start;
  extents = {length};
  elements = {variable};
}

void Sequence::make_text(Compiler& compiler) {
  spaced = false;
  compiler[variable].is_text = true;
}

ValueSet Sequence::candidates(Chooser& chooser) const {
  constexpr Int kMostGap = 200;
  ValueSet set = chooser.allowed_elements(variable);
  if (distinct && set.is_prime() && size_of(set.bounds()) <= kMostGap * chooser[extents[0]]) {
    set.list_primes();
  }
  return set;
}

std::vector<Int> Sequence::hints(Chooser& chooser, const Value* old) const {
  const Int size = chooser[extents[0]];
  chooser.check_held(variable, size);
  if (old != nullptr || size == 0) {
    std::vector<Int> items = old != nullptr ? old->items : std::vector<Int>();
    items.resize(static_cast<std::size_t>(size), kFresh);
    return items;
  }
  const ValueSet set = candidates(chooser);
  const auto* shape = shapes::find_shape(shapes::string_shapes(), chooser.shape(variable));
  if (spaced || shape == nullptr || set.empty())
    return chooser.shaped(variable, size, set, distinct);
  return shaped_letters(*shape, static_cast<std::size_t>(size), set,
                        chooser.grammar()[variable].notation, chooser.rng());
}

bool Sequence::finish(Chooser& chooser, const std::vector<Int>& items, Sink& sink) const {
  if (!chooser.keep(elements, items)) return false;
  sink.items(items);
  return true;
}

bool Sequence::sample(Chooser& chooser, const Value* old, Sink& sink) const {
  sink.open(layout(), 0);
  if (old == nullptr && !distinct && direction == 0 && chooser.shape(variable).empty()) {
    return chooser.stream(variable, chooser[extents[0]], sink);
  }
  std::vector<Int> items = hints(chooser, old);
  const Variable& element = chooser.grammar()[variable];
  std::optional<IntSet> used;
  if (distinct && !items.empty()) {
    const ValueSet set = candidates(chooser);
    const bool sure =
        old == nullptr && spaced && !set.is_prime() && set.size() >= Int{items.size()};
    if (!sure && !make_distinct(items, set, chooser)) {
      return chooser.dead_end({variable, nullptr, "has too few different values to be distinct"});
    }
    if (!element.is_even() || !element.guides.empty() || !element.pins.empty()) {
      used.emplace(kEverything, 0);
    }
  }
  const auto sort = [&] {
    if (direction != 0) std::ranges::sort(items);
    if (direction < 0) std::ranges::reverse(items);
  };
  if (element.uneven) sort();
  if (!chooser.resolve(elements, items, used ? &*used : nullptr)) return false;
  sort();
  return finish(chooser, items, sink);
}

bool Sequence::read(Reader& reader) const {
  reader.open(variable, layout(), 0);
  if (!distinct && direction == 0) return reader.elements(variable, extents[0], spaced);
  const Variable& element = reader.grammar()[variable];
  std::optional<IntSet> seen;
  std::optional<Int> last;
  const auto inspect = [&](std::span<const Int> block) -> std::optional<Reader::Complaint> {
    if (direction == 0 && !seen) {
      const bool simple = !element.uneven && element.domain.ranges.size() == 1;
      const bool stated = reader.grammar()[extents[0]].domain.is_exact();
      seen.emplace(simple ? reader.record().evaluate(element.domain.ranges[0]) : kEverything,
                   stated ? reader[extents[0]] : 0);
    }
    for (std::size_t i = 0; i < block.size(); last = block[i++]) {
      if (distinct && (seen ? !seen->insert(block[i]) : last == block[i])) {
        return {{i, "came before, but the values must be distinct"}};
      }
      if (last && (block[i] - *last) * direction < 0) {
        return {{i, fmt::format("follows {}, but the values must be sorted",
                                element.notation.write(*last))}};
      }
    }
    return std::nullopt;
  };
  return reader.elements(variable, extents[0], spaced, inspect);
}

ReaderCall Sequence::reader_call() const {
  return {"read_sequence",
          {{"spaced", spaced}, {"distinct", distinct}, {"direction", Int{direction}}}};
}

std::string Sequence::explain(const Prose& prose) const {
  const std::string values =
      prose.count(extents[0], (distinct ? "distinct " : "") + prose.noun(variable));
  const char* order = direction == 0  ? ""
                      : direction > 0 ? " in non-decreasing order"
                                      : " in non-increasing order";
  return spaced ? fmt::format("{} {}{}", values, prose.elements(variable), order)
                : fmt::format("a string {} of {}{}", prose.name(variable), values, order);
}

std::vector<std::string> string_shape_names() {
  return shapes::shape_names(shapes::string_shapes());
}

}  // namespace gauntlet::gen
