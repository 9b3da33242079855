#pragma once

#include <vector>

#include "core/cli/write_guard.h"
#include "judge/assignment/plan.h"
#include "judge/shard/shard.h"
#include "judge/sources/listing.h"

namespace gauntlet::judge {

// What --sources writes: a folder for each student or team with something to grade, and in that one
// for each problem if there are several.
//
// These are programs, which no report may replace. So a hidden file beside them holds the digest of
// every folder that we wrote, and only a folder that is still as we left it is replaced.
class SourceFolders {
 public:
  // Throws the UserError that write() would end in. Without a `root` neither does anything.
  SourceFolders(const Plan& plan, const Shard& shard, const OutputFile& root, WriteGuard& guard);

  void write() const;

 private:
  struct Folder {
    OutputFile place;
    std::vector<GradedFile> files;
  };

  // Throws unless the folder is missing, empty or among `ours`.
  static void check_replaceable(const Folder& folder, const std::string& ours);
  std::string read_record() const;

  OutputFile record_;
  std::vector<Folder> folders_;
};

}  // namespace gauntlet::judge
