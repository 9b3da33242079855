#pragma once

// Files cross the sandbox's wall as copies. So a program holds nothing of ours that it could
// change, lock or learn the name of, and whatever we can read will do, whoever the program runs as.

#include <string>
#include <vector>

#include "core/base/fd.h"
#include "core/base/units.h"

namespace gauntlet {

// A file in memory that nobody can change; an empty one for an empty path.
Fd sealed_copy(const fs::path& source);
Fd new_output_file();

// Puts copies into a sandbox's folders while no program runs there.
class Importer {
 public:
  // With `as_nobody`, what it makes belongs to that user.
  explicit Importer(bool as_nobody) : as_nobody_(as_nobody) {}

  // `name` is relative to `folder`, may not leave it, and gets the parent folders that it lacks.
  fs::path make_folder(const fs::path& folder, const fs::path& name) const;
  // A named pipe. The descriptor only stands for it, whatever becomes of the name.
  Fd make_pipe(const fs::path& folder, const fs::path& name) const;
  // Links below a source folder stay links. Returns the size of what was copied.
  Bytes copy(const fs::path& source, const fs::path& folder, const fs::path& name) const;

 private:
  Bytes copy_entry(const fs::path& source, const fs::path& target, bool follow) const;
  void hand_over(const fs::path& path, unsigned mode) const;

  bool as_nobody_;
};

// These read what a program left, after it has ended, and follow none of its links.

// The regular file `name` in `folder`, if there is one, or for a name that ends in "/" every such
// file below it. The names are relative to `folder`.
std::vector<std::string> list_left_files(const fs::path& folder, const std::string& name);
// Copies the folders and regular files below `folder`/`name`. False if they exceed `most`.
bool export_folder(const fs::path& folder, const fs::path& name, const fs::path& destination,
                   Bytes most);

}  // namespace gauntlet
