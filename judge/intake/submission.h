#pragma once

#include <string>

#include "core/check/verdict.h"
#include "core/toolchain/source.h"

namespace gauntlet::judge {

// Who handed a submission in, as far as its name and the roster tell.
struct Student {
  std::string id;
  std::string name;
  bool late = false;
};

struct Submission {
  std::string name;  // unique in its batch
  Source source;
  Student student;
  // If set, there is nothing to run: the row gets this verdict and `reason`, and scores nothing.
  std::optional<Verdict> unrunnable;
  std::string reason;
};

}  // namespace gauntlet::judge
