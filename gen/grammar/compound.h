#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "gen/expression/expr.h"
#include "gen/tree/value.h"

namespace gauntlet::gen {

class Chooser;
class Compiler;
class Prose;
class Reader;
class Sink;

// How an exported validator reads a value: it calls this function of its kind's Python with the
// reader, the variable, its extents and these options.
struct ReaderCall {
  struct Named {
    VarId id = kNoVar;
  };
  using Argument = std::variant<bool, Int, std::vector<Int>, std::vector<std::string>, Named,
                                std::vector<Named>>;

  std::string function;
  std::vector<std::pair<std::string, Argument>> options;
};

// A kind of value with many items: array, string, grid, graph, ... It is immutable once compiled.
// Its extents have their values before sample() and read() are called, unless the input does not
// state them: then read() finds them.
class Compound {
 public:
  virtual ~Compound() = default;

  // Streams a valid value into the sink: a fresh one, or what comes closest to `old`, which edits
  // may have left in any state. So this is also where mutated and shrunk values are repaired.
  virtual bool sample(Chooser& chooser, const Value* old, Sink& sink) const = 0;
  virtual bool read(Reader& reader) const = 0;
  virtual ReaderCall reader_call() const = 0;
  // For a statement: what a line contains, such as "$n$ integers"; or, if it takes lines of its
  // own, whole sentences. The bounds of its elements are given elsewhere.
  virtual std::string explain(const Prose& prose) const = 0;

  // One small random edit that keeps the extents.
  virtual void mutate(Value& value, Rng& rng) const;
  virtual std::size_t extent(const Value& value, std::size_t /*axis*/) const {
    return value.items.size();
  }
  // Deletes, repeats or moves positions along one extent. With `merge`, what hung on a deleted
  // position passes to a neighbour.
  virtual void rearrange(Value& value, std::size_t axis, const Sources& sources, bool merge) const;
  // Whose bounds an item has; kNoVar if it is part of the structure, and has no size to lower.
  virtual VarId item_variable(std::size_t /*place*/) const { return variable; }
  virtual Int count_values(const Memory& memory) const;
  // The second extent at which a shape is at its best, given the first.
  virtual std::optional<Int> preferred_size(std::string_view /*shape*/, Int /*first*/) const {
    return std::nullopt;
  }

  VarId variable = kNoVar;  // that bears its name
  std::vector<VarId> extents;
  std::vector<VarId> elements;
  std::vector<Expr> needs;  // conditions on the extents
  bool distinct = false;    // whether its elements are
};

// A value near `old`, or kFresh.
Int nudged(Int old, Rng& rng);
// The groups of `width` items at the given places, with kFresh where there is none.
std::vector<Int> gathered(const std::vector<Int>& items, std::size_t width, const Sources& sources);

}  // namespace gauntlet::gen
