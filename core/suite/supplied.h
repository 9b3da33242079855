#pragma once

#include <optional>

#include "core/problem/problem.h"
#include "core/suite/suite.h"

namespace gauntlet {

struct Host;

// A test file that came with the problem. It is used byte for byte, except that what Windows does
// to a whole file is undone: a byte-order mark, and CRLF at the end of every line. Even that stays
// in a binary file, in a test whose data is exact, and in an input whose answer holds such bytes
// where Windows would not have put them.
class SuppliedFile {
 public:
  // These read the file once. UTF-16 is a UserError.
  static SuppliedFile input_of(const TestSource& test);
  SuppliedFile(const fs::path& path, const TestSettings& settings);

  const fs::path& path() const { return pin_.path; }
  const Pin& pin() const { return pin_; }
  bool is_clean() const { return !drops_mark_ && !drops_cr_; }
  // Identifies what copy_to() writes; for a clean file, that is its digest.
  Digest key() const;

  // Returns the digest of what it wrote.
  Digest copy_to(const fs::path& target) const;

 private:
  Pin pin_;
  bool drops_mark_ = false;
  bool drops_cr_ = false;
  bool has_own_ = false;  // a mark or a CR that is part of its text
};

bool lacks_last_newline(const fs::path& file);

// Pins the files of the test's settings, and gives it its `as_supplied` form if its input or answer
// is a cleaned copy of the source's. Its own two files must be pinned already.
void complete_from(const TestSource& source, Test& test);

// The problem's own files as its suite, if they are complete and need no checking.
std::optional<Suite> suite_in_place(const Problem& problem, Host& host);

}  // namespace gauntlet
