#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/path.h"

namespace gauntlet {

// SHA-256, as 64 hexadecimal digits. Keys cover content that contestants choose, so a weaker hash
// would let one of them borrow another's result.
using Digest = std::string;

class Hasher {
 public:
  Hasher();
  ~Hasher();

  void add(std::string_view bytes);
  Digest finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

Digest hash_bytes(std::string_view bytes);
Digest hash_file(const fs::path& file);
// A file's content, or the relative names and contents of every file below a folder.
Digest hash_tree(const fs::path& path);
// A key over several fields; ("ab", "c") and ("a", "bc") differ.
Digest hash_fields(const std::vector<std::string>& fields);

}  // namespace gauntlet
