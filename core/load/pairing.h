#pragma once

#include <vector>

#include "core/problem/problem.h"

namespace gauntlet {

// The inputs below `folder`, in natural order, each with its answer if it has one. It knows
// X.in with X.ans, X.out or X.sol; 01 with 01.a; I.1 with O.1; and in, input, out, output or answer
// as a word in a file's or a folder's name. Other files are ignored. A pairing that is ambiguous is
// a UserError that names the files.
std::vector<TestSource> pair_tests(const fs::path& folder);

// Whether pair_tests() would take a file for an input or an answer.
bool is_test_file(const fs::path& relative);

// Whether the file is an input with its answer nearby, or the reverse, in any of those layouts.
bool is_half_of_a_test(const fs::path& file);

// A plain folder of tests as a problem: each subfolder is a group.
Problem load_plain_folder(const fs::path& folder);

}  // namespace gauntlet
