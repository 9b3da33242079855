#include "core/problem/package_rules.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"

namespace gauntlet {

std::optional<std::string> PackageRules::refusal(const fs::path& source,
                                                 const std::string& language) const {
  if (language.empty()) return std::nullopt;  // the build says what is wrong
  if (!languages.empty() &&
      std::find(languages.begin(), languages.end(), language) == languages.end()) {
    return fmt::format("this problem does not take {}, only {}", language, join(languages, ", "));
  }
  if (!code_size || language == "executable") return std::nullopt;
  Bytes size;
  for (const fs::path& file : fs::is_directory(source) ? list_files(source) : std::vector{source}) {
    size.count += fs::file_size(file);
  }
  if (size <= *code_size) return std::nullopt;
  return fmt::format("the source takes {}, and this problem allows {}", to_string(size),
                     to_string(*code_size));
}

}  // namespace gauntlet
