#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"

// Values as Python source.
namespace gauntlet::judge::exporting {

inline std::string python_bool(bool value) { return value ? "True" : "False"; }

// One character for each byte.
inline std::string python_string(std::string_view bytes) {
  std::string text = "\"";
  for (const char c : bytes) {
    const bool plain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
    text += plain ? std::string(1, c) : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
  }
  return text + '"';
}

inline std::string python_list(const std::vector<std::string>& items) {
  return "[" + join(items, ", ") + "]";
}

}  // namespace gauntlet::judge::exporting
