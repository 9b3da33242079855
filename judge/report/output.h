#pragma once

#include <string>
#include <string_view>

#include "core/base/fd.h"
#include "core/base/path.h"

namespace gauntlet::judge {

// A report's file, written piece by piece so that a large one needs no memory. It replaces the old
// file at finish(), or not at all. "-" is standard output.
class Output {
 public:
  explicit Output(fs::path file);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  Output& operator<<(std::string_view text);
  void finish();

 private:
  void flush();

  fs::path file_;
  fs::path draft_;  // empty when writing in place
  Fd fd_;
  std::string buffer_;
};

bool is_standard_output(const fs::path& file);

// Throws the UserError that writing `file` would end in, without touching it.
void check_writable(const fs::path& file);

}  // namespace gauntlet::judge
