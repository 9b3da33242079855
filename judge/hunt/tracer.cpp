#include "judge/hunt/tracer.h"

#include <utility>

#include "core/workers/workers.h"

namespace gauntlet::judge {

Tracer::Tracer(const Problem& problem, Program program, Limits limits, std::size_t workers)
    : problem_(problem), program_(std::move(program)), limits_(limits) {
  while (tests_.size() < workers) tests_.emplace_back(usual_settings(problem));
}

TracedRun Tracer::run(Worker& worker, const gen::Input& input, Sandbox& sandbox) const {
  return run_traced(problem_, program_, tests_[worker.index()].hold(input.text()), limits_,
                    sandbox);
}

TracedRun Tracers::run_suspect(Worker& worker, const gen::Input& input) const {
  return suspect.run(worker, input, worker.sandbox());
}

TracedRun Tracers::run_reference(Worker& worker, const gen::Input& input) const {
  return reference->run(worker, input, worker.jury_sandbox());
}

}  // namespace gauntlet::judge
