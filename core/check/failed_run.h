#pragma once

#include "core/sandbox/run.h"
#include "core/verdict/verdict.h"

namespace gauntlet {

// The verdict on a run that did not succeed.
Outcome failure_of(const RunResult& run, const Limits& limits);

// Adds to a runtime error that what had been printed by then was right, or nearly so, if
// `judgement` says that of it.
void tell_of_output(Outcome& failure, const Outcome& judgement, const RunResult& run,
                    const fs::path& answer, const fs::path& output);

// A thread can die, even for lack of memory, while its process exits with 0.
void explain_wrong_answer(Outcome& outcome, const RunResult& run, const Program& program,
                          const Limits& limits);

}  // namespace gauntlet
