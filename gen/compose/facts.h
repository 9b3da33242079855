#pragma once

#include <array>
#include <vector>

#include "gen/sample/steering.h"
#include "gen/search/pool.h"

namespace gauntlet::gen {

// A question about a case with few possible replies, such as "is the greatest a the last?" or "how
// does k compare with the sum of a?". They are the questions that programs branch on or forget to,
// so they stand in for coverage, which differs between machines.
struct Fact {
  Feature question = 0;
  Feature reply = 0;  // differs between questions too
};

// Of the input's variables, alone and in pairs; of its answer, and how that relates to them; and of
// its probes.
std::vector<Fact> facts_of(const Steering& steering, const Case& solved);

// Four ways to be extreme: by the answer's greatest and least number, and among the inputs with
// that `kind` of answer, by the input's.
std::array<Signal, 4> records_of(Feature kind, const Case& solved);

// The one variable in which two inputs differ, or kNoVar.
VarId sole_difference(const Grammar& grammar, const Input& a, const Input& b);

}  // namespace gauntlet::gen
