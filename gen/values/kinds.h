#pragma once

#include <string>
#include <vector>

#include "gen/grammar/compiler.h"

namespace gauntlet::gen {

// Appends the steps of `NAME: VALUE`, whatever its kind.
void compile_value(Compiler& compiler, const Node& named);

// Whether a map names a kind, as {array: n, ...} does.
bool has_kind(const Node& value);
// Whether it is an integer, prime, decimal, word or character.
bool is_simple(const Node& value);
// Whether it ends its own lines.
bool takes_lines(const Node& value);

// Gives a variable the domain and notation of a simple value.
void define_simple(Compiler& compiler, VarId id, const Node& value);
// Gives it a notation of characters, and any of them as its domain.
void define_letters(Variable& variable, std::string alphabet);
// The shapes that a run of such values can take.
std::vector<std::string> simple_shapes(const Variable& variable);
// Counts its primes, if it is one and they are few enough to run out.
void count_distinct_primes(Compiler& compiler, VarId id);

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
