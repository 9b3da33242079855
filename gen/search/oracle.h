#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gen/tree/input.h"
#include "gen/validation/validation.h"
#include "solve/reference/reference.h"

namespace gauntlet::gen {

// An input with what the problem's own programs made of it.
struct Case {
  enum class Status { kUnsolved, kReady, kRefused, kTooSlow, kFailed };

  Input input;
  Status status = Status::kUnsolved;
  std::string answer;  // or why there is none
  std::vector<solve::Probe> probes;
  Duration cpu{};  // that the reference took; it differs from run to run

  // If it was refused for a `where`, how far it is from that.
  std::optional<std::int64_t> distance;

  bool ready() const { return status == Status::kReady; }
};

// A problem's validators and reference, as every search asks them about an input that is in no
// suite. Any worker's thread may call it.
class Oracle {
 public:
  enum class Asks { kValidators, kValidatorsAndReference };

  // Builds the programs, so make it outside Workers::for_each(). The problem must outlive it.
  // For a group, its own `where` holds too.
  Oracle(const Problem& problem, Asks asks, Host& host, const Group* group = nullptr);

  // Ready, with no answer, unless a validator or a `where` refuses it.
  Case validate(Worker& worker, Input input) const;
  // The same, and then the reference, if it is asked, gets `patience` to solve it.
  Case solve(Worker& worker, Input input, Duration patience) const;

  // Null if it is not asked.
  const solve::Reference* reference() const { return reference_.get(); }
  // Whether solving an input costs far less than starting a program.
  bool solves_cheaply() const;

  bool has_guarantee() const { return !validators_.guarantee().empty(); }

 private:
  Case admit(Worker& worker, Input input) const;

  TestSettings settings_;
  ExternalValidators validators_;
  std::unique_ptr<solve::Reference> reference_;
};

}  // namespace gauntlet::gen
