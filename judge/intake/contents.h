#pragma once

#include <string>
#include <vector>

#include "core/base/units.h"
#include "judge/intake/hand_in.h"

namespace gauntlet::judge {

struct HandedFile {
  fs::path name;  // starts with its upload's name; an archive counts as a folder named by its stem
  fs::path path;
  const Upload* upload = nullptr;
  int archives = 0;   // that it lay in, one inside another
  std::string fault;  // if set, this stands for an archive, folder or link that cannot be used
  bool unreadable = false;  // the fault is one of permissions, and so not the student's
  std::string own_name;     // its upload's, if some of what looks like a copy's mark belongs to it
};

// Lists what students handed in. Nothing that one of them did is an exception: it is a file's
// `fault`. A link counts only if it leads to a file of the same upload.
class ContentsReader {
 public:
  // Archives are unpacked below `scratch`. The problem and the user's other `own` files are part of
  // no submission, even where they lie in its folder.
  ContentsReader(fs::path scratch, std::vector<fs::path> own)
      : scratch_(std::move(scratch)), own_(std::move(own)) {}

  std::vector<HandedFile> read(const HandIn& hand_in);

 private:
  struct Walk;

  void visit(const HandedFile& entry, const fs::path& root, Walk& walk);
  void open_archive(const HandedFile& entry, Walk& walk);

  fs::path scratch_;
  std::vector<fs::path> own_;
  std::size_t opened_ = 0;
  Bytes unpacked_;  // for the whole batch
};

// Whether `path` is the same file or folder as one of `others`.
bool is_among(const fs::path& path, const std::vector<fs::path>& others);

// Whether the name is that of a report, picture or the like, which no program needs to run.
bool is_document(const fs::path& file);

}  // namespace gauntlet::judge
