#pragma once

namespace gauntlet {

// Where a run's process came from: a new start, a parent that all programs of its interpreter
// share, or one that has also compiled this program and imported its modules.
enum class Origin { kCold, kSharedParent, kOwnParent };

}  // namespace gauntlet
