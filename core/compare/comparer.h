#pragma once

#include <memory>

#include "core/base/path.h"
#include "core/compare/comparison.h"
#include "core/verdict/verdict.h"

namespace gauntlet {

namespace compare {
class IgnoreFilter;
}

// Carries out a built-in comparison. Any thread may call it.
//
// Identical files are accepted at the speed of reading them. Otherwise both are walked token by
// token, through fixed buffers. Line numbers and diffs are worked out only after a difference is
// found, by reading the files again, so they must be seekable.
class Comparer {
 public:
  explicit Comparer(Comparison comparison);

  // AC, WA, or JE for an answer that the comparison cannot read and the output does not repeat.
  // An answer with CRLF or CR line ends is also met with LF, unless it is `exact_data`.
  Outcome compare(const fs::path& answer, const fs::path& output, bool exact_data = false) const;

 private:
  Comparison comparison_;
  std::shared_ptr<const compare::IgnoreFilter> filter_;
};

}  // namespace gauntlet
