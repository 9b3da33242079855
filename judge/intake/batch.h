#pragma once

#include <string>
#include <vector>

#include "judge/intake/hand_in.h"

namespace gauntlet::judge {

struct BatchOptions {
  bool single = false;  // a folder or archive is one program rather than a batch
  // The user's own files, such as the roster or an earlier report, which may lie in a batch.
  std::vector<fs::path> not_submissions;
  bool of_outputs = false;  // a folder or archive of ready outputs is one submission
};

// Who handed in what, in the order of `operands` and in natural order within each, under unique
// names. Archives of whole batches are unpacked below `scratch`. An operand that is missing,
// damaged or empty is a UserError.
Batch read_batch(const std::vector<fs::path>& operands, const BatchOptions& options,
                 const fs::path& scratch);

}  // namespace gauntlet::judge
