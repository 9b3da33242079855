#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/compare/comparison.h"
#include "core/compare/window.h"

namespace re2 {
class RE2;
}

namespace gauntlet::compare {

// Why `pattern` is not a regular expression; nothing if it is one.
std::optional<std::string> pattern_error(const std::string& pattern);

// Drops the text that matches any of some patterns, line by line. A pattern also matches itself,
// so that a prompt such as "Age (years)?" needs no escapes. Any thread may call it.
class IgnoreFilter {
 public:
  explicit IgnoreFilter(const Comparison& comparison);
  ~IgnoreFilter();

  // A nameless temporary file with what remains of `text`.
  Fd apply(const Text& text) const;

 private:
  std::unique_ptr<re2::RE2> patterns_;
  bool keeps_emptied_lines_;
};

}  // namespace gauntlet::compare
