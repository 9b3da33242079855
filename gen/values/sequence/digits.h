#pragma once

#include "gen/values/sequence/sequence.h"

namespace gauntlet::gen {

// A big integer. Its items are its digits, and Value::number is -1 if it is negative.
class Digits final : public Sequence {
 public:
  bool sample(Chooser& chooser, const Value* old, Sink& sink) const override;
  bool read(Reader& reader) const override;
  ReaderCall reader_call() const override;
  std::string explain(const Prose& prose) const override;

  void mutate(Value& value, Rng& rng) const override;

  bool is_signed = false;
  bool allows_zero = true;
};

}  // namespace gauntlet::gen
