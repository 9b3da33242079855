#pragma once

#include <sys/types.h>

namespace gauntlet::helper {

// Writes the id maps of a child in a new user namespace. Root keeps every id, so that the child can
// become "nobody" outside too; an ordinary user has only their own, which is called "nobody"
// inside.
void map_ids(pid_t child);

// Turns root into "nobody", and says whether it did. Capabilities stay until drop_capabilities().
bool leave_root();

// Programs get no capability, unless `lend_file_access`: toolchains in root's home are out of reach
// for "nobody", so then file modes are overridden, and mounts or Landlock alone decide.
void drop_capabilities(bool lend_file_access);

}  // namespace gauntlet::helper
