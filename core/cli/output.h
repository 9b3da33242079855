#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/fd.h"
#include "core/cli/write_guard.h"

namespace gauntlet {

// A file that the user named, written piece by piece so that a large one needs no memory. It
// replaces the old file at finish(), or not at all. "-" is standard output.
class Output {
 public:
  // With kInPlace the old file goes at once, and a reader sees whatever has been flushed.
  enum class Mode { kWhole, kInPlace };

  explicit Output(const OutputFile& file, Mode mode = Mode::kWhole);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  Output& operator<<(std::string_view text);
  void flush();
  void finish();

 private:
  fs::path file_;
  fs::path draft_;  // empty when writing in place
  Fd fd_;           // none for standard output
  std::string buffer_;
};

void write_output(const OutputFile& file, std::string_view bytes);

// Does every one of `writes`, whichever fail. Then it throws the first failure, and notes the
// others.
void write_each(const std::vector<std::function<void()>>& writes);

}  // namespace gauntlet
