#pragma once

#include "gen/values/sequence/sequence.h"

namespace gauntlet::gen {

// A balanced bracket sequence. Letters 2k and 2k+1 of its alphabet are a pair.
class Brackets final : public Sequence {
 public:
  bool sample(Chooser& chooser, const Value* old, Sink& sink) const override;
  bool read(Reader& reader) const override;
  ReaderCall reader_call() const override;
  std::string explain(const Prose& prose) const override;
};

}  // namespace gauntlet::gen
