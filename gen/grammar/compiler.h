#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "gen/grammar/binder.h"
#include "gen/grammar/kind.h"

namespace gauntlet::gen {

class Compiler;

// What compiling needs to know of the kinds of value. gen/values/kinds.h has them all.
struct Kinds {
  std::span<const Kind* const> all;
  // Gives a variable the domain and notation of a simple value.
  void (&define_simple)(Compiler& compiler, VarId id, const Node& value);
  // The shapes that a run of such values can take.
  std::vector<std::string> (&simple_shapes)(const Variable& variable);
  // Counts its primes, if it is one and they are few enough to run out.
  void (&count_distinct_primes)(Compiler& compiler, VarId id);

  // The kind that a map names, as {array: n, ...} does; else null.
  const Kind* find(const Node& value) const;
  // Whether a value is an integer, prime, decimal, word or character.
  bool is_simple(const Node& value) const;
  // Whether it ends its own lines.
  bool takes_lines(const Node& value) const;
};

// Mistakes are UserErrors with their position. Whether any input fits is for the analysis to say.
// With `plants` it is a group's own description, which may have hidden values.
Grammar compile(const Node& input, const Node& constants, const Kinds& kinds, bool plants = false);

// Walks a description, declaring variables and appending steps to the innermost open block. The
// kinds in gen/values compile themselves through it.
class Compiler {
 public:
  Compiler(const Node& input, const Node& constants, const Kinds& kinds, bool plants);
  Grammar finish();

  Variable& operator[](VarId id) { return grammar_.variables[id]; }
  const Grammar& grammar() const { return grammar_; }
  const Kinds& kinds() const { return kinds_; }
  // Whether the `of` of an array is a map of names rather than one value.
  bool is_tuple(const Node& value);
  // The blocks around this place, outermost first.
  const std::vector<Block*>& open() const { return open_; }
  std::vector<NamedPool>& pools() { return grammar_.pools; }
  Binder binder(const Position& at) { return {grammar_, open_, scope_, at}; }

  // A variable here, not yet visible. `extents` repeat it beyond the open repeats.
  VarId declare(const std::string& name, const Position& at, Role role,
                const std::vector<VarId>& extents = {});
  void make_visible(VarId id);
  // Gives a declared variable the domain and notation of a simple value, and makes it visible.
  void define(VarId id, const Node& value);
  VarId extent(const std::string& name, const Node& size, bool may_be_range);
  VarId extent(const std::string& name, Domain domain);
  // The position in a run of `count`, named and numbered as `index` and `from` say.
  VarId index(const Node& options, VarId count);
  // Ends the use of an array's index by name.
  void hide(VarId index);

  // A condition on the variables that `names` gives, explained to users as `reason`.
  Expr formula(const std::string& text, const std::map<std::string, VarId>& names,
               const std::string& reason, const Position& at);

  // Each appends its steps.
  void value(const Node& named);
  // Values of one line or tuple, parted by spaces or as the template `as` says, if there is one.
  void fields(const std::vector<Node>& named, const Node* as);
  VarId scalar(const Node& named);
  void add(std::shared_ptr<const Compound> compound);
  void end_line();
  void repeat(const Node& options, VarId count, RepeatRules rules,
              const std::function<void()>& body);

  // Says that the last value runs to the end of its line.
  void close_line(const Node& named) {
    if (spelling_ == 0) line_closer_ = named.key;
  }
  bool is_line_closed() const { return !line_closer_.empty(); }

 private:
  void declare_constants(const Node& constants);
  void declare_counters(const Node& node, std::optional<Int> first_row);
  Block block(VarId branch, const std::function<void()>& body);
  void append(Step step);
  void items(const Node& list);
  void item(const Node& node);
  void statements(const Node& node);
  void line(const Node& node, const Node* as);
  void hidden(const Node& node);
  bool is_hidden(const Node& entry) const;
  void named_block(const Node& entry);
  void repeat(const Node& node);
  std::vector<VarId> row_keys(const Node& option, const Block& body);
  void one_of(const Node& node);
  void let(const Node& node);

  const Kinds& kinds_;
  Grammar grammar_;
  std::vector<Block*> open_;
  VarId scope_ = kNoVar;
  std::vector<VarId> loops_;
  std::vector<VarId> branches_;
  std::vector<std::string> path_;
  Int first_row_ = 1;
  std::map<std::string, int> assignments_;  // how many `let`s set each counter
  std::string line_closer_;
  int spelling_ = 0;  // how many templates are open
};

// The value of an option that is true or false.
bool flag(const Node& options, std::string_view key, bool otherwise = false);
// The first position or label, by the option `from`.
Int first_label(const Node& options);
// 1 for `sorted: true`, -1 for `sorted: descending`, otherwise 0.
int sort_direction(const Node& options);

}  // namespace gauntlet::gen
