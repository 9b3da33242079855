#pragma once

#include "core/problem/problem.h"

// The formats that we recognise and do not load. Taken for a plain folder, such a task would lose
// its checker, limits and subtasks without a word.
namespace gauntlet {

struct Host;

bool is_foreign_task(const fs::path& folder);
[[noreturn]] Problem refuse_foreign_task(const fs::path& folder, Host& host);

}  // namespace gauntlet
