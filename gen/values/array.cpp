#include <fmt/core.h>

#include "gen/values/kinds.h"
#include "gen/values/sequence.h"

namespace gauntlet::gen {
namespace {

// An array of strings or tuples is a repeat whose rows share a line.
void compile_rows(Compiler& compiler, const Node& named) {
  const Node& of = named.get("of");
  const VarId count = compiler.extent(fmt::format("len({})", named.key), named.get("array"), true);
  const bool stated = compiler[count].domain.is_exact();
  Node single = of;
  single.key = named.key;
  single.key_at = named.key_at;
  const std::vector<Node> fields =
      all_kinds().has_kind(of) ? std::vector<Node>(1, single) : of.items;
  if (fields.empty()) of.fail("a tuple needs at least one value");
  const auto body = [&] {
    for (const Node& field : fields) {
      if (all_kinds().takes_lines(field))
        field.fail("this takes lines of its own; use a repeat, not an array");
      compiler.value(field);
    }
    if (compiler.is_line_closed()) {
      of.fail("a reader could not tell where one such element ends and the next begins");
    }
  };
  using Until = RepeatRules::Until;
  compiler.repeat(named, count, {.until = stated ? Until::kCount : Until::kEndOfLine}, body);
  if (!stated) compiler.close_line(named);
}

}  // namespace

void compile_array(Compiler& compiler, const Node& named) {
  named.allow_keys({"array", "of", "distinct", "sorted", "index", "from"});
  if (!is_simple(named.get("of"))) return compile_rows(compiler, named);
  const auto array = std::make_shared<Sequence>();
  array->declare(compiler, named, named.get("array"));
  array->distinct = flag(named, "distinct");
  array->direction = sort_direction(named);
  const VarId element = array->variable;
  compiler.define(element, named.get("of"));
  compiler.hide(compiler[element].index);
  compiler[element].shapes = simple_shapes(compiler[element]);
  compiler[element].distinct = array->distinct;
  if (array->distinct) count_distinct_primes(compiler, element);
  if (!compiler[array->extents[0]].domain.is_exact()) compiler.close_line(named);
  compiler.add(array);
}

}  // namespace gauntlet::gen
