#pragma once

namespace gauntlet {

enum class SandboxKind { kNamespaces, kLandlock, kNone };

}  // namespace gauntlet
