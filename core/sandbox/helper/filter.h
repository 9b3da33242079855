#pragma once

#include "core/sandbox/helper/landlock.h"
#include "core/sandbox/helper/pass.h"
#include "core/sandbox/protocol.h"

namespace gauntlet::helper {

// Loads the seccomp filters on this thread. Returns the descriptor on which the Broker hears of
// the calls that it must decide, if there are any.
Descriptor load_filters(const protocol::Setup& setup, const std::optional<Landlock>& landlock,
                        const Pass& pass);

// For a thread without those filters, so that it cannot start a program by mistake.
void forbid_spawning();

}  // namespace gauntlet::helper
