#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gen/description/description.h"

namespace gauntlet::gen {

// The text with the least change to its white space and byte-order mark that makes it valid. Every
// value stays as it is, on its line. If no such change is enough, the fault that is then left.
struct LayoutFix {
  std::string text;
  std::optional<Violation> violation;
};
LayoutFix fix_layout(const Description& description, std::string_view text);

}  // namespace gauntlet::gen
