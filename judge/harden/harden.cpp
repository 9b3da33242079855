#include "judge/harden/harden.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/host/host.h"
#include "judge/hunt/minimize.h"

namespace gauntlet::judge {
namespace {

constexpr Duration kLeastTime = std::chrono::seconds(30);
constexpr Duration kTimePerSuspect = std::chrono::seconds(2);
constexpr std::size_t kDigestShown = 12;

class Keeper {
 public:
  Keeper(const Arena& arena, std::uint64_t seed, Host& host, Hardening& hardening)
      : arena_(arena), seed_(seed), host_(host), hardening_(hardening) {}

  Fate settle(const Program& program, const Attempt& failure) {
    if (!hardening_.hunt.interrupted) {
      try {
        return reuse_or_shrink(program, failure);
      } catch (const Interrupted&) {
        consume_interrupt();
        hardening_.hunt.interrupted = true;
      }
    }
    return keep(failure);
  }

 private:
  Fate reuse_or_shrink(const Program& program, const Attempt& failure) {
    Worker& worker = host_.workers.first();
    for (const Case& kept : kept_) {
      const Attempt attempt = confirmed(arena_, program, arena_.run(worker, program, kept), worker);
      if (attempt.failed()) return {file_for(kept), attempt.outcome.verdict};
    }
    const Counterexample found =
        minimize(arena_, program, failure, {arena_.usual_patience(), seed_, false}, host_.workers);
    if (found.ending == Counterexample::Ending::kInterrupted) hardening_.hunt.interrupted = true;
    return found.repeats ? keep(found.attempt) : Fate{.erratic = true};
  }

  // Named by its content, so that it replaces no other test.
  fs::path file_for(const Case& kept) const {
    const std::string digest = hash_bytes(kept.input.text()).substr(0, kDigestShown);
    return arena_.problem().kept_folder / fmt::format("harden-{}.in", digest);
  }

  Fate keep(const Attempt& failure) {
    const fs::path file = file_for(failure.on);
    if (!fs::exists(file)) {
      write_file(file, failure.on.input.text());
      ++hardening_.added;
    }
    kept_.push_back(failure.on);
    return {file, failure.outcome.verdict};
  }

  const Arena& arena_;
  const std::uint64_t seed_;
  Host& host_;
  Hardening& hardening_;
  std::vector<Case> kept_;
};

}  // namespace

Hardening harden(const Problem& problem, Suspects suspects, Budget budget, std::uint64_t seed,
                 Host& host) {
  std::vector<Program> programs;
  programs.reserve(suspects.passing.size());
  // They have passed the problem's own files.
  Leads leads{.host = &host, .files = earlier_finds(problem, host.cache)};
  for (const Suspect& suspect : suspects.passing) {
    programs.push_back(suspect.program);
    leads.sources.push_back(suspect.source);
  }
  if (!budget.runs && !budget.time) {
    budget.time = std::max<Duration>(kLeastTime, kTimePerSuspect * programs.size());
  }

  const Arena arena(problem, host);
  Hardening hardening{std::move(suspects),
                      hunt(arena, programs, budget, seed, host.workers, {}, leads)};
  Keeper keeper(arena, seed, host, hardening);
  for (std::size_t i = 0; i < programs.size(); ++i) {
    const std::optional<Attempt>& failure = hardening.hunt.failures[i];
    hardening.fates.push_back(failure ? keeper.settle(programs[i], *failure) : Fate{});
  }
  return hardening;
}

ExitStatus exit_status(const Hardening& hardening) {
  for (std::size_t i = 0; i < hardening.fates.size(); ++i) {
    const Fate& fate = hardening.fates[i];
    const Suspect::Kind kind = hardening.suspects.passing[i].kind;
    const bool caught = !fate.test.empty();
    if (kind == Suspect::Kind::kKnownWrong && !caught) return ExitStatus::kFinding;
    if (kind == Suspect::Kind::kPresumedRight && (caught || fate.erratic)) {
      return ExitStatus::kFinding;
    }
  }
  return ExitStatus::kOk;
}

}  // namespace gauntlet::judge
