#pragma once

#include <memory>

#include "solve/reference/reference.h"

namespace gauntlet {
struct Host;
struct Problem;
}  // namespace gauntlet

namespace gauntlet::solve {

// Builds the problem's solution, so call it outside Workers::for_each(). Having none, or one that
// does not compile, is a UserError. The problem must outlive the result.
std::unique_ptr<Reference> make_reference(const Problem& problem, Host& host);

}  // namespace gauntlet::solve
