#pragma once

// The one place that builds the programs that solve a problem, whoever wrote them.

#include <optional>
#include <string_view>

#include "core/problem/problem.h"
#include "core/toolchain/toolchains.h"

namespace gauntlet {

// With all that the problem adds to a submission, and held to its rules.
Build build_submission(const Problem& problem, const Source& source, Toolchains& toolchains,
                       Worker& worker);

// The same for a program that the work cannot do without: a failure is a UserError that names
// `role`.
Program build_needed(const Problem& problem, const Source& source, std::string_view role,
                     Toolchains& toolchains, Worker& worker);

// The problem's reference, which must be a program.
Program build_solution(const Problem& problem, Toolchains& toolchains, Worker& worker);

// Either of those for run_traced(), if it can be had.
std::optional<Program> build_traced(const Problem& problem, const Source& source,
                                    Toolchains& toolchains, Worker& worker);

// Its reference, checkers, validators and generators, each once.
std::vector<const Source*> own_programs(const Problem& problem);

// For telling whether two machines were given the same work; neither compiles. The first covers a
// submission with all that the problem adds, and the second the problem's own programs and rules.
Digest digest_of_submission(const Problem& problem, const Source& source, Toolchains& toolchains);
Digest digest_of_programs(const Problem& problem, Toolchains& toolchains);

}  // namespace gauntlet
