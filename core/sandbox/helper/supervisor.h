#pragma once

#include "core/sandbox/helper/broker.h"
#include "core/sandbox/helper/landlock.h"
#include "core/sandbox/helper/parents.h"
#include "core/sandbox/helper/scratch.h"
#include "core/sandbox/helper/spawner.h"
#include "core/sandbox/protocol.h"

namespace gauntlet::helper {

// What stays the same from run to run.
struct Surroundings {
  const protocol::Setup& setup;
  const Pass& pass;
  const Scratch& scratch;
  Broker& broker;
  Spawner& spawner;
  const Landlock* landlock;  // may be null
  int child_signals;         // a signalfd for SIGCHLD
  Parents& parents;
};

// Runs the program of a Start message under its limits, and gives the Report. Whether it returns
// or throws, no process of the run is left; its parent, if it had one, is no part of it.
protocol::Message supervise(protocol::Message start, const Surroundings& surroundings);

}  // namespace gauntlet::helper
