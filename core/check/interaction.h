#pragma once

#include <functional>

#include "core/check/transcript.h"
#include "core/sandbox/run.h"

namespace gauntlet {

class Worker;

struct Conversation {
  RunResult program;
  RunResult interactor;
  // The interactor ended with no sign from us that the program had, so its verdict is on what the
  // program said.
  bool interactor_first = false;
  bool interactor_stopped = false;  // by us, after the program failed
};

// Runs a program and an interactor, each in its own sandbox, with each one's output as the other's
// input. If the interactor ends first and `accepts` says no, the program is stopped.
Conversation converse(Worker& worker, const RunRequest& program, RunRequest interactor,
                      const std::function<bool(const RunResult&)>& accepts, Transcript* transcript);

}  // namespace gauntlet
