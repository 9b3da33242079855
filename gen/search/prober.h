#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <set>

#include "core/problem/problem.h"
#include "gen/validation/validation.h"
#include "solve/reference/reference.h"

namespace gauntlet::gen {

// Runs the reference for a searching group. Any worker's thread may call it.
class Prober {
 public:
  // `wanted` are the names of the probes that the group searches on.
  Prober(const Problem& problem, std::vector<Node> wanted, Host& host);

  const std::vector<Node>& wanted() const { return wanted_; }

  // Nothing if a validator refuses the input. A reference that fails is a UserError.
  std::optional<std::vector<solve::Probe>> probes(Worker& worker, const std::string& input);

  // A UserError, with the nearest spelling, if no run so far has reported one of the wanted probes.
  void check_names();

 private:
  void note_names(const std::vector<solve::Probe>& probes);

  std::vector<Node> wanted_;
  Duration time_limit_;
  std::unique_ptr<solve::Reference> reference_;
  ExternalValidators validators_;
  std::atomic<bool> all_reported_ = false;
  std::mutex mutex_;
  std::set<std::string> reported_;
};

// Whether one of the validators refuses the text.
bool is_refused(const ExternalValidators& validators, Worker& worker, std::string_view input);

std::optional<std::int64_t> value_of(const std::vector<solve::Probe>& probes,
                                     std::string_view name);

}  // namespace gauntlet::gen
