#include <array>
#include <numeric>

#include <fmt/format.h>

#include "gen/grammar/prose.h"
#include "gen/readers.h"
#include "gen/sample/chooser.h"
#include "gen/values/sequence/sequence.h"
#include "gen/values/simple/simple.h"

namespace gauntlet::gen {
namespace {

class Permutation final : public Sequence {
 public:
  // After a deletion or insertion, the values close ranks and keep their order.
  bool sample(Chooser& chooser, const Value* old, Sink& sink) const override {
    if (old == nullptr) return Sequence::sample(chooser, old, sink);
    Value ranked{.number = 0, .items = hints(chooser, old)};
    std::vector<Int>& items = ranked.items;
    for (Int& item : items) {
      if (item == kFresh) item = chooser.rng().below(items.size() + 1);
    }
    std::vector<std::size_t> order(items.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t place) { return items[place]; });
    Int next = chooser.grammar()[variable].start;
    for (const std::size_t place : order) items[place] = next++;
    return Sequence::sample(chooser, &ranked, sink);
  }

  VarId item_variable(std::size_t /*place*/) const override { return kNoVar; }

  std::string explain(const Prose& prose) const override {
    return fmt::format("a permutation {} of the first {} from ${}$", prose.elements(variable),
                       prose.count(extents[0], "integer"), prose[variable].start);
  }
};

void compile_permutation(Compiler& compiler, const Node& named) {
  const Node& size = named.get("permutation");
  const auto permutation = std::make_shared<Permutation>();
  permutation->declare(compiler, named, size);
  permutation->distinct = true;
  if (!compiler[permutation->extents[0]].domain.is_exact()) {
    size.fail("this size must be one value: give it a name on an earlier line");
  }
  Variable& element = compiler[permutation->variable];
  element.domain = compiler[element.index].domain;
  element.domain.ranges[0].high.text = size.text + (element.start == 0 ? "-1" : "");
  element.domain.text =
      element.domain.ranges[0].low.text + ".." + element.domain.ranges[0].high.text;
  element.distinct = true;
  element.shapes = simple_shapes(element);
  compiler.make_visible(permutation->variable);
  compiler.add(permutation);
}

constexpr auto kPermutationOptions = std::to_array<Option>({
    {"permutation", Option::kExpression, "The number of values."},
    kFromOption,
});

}  // namespace

constexpr Kind kPermutationKind(kPermutationOptions, Kind::Takes::kPartOfLine, Kind::Size::kStated,
                                compile_permutation, array_shape_names, assets::read_sequences_py);

}  // namespace gauntlet::gen
