#pragma once

#include <string>
#include <vector>

#include "gen/grammar/compiler.h"

namespace gauntlet::gen {

extern const Kind kPrimeKind;
extern const Kind kDecimalKind;
extern const Kind kWordKind;
extern const Kind kCharKind;

// These three are as in Kinds.
void define_simple(Compiler& compiler, VarId id, const Node& value);
std::vector<std::string> simple_shapes(const Variable& variable);
void count_distinct_primes(Compiler& compiler, VarId id);

// Gives a variable a notation of characters, and any of them as its domain.
void define_letters(Variable& variable, std::string alphabet);
// All that a run of simple values can have.
std::vector<std::string> array_shape_names();

}  // namespace gauntlet::gen
