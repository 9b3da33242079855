#pragma once

#include "core/problem/problem.h"

namespace gauntlet {

struct Host;

// A task in the Italian format of CMS and task-maker. One of our own problem files may be called
// task.yaml too, and does not make it one.
bool is_cms_task(const fs::path& folder);
Problem load_cms(const fs::path& folder, Host& host);

}  // namespace gauntlet
