#pragma once

#include <string>
#include <vector>

#include "core/toolchain/source.h"

namespace gauntlet {

// Fills in the `helpers` and `place` of a source file: the headers, modules and packages around it
// that it names, directly or through one another. Their names start from `top`, or from a folder
// above it if they must. A file that cannot be read is a UserError.
void find_helpers(Source& source, const fs::path& top = {});

// What the files of one program may mean by their includes or imports. It goes by the text alone
// and errs towards too much: many of the paths are no files. All paths are absolute.
class Mentions {
 public:
  // `search` are the folders in which headers and modules are looked for.
  Mentions(const fs::path& main, const std::vector<fs::path>& search);

  std::vector<fs::path> in(const fs::path& file);
  // Whether some file so far leaves the name of a header to a macro.
  bool some_are_computed() const { return computed_; }

 private:
  fs::path main_;
  std::string first_line_;
  std::vector<fs::path> bases_;
  bool computed_ = false;
};

}  // namespace gauntlet
