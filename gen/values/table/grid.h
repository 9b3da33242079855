#pragma once

#include <optional>
#include <string>

#include "gen/values/table/matrix.h"

namespace gauntlet::gen {

// A matrix of characters. Its alphabet starts with the letters that any cell may hold, the empty
// one first, and ends with those of `border` and `once`.
class Grid final : public Matrix {
 public:
  bool sample(Chooser& chooser, const Value* old, Sink& sink) const override;
  bool read(Reader& reader) const override;
  ReaderCall reader_call() const override;
  std::string explain(const Prose& prose) const override;

  void mutate(Value& value, Rng& rng) const override;

  int common = 0;         // how many letters any cell may hold
  std::vector<int> once;  // letters
  std::optional<int> border;
  std::vector<bool> passable;  // by letter; empty unless `connected`
  bool gravity = false;        // letter 0 is then the empty cell

 private:
  bool is_border(std::size_t cell, Size size) const;
  bool is_once(Int letter) const { return std::ranges::count(once, letter) > 0; }
  std::vector<Int> draft(Chooser& chooser, Size size) const;
  void draw_shape(std::vector<Int>& cells, Size size, std::string_view shape, Rng& rng) const;
  void place_once(std::vector<Int>& cells, Size size, Int filler, Rng& rng) const;
  // Whether a path joins the cells that it must, or with `all` every passable one. With `filler`,
  // walls that are in the way become that.
  bool join(std::vector<Int>& cells, Size size, std::optional<Int> filler, bool all) const;
};

}  // namespace gauntlet::gen
