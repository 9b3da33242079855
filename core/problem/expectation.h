#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/path.h"
#include "core/toolchain/source.h"
#include "core/verdict/verdict.h"

namespace gauntlet {

// A demand on the results of some tests. An empty list of verdicts demands nothing.
struct Requirement {
  std::string tests;               // a glob for tests or groups; empty for all
  std::vector<Verdict> permitted;  // every test gets one of these
  std::vector<Verdict> required;   // some test gets one of these
  bool permits_partial = false;    // a test with a partial score counts as permitted
  std::optional<std::pair<double, double>> score;  // of the submission, or of the groups named
  std::string message;                             // part of some test's message from the checker
  bool bounds_time_below = false;                  // these runs must fit in a derived time limit
  bool requires_partial = false;                   // some test gets a partial score
  // The tests of a subtask, which it may share with others; `tests` is then only its name.
  std::set<std::string> members;

  bool covers(const std::string& test) const;
};

// What a problem's author says one of its own submissions must get.
struct Expectation {
  std::string label;             // for people: "accepted", "wrong_answer", ...
  std::vector<Verdict> verdict;  // the submission's verdict is one of these; empty for any
  std::vector<Requirement> requirements;
  std::vector<Verdict> sufficient;  // with one of these verdicts, `requirements` do not matter
  bool partial_score = false;       // it must not get the best score

  bool must_pass() const;  // every test must be AC
  bool must_fail() const;  // some test must not be
};

struct KnownSubmission {
  std::string name;  // "wrong_answer/overflow.cpp"
  Source source;
  Expectation expectation;
};

// What a folder such as wrong_answer expects of its programs; nothing if it names no verdict.
std::optional<Expectation> expectation_of_folder(const std::string& name);

// The programs in accepted/, wrong_answer/, time_limit_exceeded/, ... below `folder`.
std::vector<KnownSubmission> read_known_submissions(const fs::path& folder);

// Whether `glob` matches `path` or a folder above it. It may use `*`, which stops at '/', and
// `{a,b}`.
bool glob_covers(std::string_view glob, std::string_view path);
// Whether it matches `path` itself.
bool glob_matches(std::string_view glob, std::string_view path);

}  // namespace gauntlet
