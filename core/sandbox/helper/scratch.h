#pragma once

#include <sys/stat.h>

#include "core/sandbox/helper/pass.h"
#include "core/sandbox/helper/stage.h"

namespace gauntlet::helper {

struct FileUsage {
  std::int64_t bytes = 0;
  std::int64_t entries = 0;
};

// The two folders in which a program may write. Nothing here trusts their modes or their depth.
class Scratch {
 public:
  Scratch(const Stage& stage, const Pass& pass);

  // Whether measure() also sees files that are in use but have lost their names.
  bool sees_nameless_files() const { return stage_.path.empty(); }
  const std::string& stage_on_disk() const { return stage_.path; }  // otherwise
  // Only the difference between two measurements has a meaning. It stops counting after `most`
  // entries, and a tree too deep to walk counts as more than that.
  FileUsage measure(std::int64_t most) const;

  // Before a run: takes write access from the work folder and all that is in it.
  void seal_work_folder() const { seal(work_.get()); }
  std::size_t count_work_entries() const;  // at its top

  // After a run: restores the folders' modes, and says whether anything is in them.
  bool reclaim() const;
  void clear() const;
  // Removes the whole stage, if it would otherwise outlast the helper.
  void remove_stage() const;

 private:
  Descriptor open_folder(int parent, const std::string& name, mode_t access = S_IRWXU) const;
  void seal(int entry) const;
  void add_up(int folder, int depth, std::int64_t most, FileUsage& usage) const;
  std::vector<std::string> leftovers(int folder) const;
  void empty(int folder) const;

  const Stage& stage_;
  const Pass& pass_;
  Descriptor work_;
  Descriptor temp_;
  std::int64_t entries_when_empty_ = 0;
};

}  // namespace gauntlet::helper
