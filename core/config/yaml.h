#pragma once

#include <string>

#include "core/base/path.h"
#include "core/config/node.h"

namespace gauntlet {

// Our own files never hold a null: there it is a forgotten value or a comma that split one.
// Other tools' files may.
enum class Nulls { kRefuse, kAllow };

// One YAML document. Duplicate keys are refused, as is a file past the limits of docs/limits.md.
// An empty document is an empty map.
Node load_yaml(const fs::path& file, Nulls nulls = Nulls::kRefuse);
Node parse_yaml(const std::string& text, const std::string& file_name,
                Nulls nulls = Nulls::kRefuse);

}  // namespace gauntlet
