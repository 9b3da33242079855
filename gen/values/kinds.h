#pragma once

#include <string>
#include <vector>

#include "gen/grammar/compiler.h"

namespace gauntlet::gen {

const Kinds& all_kinds();

// Whether a value is an integer, prime, decimal, word or character.
bool is_simple(const Node& value);

// These three are as in Kinds.
void define_simple(Compiler& compiler, VarId id, const Node& value);
std::vector<std::string> simple_shapes(const Variable& variable);
void count_distinct_primes(Compiler& compiler, VarId id);
// Gives a variable a notation of characters, and any of them as its domain.
void define_letters(Variable& variable, std::string alphabet);

// One for each file of this folder.
void compile_array(Compiler& compiler, const Node& named);
void compile_permutation(Compiler& compiler, const Node& named);
void compile_string(Compiler& compiler, const Node& named);
void compile_digits(Compiler& compiler, const Node& named);
void compile_matrix(Compiler& compiler, const Node& named);
void compile_grid(Compiler& compiler, const Node& named);
void compile_tree(Compiler& compiler, const Node& named);
void compile_graph(Compiler& compiler, const Node& named);

}  // namespace gauntlet::gen
