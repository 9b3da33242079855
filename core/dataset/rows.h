#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/base/path.h"
#include "core/base/units.h"

namespace gauntlet {

// Of a row's text, and of the packed tests in it once they are unpacked.
inline constexpr Bytes kLargestRow = mebibytes(512);

// Whether a file is named as rows are: .jsonl, .ndjson or .json, perhaps compressed.
bool is_rows_file(const fs::path& path);

struct Row {
  std::string text;
  std::size_t line = 0;
  std::uint64_t offset = 0;  // of the text, among the bytes that were read or unpacked
  std::string fault;         // if it could not be read
};

// Splits JSON Lines, or one JSON array, into rows, without parsing them. The file may be
// compressed, or a zip of one file; "-" is standard input. It waits for no more input than the next
// row needs. Damage after the file's start is the fault of a last row.
class RowReader {
 public:
  // While it waits for input it calls `idle` now and then, which may throw, as does Ctrl-C.
  explicit RowReader(const fs::path& file, Bytes largest = kLargestRow,
                     std::function<void()> idle = {});
  ~RowReader();

  std::optional<Row> next();
  // Whether offsets are those of a file that can be read again.
  bool is_plain_file() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gauntlet
