#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/problem/problem.h"
#include "gen/description/description.h"
#include "gen/validation/guarantee.h"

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

// What must accept an input beside its description: the problem's validator programs, and its
// reference if there is a `where`. Any worker's thread may call it.
class ExternalValidators {
 public:
  ExternalValidators() = default;
  // Compiles, so make it outside Workers::for_each().
  ExternalValidators(const Problem& problem, Host& host);
  // The same with a group's own `where`. What a group plants is held to the problem's description
  // too.
  ExternalValidators within(const Problem& problem, const Group& group, Host& host) const;

  bool empty() const { return built_.empty() && guarantee_.empty() && !described_; }
  const Guarantee& guarantee() const { return guarantee_; }
  // Covers all that could change what they say of an input with these settings.
  Digest key(const TestSettings& settings = {}) const;

  // The first validator's refusal, in words, or nothing if all accept. Uses the jury's sandbox.
  std::optional<std::string> refusal(Worker& worker, const fs::path& input,
                                     const TestSettings& settings = {}) const;

  // The same but for `where`, for a caller that runs the reference anyway.
  std::optional<std::string> refusal_before_solving(Worker& worker, const fs::path& input,
                                                    const TestSettings& settings) const;
  // That rest alone. A reference that is too slow to tell is a UserError.
  std::optional<Refusal> refusal_by_solving(Worker& worker, std::string_view input,
                                            const TestSettings& settings) const;

 private:
  void add_guarantee(const Problem& problem, const Node& where, Host& host);

  std::vector<std::pair<Validator, Program>> built_;
  std::optional<Description> described_;
  Guarantee guarantee_;
  std::shared_ptr<const solve::Reference> reference_;
  Duration solution_time_{};
};

}  // namespace gauntlet::gen
