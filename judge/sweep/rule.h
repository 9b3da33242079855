#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/config/node.h"

namespace gauntlet::judge::sweeps {

// Where a cell lies, as texts by key: "problem", "submission", "language", "seed", "compiler",
// "flags", and keys such as "limits.time", "constants.MAX" and "size.n".
using Coordinates = std::map<std::string, std::string>;

// Whether `glob` matches some run of whole parts of `path`: "accepted", "*.py" and "accepted/a.*"
// all match "lib/accepted/a.py".
bool glob_names(std::string_view glob, std::string_view path);

// The cells that an entry of `include` or `exclude` picks.
struct Rule {
  Position at;
  std::map<std::string, std::vector<std::string>> globs;  // every key must match one of its globs

  // A coordinate that is absent reads "default".
  bool matches(const Coordinates& coordinates) const;
};

// Reads those of the map's entries whose keys are among `keys`.
Rule read_rule(const Node& node, const std::vector<std::string>& keys);

// Which of the cells' names the patterns of --filter pick. A pattern is one cell's exact name, or
// else words that must each match a word of the name. One that picks nothing is a UserError.
std::vector<bool> apply_filters(const std::vector<std::string>& patterns,
                                const std::vector<std::string>& names);

}  // namespace gauntlet::judge::sweeps
