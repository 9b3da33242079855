#include "core/sandbox/transfer.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include <boost/filesystem/directory.hpp>
#include <boost/filesystem/operations.hpp>

#include "core/base/error.h"
#include "core/sandbox/protocol.h"

namespace gauntlet {
namespace {

constexpr std::size_t kLongestLeftName = 512;

// The kernel's own copy is quicker for all but small files, and refuses some sources, such as
// pipes.
Bytes copy_bytes(const Fd& from, const Fd& to, const fs::path& source) {
  Bytes total;
  char block[16 << 10];
  while (const std::size_t count = read_some(from, block, sizeof block)) {
    write_all(to, {block, count}, source);
    total.count += count;
    if (count < sizeof block) continue;
    for (ssize_t sent = 0; (sent = ::sendfile(to.get(), from.get(), nullptr, 1 << 30)) > 0;) {
      total.count += sent;
    }
  }
  return total;
}

Fd memory_file(const char* name, unsigned flags) {
  Fd file(::memfd_create(name, MFD_CLOEXEC | flags));
  if (!file) throw_errno("create a file in memory");
  return file;
}

unsigned plain_mode(const struct stat& status) {
  return (status.st_mode & S_IXUSR) != 0 ? 0755 : 0644;
}

bool stays_inside(const fs::path& name) {
  return name.is_relative() && std::find(name.begin(), name.end(), "..") == name.end();
}

void require_inside(const fs::path& name) {
  if (!stays_inside(name)) {
    throw UserError("the name " + name.string() + " leads out of the program's folder");
  }
}

// The type and mode of a program's entry, which it may have made unreadable; 0 if there is none.
struct stat unlock(const fs::path& path) {
  struct stat status {};
  if (::lstat(path.c_str(), &status) != 0) return {};
  const unsigned needed = S_ISDIR(status.st_mode) ? S_IRWXU : S_IRUSR;
  if (!S_ISLNK(status.st_mode) && (status.st_mode & needed) != needed) {
    ::chmod(path.c_str(), (status.st_mode & ACCESSPERMS) | needed);
  }
  return status;
}

// The type of `folder`/`name`, if only true folders lead to it.
unsigned type_of_left(fs::path folder, const fs::path& name) {
  require_inside(name);
  unsigned type = S_IFDIR;
  for (const fs::path& part : name) {
    if (type != S_IFDIR) return 0;
    type = unlock(folder /= part).st_mode & S_IFMT;
  }
  return type;
}

class Exporter {
 public:
  Exporter(fs::path source, fs::path destination, Bytes most)
      : source_(std::move(source)), destination_(std::move(destination)), room_(most.count) {}

  // Names are relative to both folders.
  bool copy_folder(const fs::path& name) {
    if (name.size() > kLongestLeftName) return false;
    fs::create_directories(destination_ / name);
    for (const fs::directory_entry& entry : fs::directory_iterator(source_ / name)) {
      if (!copy_entry(name / entry.path().filename())) return false;
    }
    return true;
  }

 private:
  bool copy_entry(const fs::path& name) {
    const unsigned mode = unlock(source_ / name).st_mode;
    if (S_ISDIR(mode)) return copy_folder(name);
    if (S_ISREG(mode)) return copy_file(name, name);
    if (!S_ISLNK(mode)) return true;
    const fs::path link = fs::read_symlink(source_ / name);
    const fs::path target = (name.parent_path() / link).lexically_normal();
    const bool own = link.is_relative() && stays_inside(target);
    return !own || type_of_left(source_, target) != S_IFREG || copy_file(target, name);
  }

  bool copy_file(const fs::path& from, const fs::path& to) {
    const struct stat status = unlock(source_ / from);
    if (static_cast<std::uint64_t>(status.st_size) > room_) return false;
    const Fd copy = open_for_writing(destination_ / to);
    room_ -= copy_bytes(open_for_reading(source_ / from), copy, destination_ / to).count;
    if (::fchmod(copy.get(), plain_mode(status)) != 0) throw_errno("keep " + to.string());
    return true;
  }

  fs::path source_;
  fs::path destination_;
  std::uint64_t room_;
};

}  // namespace

Fd sealed_copy(const fs::path& source) {
  Fd copy = memory_file("input", MFD_ALLOW_SEALING);
  if (!source.empty()) copy_bytes(open_for_reading(source), copy, source);
  ::lseek(copy.get(), 0, SEEK_SET);
  // Unlike F_SEAL_WRITE before Linux 6.7, this lets a program map its input as shared.
  constexpr int kSeals = F_SEAL_SEAL | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_FUTURE_WRITE;
  if (::fcntl(copy.get(), F_ADD_SEALS, kSeals) != 0) throw_errno("seal the input");
  return copy;
}

Fd new_output_file() { return memory_file("output", 0); }

void Importer::hand_over(const fs::path& path, unsigned mode) const {
  if (::chmod(path.c_str(), mode) != 0 ||
      (as_nobody_ && ::chown(path.c_str(), protocol::kNobody, protocol::kNobody) != 0)) {
    throw_errno("hand " + path.filename().string() + " to the sandbox");
  }
}

fs::path Importer::make_folder(const fs::path& folder, const fs::path& name) const {
  require_inside(name);
  fs::path path = folder;
  for (const fs::path& part : name) {
    path /= part;
    struct stat status {};
    if (::lstat(path.c_str(), &status) == 0) {
      if (S_ISDIR(status.st_mode)) continue;
      ::unlink(path.c_str());
    }
    if (::mkdir(path.c_str(), 0755) != 0)
      throw_errno("create " + name.string() + " in the sandbox");
    hand_over(path, 0755);
  }
  return path;
}

Fd Importer::make_pipe(const fs::path& folder, const fs::path& name) const {
  require_inside(name);
  const fs::path path = folder / name;
  if (::mkfifo(path.c_str(), 0600) != 0) throw_errno("create a pipe in the sandbox");
  Fd pipe(::open(path.c_str(), O_PATH | O_CLOEXEC));
  if (!pipe) throw_errno("open a pipe in the sandbox");
  hand_over(path, 0666);
  return pipe;
}

Bytes Importer::copy(const fs::path& source, const fs::path& folder, const fs::path& name) const {
  require_inside(name);
  return copy_entry(source, make_folder(folder, name.parent_path()) / name.filename(), true);
}

Bytes Importer::copy_entry(const fs::path& source, const fs::path& target, bool follow) const {
  struct stat status {};
  if ((follow ? ::stat : ::lstat)(source.c_str(), &status) != 0) {
    open_for_reading(source);  // says why
  }
  Bytes size;
  if (S_ISDIR(status.st_mode)) {
    make_folder(target.parent_path(), target.filename());
    for (const fs::directory_entry& entry : fs::directory_iterator(source)) {
      size = size + copy_entry(entry.path(), target / entry.path().filename(), false);
    }
    return size;
  }
  ::unlink(target.c_str());  // it may be a link from an earlier source
  if (S_ISLNK(status.st_mode)) {
    fs::copy_symlink(source, target);
  } else if (follow || S_ISREG(status.st_mode)) {
    size = copy_bytes(open_for_reading(source), open_for_writing(target), source);
    hand_over(target, plain_mode(status));
  }
  return size;
}

std::vector<std::string> list_left_files(const fs::path& folder, const std::string& name) {
  const unsigned type = type_of_left(folder, name);
  if (!name.ends_with('/')) return type == S_IFREG ? std::vector{name} : std::vector<std::string>();
  std::vector<std::string> names;
  if (type != S_IFDIR || name.size() > kLongestLeftName) return names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / name)) {
    const std::string child = name + entry.path().filename().string();
    const bool below = S_ISDIR(unlock(entry.path()).st_mode);
    for (std::string& found : list_left_files(folder, below ? child + "/" : child)) {
      names.push_back(std::move(found));
    }
  }
  return names;
}

bool export_folder(const fs::path& folder, const fs::path& name, const fs::path& destination,
                   Bytes most) {
  fs::create_directories(destination);
  return type_of_left(folder, name) != S_IFDIR ||
         Exporter(folder / name, destination, most).copy_folder("");
}

}  // namespace gauntlet
