#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "gen/expression/expr.h"

namespace gauntlet::gen {

// How a compound's items are written.
struct Layout {
  std::span<const VarId> columns;  // whose notations they take in turn; kNoVar is a plain integer
  std::size_t per_line = 0;        // 0 leaves them on the current line
  bool spaced = true;
  bool negative = false;  // a minus goes first
};

// On which sides a piece of fixed text is parted from values by a space, as a value would be.
struct Joints {
  bool before = false;
  bool after = false;
};

// Receives an input's values in order, from sampling or reading.
class Sink {
 public:
  virtual ~Sink() = default;

  virtual void scalar(VarId id, Int value) = 0;
  // A compound: Value::number, then its items in blocks.
  virtual void open(const Layout& layout, Int number) = 0;
  virtual void items(std::span<const Int> block) = 0;
  virtual void end_line() = 0;
  // Fixed text, which takes the place of the spaces around it unless `joints` says otherwise.
  virtual void literal(std::string_view text, Joints joints) = 0;
  // What comes between hide(true) and hide(false) is no part of the text.
  virtual void hide(bool hidden) = 0;

  // A repeat or one_of, and then its rows. A row is ended or dropped.
  virtual void begin_rows() = 0;
  virtual void begin_row(std::size_t branch) = 0;
  virtual void end_row() = 0;
  // False if too much of it is already written; then only restart() helps.
  virtual bool drop_row() = 0;
  // The open row's text so far, if it is still at hand.
  virtual std::optional<std::string_view> row_text() const = 0;

  virtual void restart() = 0;
};

}  // namespace gauntlet::gen
