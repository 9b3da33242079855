#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/run/trace.h"
#include "judge/hunt/arena.h"

namespace gauntlet::judge {

// A traced build of a suspect or of the reference. Any worker's thread may call it.
class Tracer {
 public:
  // `limits` are the effective ones. The problem must outlive it.
  Tracer(const Problem& problem, Program program, Limits limits, std::size_t workers);

  TracedRun run(Worker& worker, const gen::Input& input, Sandbox& sandbox) const;

 private:
  const Problem& problem_;
  Program program_;
  Limits limits_;
  mutable std::vector<HeldTest> tests_;  // for each worker
};

// The traced builds that a search follows.
struct Tracers {
  const Tracer& suspect;
  const Tracer* reference = nullptr;

  TracedRun run_suspect(Worker& worker, const gen::Input& input) const;
  TracedRun run_reference(Worker& worker, const gen::Input& input) const;
};

// What a turn of following traced builds came to.
struct Trail {
  std::vector<gen::Input> promising;  // to be tried on the ordinary builds
  std::uint64_t inputs = 0;           // that the traced builds ran on
  std::uint64_t cost = 0;             // as Lanes reckon it
};

}  // namespace gauntlet::judge
