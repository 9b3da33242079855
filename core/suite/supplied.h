#pragma once

#include <optional>

#include "core/problem/problem.h"
#include "core/suite/suite.h"

namespace gauntlet {

struct Host;

// A test file that came with the problem. Programs get it as the setter meant it: without a
// byte-order mark, with LF line ends and, if it is an input, with a final newline. Binary files,
// and those of a test whose data is byte-exact, are left as they are.
class SuppliedFile {
 public:
  enum class Role { kInput, kAnswer };

  // Reads the file once. UTF-16 is a UserError.
  SuppliedFile(fs::path path, Role role, const TestSettings& settings);

  const fs::path& path() const { return path_; }
  bool is_clean() const { return clean_; }
  // Identifies what copy_to() writes; for a clean file, that is its digest.
  const Digest& key() const { return key_; }

  // Returns the digest of what it wrote.
  Digest copy_to(const fs::path& target) const;

 private:
  fs::path path_;
  Role role_;
  Digest key_;
  bool clean_ = true;
  bool cr_alone_ = false;  // ends its lines
};

// The problem's own files as its suite, if they are complete and need no checking.
std::optional<Suite> suite_in_place(const Problem& problem, Host& host);

}  // namespace gauntlet
