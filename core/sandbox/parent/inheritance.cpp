#include "core/sandbox/parent/inheritance.h"

#include <dirent.h>
#include <sys/mman.h>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace gauntlet::parent {
namespace {

struct Mapping {
  char* start;
  char* end;
  char access[5];  // "rwxp"
  unsigned long inode;
};

// False if there is no list.
template <typename Visit>
bool for_each_mapping(const Visit& visit) {
  std::FILE* maps = std::fopen("/proc/self/maps", "re");
  if (maps == nullptr) return false;
  char line[PATH_MAX + 128];
  while (std::fgets(line, sizeof line, maps) != nullptr) {
    Mapping mapping{};
    if (std::sscanf(line, "%p-%p %4s %*s %*s %lu", reinterpret_cast<void**>(&mapping.start),
                    reinterpret_cast<void**>(&mapping.end), mapping.access, &mapping.inode) == 4) {
      visit(mapping);
    }
  }
  std::fclose(maps);
  return true;
}

int count_entries(const char* path) {
  DIR* folder = ::opendir(path);
  if (folder == nullptr) return -1;
  int count = 0;
  while (const dirent* entry = ::readdir(folder)) count += entry->d_name[0] != '.' ? 1 : 0;
  ::closedir(folder);
  return count;
}

}  // namespace

bool shares_nothing_with_children(int last_fd) {
  bool shared = false;
  const bool listed = for_each_mapping([&](const Mapping& mapping) {
    shared |= mapping.access[1] == 'w' && mapping.access[3] == 's';
  });
  // Listing the descriptors takes one.
  return listed && !shared && count_entries("/proc/self/task") == 1 &&
         count_entries("/proc/self/fd") == last_fd + 2;
}

// A fork copies the page tables of every mapping that has ever been written to.
void hand_down_mapped_pages() {
  for_each_mapping([](const Mapping& mapping) {
    const std::string_view access = mapping.access;
    if (mapping.inode == 0 || (access != "r--p" && access != "r-xp")) return;
    const int before = PROT_READ | (access == "r-xp" ? PROT_EXEC : 0);
    const std::size_t size = mapping.end - mapping.start;
    if (::mprotect(mapping.start, size, before | PROT_WRITE) != 0) return;
    ::madvise(mapping.start, 1, MADV_POPULATE_WRITE);
    ::mprotect(mapping.start, size, before);
  });
}

}  // namespace gauntlet::parent
