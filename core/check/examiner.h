#pragma once

#include <memory>
#include <string>

#include "core/run/run_key.h"
#include "core/verdict/verdict.h"

namespace gauntlet {

struct Host;
struct Problem;
struct Test;
class Worker;

// What a caller may want to see of a run beyond its Outcome. Each is bounded in size.
struct Evidence {
  std::string output;
  // Of an interactive or multi-pass run: "<" starts a line that the program was sent, ">" one that
  // it wrote, and "---" stands between passes.
  std::string transcript;
};

// Runs one program on one test and gives the verdict, by whatever protocol the problem has.
// Grading, hunting and verifying all go through here. Any worker's thread may call it.
class Examiner {
 public:
  // Builds the problem's checker or interactor, so make it outside Workers::for_each(). The
  // problem must outlive it.
  Examiner(const Problem& problem, Host& host);
  ~Examiner();

  // Covers all that could change an Outcome on this test, but for the program and its limits. It
  // may have to build the reference, so call it outside Workers::for_each().
  Digest key(const Test& test, Scope scope = Scope::kThisMachine) const;

  // `limits` are the effective ones. A checker that fails gives JE, not an exception; a file
  // of the test that has changed is a UserError.
  Outcome examine(Worker& worker, const Program& program, const Test& test, const Limits& limits,
                  Evidence* evidence = nullptr) const;

  // Judges a ready output: AC, WA or JE. Not for interactive problems.
  Outcome check(Worker& worker, const Test& test, const fs::path& output) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gauntlet
