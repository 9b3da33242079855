#pragma once

#include "core/problem/problem.h"

namespace gauntlet {

// The path that `node` gives, relative to `folder`. A missing one is an error with the nearest
// name.
fs::path existing_path(const Node& node, const fs::path& folder);

// One of a problem's own programs. Unlike a submission, it also sees the headers and modules
// around it that it names, such as testlib.h.
Source own_program(const fs::path& path);

// FILE, or {source: FILE, language: NAME, include: [PATH...]}.
Source read_program(const Node& node, const fs::path& folder);

// FILE, or [FILE, ARGUMENT...].
Invocation read_invocation(const Node& node, const fs::path& folder);

}  // namespace gauntlet
