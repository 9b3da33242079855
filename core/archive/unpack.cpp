// libarchive only decodes here; we make the files. Links are made after every file and folder, so
// nothing is ever written through one, and are then resolved on disk, as a chain of harmless
// looking links can lead outside.

#include <archive.h>
#include <archive_entry.h>
#include <limits.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include <fmt/core.h>

#include "core/archive/archive.h"
#include "core/archive/utf8_locale.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/interrupt.h"
#include "core/base/text.h"

namespace gauntlet {
namespace {

constexpr std::size_t kBlockSize = 1 << 16;
constexpr std::size_t kLongestName = 2048;

// One pass over an archive, within the caps.
class Reader {
 public:
  Reader(const fs::path& file, const UnpackOptions& options)
      : file_(file), options_(options), fd_(open_for_reading(file)) {
    // The streaming zip reader would take a download that broke off for a shorter archive.
    for (const auto support : {archive_read_support_format_zip_seekable,
                               archive_read_support_format_tar, archive_read_support_format_7zip,
                               archive_read_support_format_rar, archive_read_support_format_rar5,
                               archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                               archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
      support(handle_.get());
    }
    if (archive_read_open_fd(handle_.get(), fd_.get(), kBlockSize) != ARCHIVE_OK) damaged();
  }

  // Whether entries can be listed without decoding them.
  bool has_index() const { return archive_filter_code(handle_.get(), 0) == ARCHIVE_FILTER_NONE; }
  bool is_zip() const { return archive_format(handle_.get()) == ARCHIVE_FORMAT_ZIP; }
  Bytes decoded() const { return decoded_; }

  // Null at the end.
  archive_entry* next() {
    throw_if_interrupted();
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(handle_.get(), &entry);
    if (status == ARCHIVE_EOF) return nullptr;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) damaged();
    if (archive_entry_is_encrypted(entry) != 0) fail("the archive needs a password");
    if (++entries_ > options_.most_entries) {
      fail(fmt::format("the archive holds more than the limit of {} files", options_.most_entries));
    }
    count(declared_, archive_entry_size(entry));
    return entry;
  }

  // The next piece of the current entry; empty at its end.
  std::string_view read() {
    throw_if_interrupted();
    const la_ssize_t size = archive_read_data(handle_.get(), block_.data(), block_.size());
    if (size < 0) damaged();
    count_decoded(size);
    return {block_.data(), static_cast<std::size_t>(size)};
  }

  void count_decoded(std::uint64_t size) { count(decoded_, size); }

  [[noreturn]] void fail(std::string_view message) const {
    throw UserError(Position{file_.string()}, message);
  }

 private:
  void count(Bytes& total, std::uint64_t size) const {
    if (size > options_.most_bytes.count - total.count) {
      fail("the archive unpacks to more than the limit of " + to_string(options_.most_bytes));
    }
    total.count += size;
  }

  [[noreturn]] void damaged() const {
    const char* cause = archive_error_string(handle_.get());
    fail(fmt::format("the archive is damaged or incomplete ({})",
                     cause != nullptr ? trim(cause) : "unreadable"));
  }

  const fs::path& file_;
  const UnpackOptions& options_;
  Fd fd_;
  std::unique_ptr<archive, decltype(&archive_read_free)> handle_{archive_read_new(),
                                                                 archive_read_free};
  std::size_t entries_ = 0;
  Bytes declared_;
  Bytes decoded_;
  std::array<char, kBlockSize> block_;
};

// A name as a path below the folder, or nothing if it cannot be one.
std::optional<fs::path> inner_path(std::string_view name) {
  if (name.starts_with('/') || name.size() > kLongestName) return std::nullopt;
  fs::path path;
  for (const std::string& part : split(name, '/')) {
    if (part == ".." || part.size() > NAME_MAX) return std::nullopt;
    if (!part.empty() && part != ".") path /= part;
  }
  return path;
}

// Some tools on Windows part folders with backslashes, which libarchive mends only in names that it
// can decode. In a two-byte code page the same byte may end a letter, as before an extension.
std::string with_slashes(std::string name) {
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool ends_letter = i > 0 && (name[i - 1] & 0x80) != 0 && name[i + 1] == '.';
    if (name[i] == '\\' && !ends_letter) name[i] = '/';
  }
  return name;
}

class Unpacker {
 public:
  Unpacker(const fs::path& file, const fs::path& folder, const UnpackOptions& options)
      : reader_(file, options), folder_(fs::canonical(folder)), options_(options) {}

  Unpacked run() {
    while (archive_entry* entry = reader_.next()) add(entry);
    make_links();
    return {reader_.decoded(), std::move(warnings_)};
  }

 private:
  struct Link {
    fs::path path;
    fs::path target;
  };

  void add(archive_entry* entry) {
    const char* stored = archive_entry_pathname(entry);
    if (stored == nullptr) return unsafe("?", "has a name that is not the UTF-8 it claims to be");
    const std::string name = reader_.is_zip() ? with_slashes(stored) : stored;
    const bool is_folder = archive_entry_filetype(entry) == AE_IFDIR ||
                           (name.ends_with('/') && archive_entry_size(entry) == 0);
    if (is_folder && name == "/") return;
    const std::optional<fs::path> path = inner_path(name);
    if (!path) return unsafe(name, "leads outside the archive's folder, or is too long");
    if (path->empty()) return;
    if (static_cast<std::size_t>(std::distance(path->begin(), path->end())) > options_.most_depth) {
      reader_.fail(fmt::format("the archive's folders are nested deeper than the limit of {}",
                               options_.most_depth));
    }
    if (!make_folders(is_folder ? *path : path->parent_path()) ||
        (!is_folder && fs::is_directory(folder_ / *path))) {
      return unsafe(name, "is both a file and a folder");
    }
    if (const char* original = archive_entry_hardlink(entry)) {
      hard_link(original, *path);
    } else if (const char* target = archive_entry_symlink(entry)) {
      links_.push_back({*path, target});
    } else if (archive_entry_filetype(entry) == AE_IFREG && !is_folder) {
      write(*path, (archive_entry_perm(entry) & 0111) != 0);
    } else if (!is_folder) {
      unsafe(name, "is not an ordinary file");
    }
  }

  // False if a file is in the way.
  bool make_folders(const fs::path& path) const {
    fs::path folder = folder_;
    for (const fs::path& part : path) {
      const fs::file_status status = fs::status(folder /= part);
      if (!fs::exists(status)) {
        fs::create_directory(folder);
      } else if (!fs::is_directory(status)) {
        return false;
      }
    }
    return true;
  }

  void clear(const fs::path& path) {
    if (fs::remove(folder_ / path)) {
      warnings_.push_back(fmt::format("'{}' comes twice; the later one counts", path.string()));
    }
  }

  void write(const fs::path& path, bool executable) {
    clear(path);
    const fs::path file = folder_ / path;
    const Fd fd = open_for_writing(file);
    for (std::string_view block; !(block = reader_.read()).empty();) write_all(fd, block, file);
    if (executable) fs::permissions(file, static_cast<fs::perms>(0755));
  }

  void hard_link(std::string_view original, const fs::path& path) {
    const std::optional<fs::path> from = inner_path(original);
    if (!from || !fs::is_regular_file(folder_ / *from)) {
      return unsafe(path.string(), "is a link that leads outside the archive");
    }
    if (*from == path) return;
    reader_.count_decoded(fs::file_size(folder_ / *from));
    clear(path);
    fs::create_hard_link(folder_ / *from, folder_ / path);
  }

  bool stays_inside(const Link& link) const {
    if (link.target.is_absolute()) return false;
    boost::system::error_code loop;
    const fs::path end =
        fs::weakly_canonical((folder_ / link.path).parent_path() / link.target, loop);
    return !loop && (end.string() + "/").starts_with(folder_.string() + "/");
  }

  void make_links() {
    std::vector<Link> made;
    for (const Link& link : links_) {
      boost::system::error_code error;
      fs::create_symlink(link.target, folder_ / link.path, error);
      if (error) {
        unsafe(link.path.string(), "is a link that cannot be made: " + error.message());
      } else {
        made.push_back(link);
      }
    }
    std::erase_if(made, [&](const Link& link) { return stays_inside(link); });
    for (const Link& link : made) fs::remove(folder_ / link.path);
    for (const Link& link : made)
      unsafe(link.path.string(), "is a link that leads outside the archive");
  }

  void unsafe(std::string_view name, std::string_view why) {
    const std::string message = fmt::format("'{}' {}", printable_line(name), why);
    if (!options_.skip_unsafe) reader_.fail(message);
    warnings_.push_back(message + "; it was left out");
  }

  Reader reader_;
  const fs::path folder_;
  const UnpackOptions& options_;
  std::vector<Link> links_;
  std::vector<std::string> warnings_;
};

// Where the endings of an archive's name start, or npos.
std::size_t ending_of(const fs::path& path) {
  const std::string name = lower_case(path.filename().string());
  const std::string extension = extension_of(path);
  for (const char* whole : {".zip", ".kpp", ".7z", ".rar", ".tar", ".tgz", ".tbz2", ".txz"}) {
    if (extension == whole) return name.size() - extension.size();
  }
  // Canvas calls a resubmitted a.tar.gz "a.tar-1.gz".
  for (const char* compressed : {".gz", ".bz2", ".xz", ".zst"}) {
    if (extension == compressed) return name.rfind(".tar");
  }
  return std::string::npos;
}

}  // namespace

bool is_archive(const fs::path& path) {
  boost::system::error_code broken_link;
  return ending_of(path) != std::string::npos && fs::is_regular_file(path, broken_link);
}

std::string archive_stem(const fs::path& path) {
  return path.filename().string().substr(0, ending_of(path));
}

Unpacked unpack(const fs::path& archive, const fs::path& folder, const UnpackOptions& options) {
  const Utf8Locale locale;
  // libarchive finds no index in a zip that is only its end record.
  if (read_file(archive, 4) == "PK\5\6")
    throw UserError(Position{archive.string()}, "the archive is empty");
  // Most archives past a cap say so in their index, before anything is written.
  if (Reader index(archive, options); index.has_index()) {
    while (index.next() != nullptr) continue;
  }
  fs::create_directories(folder);
  return Unpacker(archive, folder, options).run();
}

}  // namespace gauntlet
