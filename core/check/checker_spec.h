#pragma once

#include <string>
#include <vector>

#include "core/base/path.h"
#include "core/config/node.h"
#include "core/toolchain/source.h"

namespace gauntlet {

// How a problem's outputs are judged: a built-in comparison, checker programs or an interactor.
struct CheckerSpec {
  std::string name = "tokens";

  bool interactive() const;
  // Whether a test needs an answer file.
  bool needs_answer() const;
};

// Reads a problem file's `checker` and `interactor`; either may be null. `--checker NAME` arrives
// as a scalar. Paths are relative to `folder`.
CheckerSpec read_checker(const Node* checker, const Node* interactor, const fs::path& folder);

}  // namespace gauntlet
