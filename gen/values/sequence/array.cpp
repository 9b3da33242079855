#include <array>

#include <fmt/core.h>

#include "gen/readers.h"
#include "gen/values/sequence/sequence.h"
#include "gen/values/simple/simple.h"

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
  const auto body = [&] {
    const std::vector<Node> fields =
        compiler.is_tuple(of) ? of.items : std::vector<Node>(1, single);
    if (fields.empty()) of.fail("a tuple needs at least one value");
    for (const Node& field : fields) {
      if (compiler.kinds().takes_lines(field))
        field.fail("this takes lines of its own; use a repeat, not an array");
    }
    compiler.fields(fields, named.find("as"));
    if (compiler.is_line_closed()) {
      of.fail("a reader could not tell where one such element ends and the next begins");
    }
  };
  using Until = RepeatRules::Until;
  compiler.repeat(named, count,
                  {.until = stated ? Until::kCount : Until::kEndOfLine, .on_one_line = true}, body);
  if (!stated) compiler.close_line(named);
}

void compile_array(Compiler& compiler, const Node& named) {
  if (!compiler.kinds().is_simple(named.get("of")) || named.find("as") != nullptr)
    return compile_rows(compiler, named);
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

constexpr auto kArrayOptions = std::to_array<Option>({
    {"array", Option::kRange,
     "The number of values: an expression, or a range if the input does not state it."},
    {"of", Option::kValueOrTuple, "An element, or a map of names for tuples."},
    {"distinct", Option::kFlag, "No two are equal."},
    kSortedOption,
    {"index", Option::kName, "A name for the element's position."},
    kFromOption,
    {"as", Option::kName, "An element's own spelling, such as ({x},{y})."},
});

}  // namespace

constexpr Kind kArrayKind(kArrayOptions, Kind::Takes::kPartOfLine, Kind::Size::kStatedOrRange,
                          compile_array, array_shape_names, assets::read_sequences_py);

}  // namespace gauntlet::gen
