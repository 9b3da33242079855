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

  // AC, WA, or JE for an answer that the comparison cannot read.
  Outcome compare(const fs::path& answer, const fs::path& output) const;

 private:
  Comparison comparison_;
  std::shared_ptr<const compare::IgnoreFilter> filter_;
};

}  // namespace gauntlet
