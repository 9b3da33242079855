#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/problem/problem.h"

namespace gauntlet {
struct Host;
class Worker;
}  // namespace gauntlet

namespace gauntlet::gen {

// A supplied input, or a generator's, breaks the problem's rules.
class InvalidInput : public UserError {
 public:
  using UserError::UserError;
};

// A problem's external input validators, built. Any worker's thread may call it.
class ExternalValidators {
 public:
  ExternalValidators() = default;
  // Compiles, so make it outside Workers::for_each().
  ExternalValidators(const Problem& problem, Host& host);

  bool empty() const { return built_.empty(); }
  // Covers all that could change what they say of an input with these settings.
  Digest key(const TestSettings& settings = {}) const;

  // The first validator's refusal, in words, or nothing if all accept. Uses the jury's sandbox.
  std::optional<std::string> refusal(Worker& worker, const fs::path& input,
                                     const TestSettings& settings = {}) const;

 private:
  std::vector<std::pair<Validator, Program>> built_;
};

}  // namespace gauntlet::gen
