#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/check/examiner.h"
#include "core/problem/problem.h"
#include "core/suite/suite.h"
#include "gen/edit/space.h"
#include "gen/search/oracle.h"
#include "judge/hunt/promise.h"

namespace gauntlet::judge {

using Case = gen::Case;

// One program's run on one case.
struct Attempt {
  Case on;  // empty after an AC
  Outcome outcome;
  Evidence evidence;

  // A checker that fails says nothing about the program.
  bool failed() const;
};

// Judges inputs that are in no suite. Any worker's thread may call it.
class Arena {
 public:
  // The problem must have a description, and outlive this object. Builds its programs, so make it
  // outside Workers::for_each(). An input that `admits` turns down is left unsolved.
  Arena(const Problem& problem, Host& host, std::function<bool(const std::string&)> admits = {});

  const Problem& problem() const { return problem_; }
  const gen::Description& description() const { return description_; }
  const gen::InputSpace& space() const { return space_; }
  const Examiner& examiner() const { return examiner_; }
  // Not const, as its search is shared by all hunts in this arena.
  Promise& promise() const { return promise_; }
  // Null if the checker needs no answers.
  const solve::Reference* reference() const { return oracle_.reference(); }
  // Whether solving an input costs far less than running a program on it.
  bool solves_cheaply() const { return oracle_.solves_cheaply(); }

  // Whether it was given an `admits`.
  bool may_refuse() const { return admits_ != nullptr; }

  // Far below the problem's `solution_time`: a hunt cannot wait that long for each input.
  Duration usual_patience() const;
  Case solve(Worker& worker, gen::Input input, Duration patience) const;

  // `time_factor` stretches the problem's time limit.
  Attempt run(Worker& worker, const Program& program, const Case& ready,
              double time_factor = 1) const;

 private:
  void try_solution(Worker& worker, Case& tried, Duration patience) const;

  const Problem& problem_;
  std::function<bool(const std::string&)> admits_;
  gen::Description description_;
  gen::InputSpace space_;
  gen::Oracle oracle_;
  mutable Promise promise_;
  Examiner examiner_;
  std::optional<Program> solution_;      // of a problem without answers
  mutable std::vector<HeldTest> tests_;  // for each worker
};

}  // namespace gauntlet::judge
