#include "core/base/error.h"

#include <cerrno>
#include <system_error>

#include <fmt/core.h>

namespace gauntlet {

std::string Position::to_string() const {
  if (line == 0) return file;
  if (column == 0) return fmt::format("{}:{}", file, line);
  return fmt::format("{}:{}:{}", file, line, column);
}

UserError::UserError(const Position& at, std::string_view message)
    : std::runtime_error(at.file.empty() ? std::string(message)
                                         : fmt::format("{}: {}", at.to_string(), message)) {}

void throw_errno(std::string_view operation) {
  const int code = errno;
  throw ToolError(fmt::format("cannot {}: {}", operation, std::generic_category().message(code)));
}

}  // namespace gauntlet
