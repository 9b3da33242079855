#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gen/infer/bounds.h"
#include "gen/infer/column.h"
#include "gen/infer/draft.h"

namespace gauntlet::gen::infer {

// Positions among as many things as a variable counts.
struct Index {
  Variable count;
  int first = 1;          // 0 or 1
  bool past_end = false;  // from 0, but up to the count itself, as the end of a half-open range
};

// Guesses the values on lines, in the light of the variables before them. It must see the steps in
// order.
class FieldGuesser {
 public:
  FieldGuesser(const Layout& layout, Draft& draft, Choices& choices);

  // The tokens from `begin` to `end` of some of a step's rows.
  std::vector<Field> scalars(std::size_t step, const std::vector<Row>& rows, std::size_t begin,
                             std::size_t end);
  Field array(std::size_t step, const std::vector<Row>& rows);

  // What the column points into, if it seems to.
  std::optional<Index> index_of(std::size_t step, const Column& column) const;
  // The sides of the board that two columns from `position` on point into, if they seem to.
  std::optional<std::pair<Index, Index>> cell_of(std::size_t step, const std::vector<Row>& rows,
                                                 std::size_t position) const;
  // The variable that gives the length of every token, if they are text.
  std::optional<Variable> length_of(std::size_t step, const Column& column) const;

  bool is_size(Variable variable) const;
  bool counts_something(Variable variable) const;
  const std::string& name_of(Variable variable) const { return names_.at(variable); }
  std::string text_of(const Size& size) const;

 private:
  Field header_field(Variable variable, const Column& column);
  Field plain_field(std::size_t step, const Column& column);
  Field plain_array(const std::string& name, std::size_t step, const std::vector<Row>& rows);
  Field array_of_pairs(const std::string& name, const std::string& size, const Column& column);
  Field sentence(const std::vector<Row>& rows);
  Field index_field(const std::string& names, const std::string& range, const Column& column);
  std::string range_of(const Index& index) const;
  std::string array_options(const std::string& name, const std::vector<Row>& rows,
                            std::size_t position);
  std::vector<Field> index_fields(std::size_t step, const std::vector<Row>& rows,
                                  std::size_t position, std::size_t end);
  void find_implied_sizes();
  void note_first_index(std::size_t step, const std::vector<Row>& rows, std::size_t position);

  const Layout& layout_;
  Draft& draft_;
  Choices& choices_;
  std::vector<Variable> sizes_;    // of arrays, rows and strings
  std::vector<Variable> counted_;  // of things that are only pointed at, such as vertices
  std::vector<std::pair<Variable, Variable>> boards_;  // heights and widths
  std::map<Variable, std::string> names_;
  bool from_zero_ = false;  // one index of 0 shows how all of them count
};

}  // namespace gauntlet::gen::infer
