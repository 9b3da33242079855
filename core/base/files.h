#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/filesystem/operations.hpp>

#include "core/base/fd.h"
#include "core/base/path.h"

namespace gauntlet {

// The file's bytes, or its first `most`.
std::string read_file(const fs::path& file, std::size_t most = std::string::npos);
// Hands the file to `take` piece by piece.
void read_blocks(const fs::path& file, const std::function<void(std::string_view)>& take);
// A text file that a person wrote, without its byte-order mark and with LF line ends.
// UTF-16 is a UserError that says so, as is a file of more than `most` bytes.
std::string read_text(const fs::path& file, std::size_t most = std::size_t{64} << 20);

// Readers see the old content or all of the new, never a part. Missing folders are made.
void write_file(const fs::path& file, std::string_view bytes);

// Hidden files and what archivers and file managers leave behind, such as __MACOSX.
bool is_litter(const fs::path& path);
// A folder's children, without litter, in natural order.
std::vector<fs::path> list_folder(const fs::path& folder);
// Every regular file below a folder, without litter, in natural order. Links to folders are not
// followed.
std::vector<fs::path> list_files(const fs::path& folder);

// The extension in lower case, with its dot.
std::string extension_of(const fs::path& path);

// A new private folder, removed with all that it holds.
class TempDir {
 public:
  TempDir();  // in the system's temporary folder
  explicit TempDir(const fs::path& parent);
  TempDir(TempDir&& other) noexcept;
  TempDir& operator=(TempDir&&) = delete;
  ~TempDir();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace gauntlet
