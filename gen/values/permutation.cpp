#include <numeric>

#include "gen/sample/chooser.h"
#include "gen/values/kinds.h"
#include "gen/values/sequence.h"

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
};

}  // namespace

void compile_permutation(Compiler& compiler, const Node& named) {
  named.allow_keys({"permutation", "from"});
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

}  // namespace gauntlet::gen
