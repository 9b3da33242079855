#pragma once

#include <string>
#include <vector>

#include "core/base/path.h"
#include "core/toolchain/source.h"

namespace gauntlet {

// What a problem's author says one of its own submissions must get.
struct Expectation {
  std::string label;  // for people: "accepted", "wrong_answer", ...

  bool must_pass() const;  // every test must be AC
  bool must_fail() const;  // some test must not be
};

struct KnownSubmission {
  std::string name;  // "wrong_answer/overflow.cpp"
  Source source;
  Expectation expectation;
};

// The programs in accepted/, wrong_answer/, time_limit_exceeded/, ... below `folder`.
std::vector<KnownSubmission> read_known_submissions(const fs::path& folder);

}  // namespace gauntlet
