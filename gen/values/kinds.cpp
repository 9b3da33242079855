#include "gen/values/kinds.h"

#include <array>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::gen {
namespace {

struct Kind {
  std::string_view name;
  void (*compile)(Compiler&, const Node&) = nullptr;  // none for a simple value
  bool takes_lines = false;
};

constexpr std::array<Kind, 12> kKinds = {{
    {"prime"},
    {"decimal"},
    {"word"},
    {"char"},
    {"array", compile_array},
    {"permutation", compile_permutation},
    {"string", compile_string},
    {"digits", compile_digits},
    {"matrix", compile_matrix, true},
    {"grid", compile_grid, true},
    {"tree", compile_tree, true},
    {"graph", compile_graph, true},
}};

const Kind* find_kind(const Node& value) {
  if (!value.is_map()) return nullptr;
  for (const Node& entry : value.items) {
    const auto* found = std::ranges::find(kKinds, entry.key, &Kind::name);
    if (found != kKinds.end()) return found;
  }
  return nullptr;
}

bool has_kind(const Node& value) { return find_kind(value) != nullptr; }

bool takes_lines(const Node& value) { return has_kind(value) && find_kind(value)->takes_lines; }

void compile_value(Compiler& compiler, const Node& named) {
  if (is_simple(named)) {
    compiler.scalar(named);
    return;
  }
  if (const Kind* kind = find_kind(named)) return kind->compile(compiler, named);
  if (named.items.empty()) named.fail("expected a value such as 1..n or {array: n, of: 1..9}");
  std::vector<std::string> names;
  names.reserve(kKinds.size());
  for (const Kind& kind : kKinds) names.emplace_back(kind.name);
  const Node& first = named.items[0];
  first.fail_at_key(
      fmt::format("unknown kind '{}'{}", printable(first.key), suggestion(first.key, names)));
}

}  // namespace

bool is_simple(const Node& value) {
  return !value.is_map() || (has_kind(value) && find_kind(value)->compile == nullptr);
}

const Kinds& all_kinds() {
  static constexpr Kinds kAll{compile_value, has_kind,      takes_lines,
                              define_simple, simple_shapes, count_distinct_primes};
  return kAll;
}

}  // namespace gauntlet::gen
