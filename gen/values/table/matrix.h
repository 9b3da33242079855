#pragma once

#include "core/config/node.h"
#include "gen/grammar/compound.h"
#include "gen/grammar/kind.h"
#include "gen/tree/sink.h"

namespace gauntlet::gen {

extern const Kind kMatrixKind;
extern const Kind kGridKind;

// Lines of equal length. Its extents are the rows and the columns, and Value::number is the latter.
class Matrix : public Compound {
 public:
  bool sample(Chooser& chooser, const Value* old, Sink& sink) const override;
  bool read(Reader& reader) const override;
  ReaderCall reader_call() const override;
  std::string explain(const Prose& prose) const override;

  void mutate(Value& value, Rng& rng) const override;
  std::size_t extent(const Value& value, std::size_t axis) const override;
  void rearrange(Value& value, std::size_t axis, const Sources& sources, bool merge) const override;

  // Declares the extents, which `size` gives, and the element, which is then to be defined.
  void declare(Compiler& compiler, const Node& named, const Node& size);

  bool spaced = true;
  bool symmetric = false;
  VarId diagonal = kNoVar;

 protected:
  struct Size {
    std::size_t rows = 0;
    std::size_t columns = 0;
  };

  // Opens the value in the sink. If it has no cells, that is all there is to do.
  Size open(Chooser& chooser, Sink& sink) const;
  Layout layout(Int columns) const;
  // The cells of `old` that lie within `size`, and kFresh in the others.
  static std::vector<Int> refitted(const Value& old, Size size);

 private:
  bool read_by_cell(Reader& reader) const;
};

}  // namespace gauntlet::gen
