#pragma once

namespace gauntlet::parent {

// Whether a fork of this process would be whole and on its own: there is no other thread, no
// descriptor above `last_fd`, and no shared memory that can be written.
bool shares_nothing_with_children(int last_fd);

// Makes children start with the pages of files that this process has mapped. The kernel would leave
// them to be found again, which is slower and would make a warm run seem smaller than a cold one.
void hand_down_mapped_pages();

}  // namespace gauntlet::parent
