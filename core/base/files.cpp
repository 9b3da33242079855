#include "core/base/files.h"

#include <stdlib.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "core/base/entries.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/units.h"

namespace gauntlet {
namespace {

constexpr std::size_t kBlockSize = 1 << 16;

void add_files(const fs::path& folder, std::vector<fs::path>& files) {
  for (FolderEntry& child : list_entries(folder)) {
    if (child.kind == FolderEntry::Kind::kFile) {
      files.push_back(std::move(child.path));
    } else if (child.kind == FolderEntry::Kind::kFolder && !child.is_link) {
      add_files(child.path, files);
    }
  }
}

}  // namespace

std::string read_file(const fs::path& file, std::size_t most) {
  const Fd fd = open_for_reading(file);
  std::string bytes;
  std::array<char, kBlockSize> block;
  while (const std::size_t count =
             read_some(fd, block.data(), std::min(block.size(), most - bytes.size()))) {
    bytes.append(block.data(), count);
  }
  return bytes;
}

void read_blocks(const fs::path& file, const std::function<void(std::string_view)>& take) {
  const Fd fd = open_for_reading(file);
  std::array<char, kBlockSize> block;
  while (const std::size_t count = read_some(fd, block.data(), block.size())) {
    take({block.data(), count});
  }
}

std::string read_text(const fs::path& file, std::size_t most) {
  const Position at{file.string()};
  if (fs::is_directory(file)) throw UserError(at, "this is a folder, not a file");
  std::string text = read_file(file, most + 1);
  if (text.size() > most) {
    throw UserError(at, "the file is larger than the limit of " + to_string(Bytes{most}));
  }
  if (has_utf16_mark(text)) {
    throw UserError(at, "the file is UTF-16; save it as UTF-8");
  }
  return with_plain_lines(std::move(text));
}

void write_file(const fs::path& file, std::string_view bytes) {
  // Renaming would replace a link or a device, such as /dev/stdout, instead of writing to it.
  const fs::file_status status = fs::symlink_status(file);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    write_all(open_for_writing(file), bytes, file);
    return;
  }
  if (file.has_parent_path() && !fs::exists(file.parent_path())) {
    fs::create_directories(file.parent_path());
  }
  const fs::path draft = file.parent_path() / fs::unique_path(".gauntlet-%%%%%%%%%%%%");
  try {
    write_all(open_for_writing(draft), bytes, file);
    if (fs::exists(status)) fs::permissions(draft, status.permissions());
    if (std::rename(draft.c_str(), file.c_str()) != 0) throw_errno("write " + file.string());
  } catch (const UserError& error) {
    throw UserError(replace_all(error.what(), draft.string(), file.string()));
  } catch (...) {
    ::unlink(draft.c_str());
    throw;
  }
}

bool is_litter(const fs::path& path) {
  const std::string name = lower_case(path.filename().string());
  return name.starts_with('.') || name.ends_with('~') || name == "__macosx" ||
         name == "__pycache__" || name == "thumbs.db" || name == "desktop.ini";
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::vector<fs::path> children;
  for (FolderEntry& entry : list_entries(folder)) children.push_back(std::move(entry.path));
  return children;
}

std::vector<fs::path> list_files(const fs::path& folder) {
  std::vector<fs::path> files;
  add_files(folder, files);
  return files;
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

TempDir::TempDir() : TempDir(fs::temp_directory_path()) {}

TempDir::TempDir(const fs::path& parent) {
  std::string pattern = fs::absolute(parent / "gauntlet-XXXXXX").string();
  if (::mkdtemp(pattern.data()) == nullptr) throw_errno("create a folder in " + parent.string());
  path_ = pattern;
}

TempDir::TempDir(TempDir&& other) noexcept : path_(std::exchange(other.path_, {})) {}

TempDir::~TempDir() {
  boost::system::error_code ignored;
  if (!path_.empty()) fs::remove_all(path_, ignored);
}

}  // namespace gauntlet
