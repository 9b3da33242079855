#pragma once

#include <optional>
#include <string>

#include "core/base/path.h"
#include "gen/infer/infer.h"

namespace gauntlet::gen {

// What is known about a problem file that is about to be written.
struct Starter {
  fs::path file;
  fs::path solution;                   // empty if there is none yet
  std::optional<Inference> inference;  // without it, an example description
};

// A commented problem file from which `gen` can generate as it stands.
std::string starter_text(const Starter& starter);

}  // namespace gauntlet::gen
