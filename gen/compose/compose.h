// The default suite, from a description and a reference alone:
//
//   survey    thousands of small inputs are drawn and edited, and the reference answers them
//   planned   bounds, shapes and killers; and large inputs with extreme or rare answers
//   choose    the surveyed inputs that differ most fill the rest
//
// Budgets count runs and bytes, so the tests are the same on any machine and at any -j. Only a
// reference so slow that a Fuse blows changes them, and that is said.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "gen/search/search.h"
#include "gen/tree/input.h"

namespace gauntlet::gen {

struct DefaultSuite {
  std::vector<std::variant<Plan, Find>> tests;  // in judging order
  std::vector<std::string> gaps;                // why it is weaker than it could be
};

// Whether the group's tests are the default suite.
bool has_default_suite(const Group& group);
// Whether they then depend on the reference.
bool looks_at_answers(const Problem& problem, const Group& group);

// Runs on all workers. `description` is already within the group's `require`, or is its own.
// `witnesses` are inputs that are known to meet its `where`.
DefaultSuite compose_default_suite(const Problem& problem, const Group& group,
                                   const Description& description, std::uint64_t seed, Host& host,
                                   const std::vector<Input>& witnesses);

}  // namespace gauntlet::gen
