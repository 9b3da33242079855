#pragma once

#include <string>

#include "core/config/node.h"
#include "gen/grammar/compound.h"
#include "gen/grammar/kind.h"
#include "gen/tree/sink.h"

namespace gauntlet::gen {

class ValueSet;

extern const Kind kArrayKind;
extern const Kind kPermutationKind;
extern const Kind kStringKind;
extern const Kind kDigitsKind;

// Simple values in a row on one line: what arrays, strings and permutations have in common.
class Sequence : public Compound {
 public:
  bool sample(Chooser& chooser, const Value* old, Sink& sink) const override;
  bool read(Reader& reader) const override;
  ReaderCall reader_call() const override;
  std::string explain(const Prose& prose) const override;

  // Declares the length, which `size` gives, and the element, which is then to be defined.
  void declare(Compiler& compiler, const Node& named, const Node& size);

  // Makes its elements the letters of one word.
  void make_text(Compiler& compiler);

  bool spaced = true;
  int direction = 0;  // 1 if it never falls, -1 if it never rises

 protected:
  Layout layout() const { return {.columns = elements, .spaced = spaced}; }
  // Hints for all the elements: the old ones, or fresh ones in the wanted shape.
  std::vector<Int> hints(Chooser& chooser, const Value* old) const;
  // Records the final elements and passes them on.
  bool finish(Chooser& chooser, const std::vector<Int>& items, Sink& sink) const;

 private:
  ValueSet candidates(Chooser& chooser) const;
};

std::vector<std::string> string_shape_names();

}  // namespace gauntlet::gen
