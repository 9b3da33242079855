// A program can change a path in its memory, or a link on the disk, after we have looked at it. So
// each call is of one of two sorts.
//
// Landlock guards opening, running and changing files. We only steer those calls: we let them go
// ahead, with other paths if need be, or say that there is no such file. A program that wins a race
// against us meets Landlock, and learns no more than whether a path exists.
//
// Nothing guards a file's status or mode. Those calls never go ahead. We open the file ourselves,
// by a path that we have checked and without following any link, and act on that descriptor.

#include "core/sandbox/helper/file_broker.h"

#include <elf.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>

namespace gauntlet::helper {
namespace {

using Kind = PathCall::Kind;

Descriptor open_exactly(const std::string& path, int flags) {
  const open_how how{.flags = static_cast<std::uint64_t>(flags | O_CLOEXEC),
                     .resolve = RESOLVE_NO_SYMLINKS};
  return Descriptor(::syscall(SYS_openat2, AT_FDCWD, path.c_str(), &how, sizeof how));
}

// Empty, with errno set, if nothing is there.
Descriptor take_hold(const Place& place) {
  errno = place.error;
  if (place.error != 0) return Descriptor();
  if (place.is_descriptor) return Descriptor(::open(place.path.c_str(), O_PATH | O_CLOEXEC));
  return open_exactly(place.path, O_PATH | O_NOFOLLOW | (place.must_be_folder ? O_DIRECTORY : 0));
}

dev_t device_of_memory_files() {
  struct stat status {};
  ::fstat(Descriptor(::memfd_create("", MFD_CLOEXEC)).get(), &status);
  return status.st_dev;
}

}  // namespace

// A call, with our own copy of its first name.
struct FileBroker::Request {
  const seccomp_notif& call;
  const PathCall& shape;
  Caller caller{static_cast<pid_t>(call.pid)};
  int flags = shape.flags == PathCall::kNone ? 0 : static_cast<int>(argument(shape.flags));
  std::string name;

  std::uint64_t argument(int place) const { return call.data.args[place]; }

  int folder(PathCall::Name of) const {
    return of.folder == PathCall::kNone ? AT_FDCWD : static_cast<int>(argument(of.folder));
  }

  // False, with errno set, on failure.
  bool read_name() {
    // A standard stream is no folder, so beside one a name can only be empty.
    const bool stream = folder(shape.name) >= 0 && folder(shape.name) <= STDERR_FILENO;
    if (is_about_descriptor() &&
        (stream || shape.name.path == PathCall::kNone || argument(shape.name.path) == 0)) {
      return true;
    }
    const std::optional<std::string> read = caller.read_path(argument(shape.name.path));
    name = read.value_or("");
    return read.has_value();
  }

  bool is_about_descriptor() const {
    return shape.name.path == PathCall::kNone ||
           (name.empty() && shape.kind != Kind::kOpen && (flags & AT_EMPTY_PATH) != 0);
  }

  bool follows() const {
    if (shape.kind == Kind::kOpen) {
      return (flags & O_NOFOLLOW) == 0 && (flags & (O_CREAT | O_EXCL)) != (O_CREAT | O_EXCL);
    }
    return shape.follows ? (flags & AT_SYMLINK_NOFOLLOW) == 0 : (flags & AT_SYMLINK_FOLLOW) != 0;
  }

  Place find(const Paths& paths) const {
    if (!is_about_descriptor()) return paths.find(caller, folder(shape.name), name, follows());
    return {.path = caller.descriptor(folder(shape.name)), .is_descriptor = true};
  }

  template <typename Status>
  Answer deliver(const Status& status) const {
    return caller.write(argument(shape.value), &status, sizeof status) ? Answer{} : refusal(EFAULT);
  }

  // Unless `whole`, there is only what tells one file from another.
  Answer deliver_status(const Descriptor& file, bool whole) const {
    if (shape.kind == Kind::kStat) {
      struct stat all {};
      if (::fstat(file.get(), &all) != 0) return outcome(-1);
      struct stat least {};
      least.st_dev = all.st_dev;
      least.st_ino = all.st_ino;
      least.st_mode = (all.st_mode & S_IFMT) | 0755;
      least.st_nlink = 1;
      return deliver(whole ? all : least);
    }
    struct statx all {};
    const auto wanted = static_cast<unsigned>(argument(3));
    if (::statx(file.get(), "", AT_EMPTY_PATH, wanted, &all) != 0) return outcome(-1);
    struct statx least {};
    least.stx_mask = STATX_BASIC_STATS;
    least.stx_dev_major = all.stx_dev_major;
    least.stx_dev_minor = all.stx_dev_minor;
    least.stx_ino = all.stx_ino;
    least.stx_mode = (all.stx_mode & S_IFMT) | 0755;
    least.stx_nlink = 1;
    return deliver(whole ? all : least);
  }
};

FileBroker::FileBroker(int listener, const View& view, const Stage& stage, Tracer& tracer,
                       HeldFiles& held)
    : listener_(listener),
      stage_(stage),
      paths_(view, stage),
      tracer_(tracer),
      held_(held),
      memory_device_(device_of_memory_files()) {}

void FileBroker::forget_run() {
  entered_temp_ = false;
  executable_.clear();
  last_caller_ = 0;
  last_process_ = Descriptor();
}

Answer FileBroker::decide(const seccomp_notif& call, const PathCall& shape) {
  Request request{call, shape};
  if (shape.kind == Kind::kOpen && (request.flags & O_TMPFILE) == O_TMPFILE) {
    return open_nameless_file(request);
  }
  if (shape.kind == Kind::kExec) executable_.clear();
  const bool readable = request.read_name();
  switch (shape.kind) {
    case Kind::kStat:
    case Kind::kStatx:
      return readable ? tell_status(request) : outcome(-1);
    case Kind::kChmod:
      return readable ? change_mode(request) : outcome(-1);
    default:
      return readable ? steer(request) : kGoAhead;
  }
}

Answer FileBroker::tell_status(const Request& request) {
  if (request.is_about_descriptor()) {
    return tell_status_of_descriptor(
        request, copy_descriptor(request.caller, request.folder(request.shape.name)));
  }
  if (paths_.is_fixed(request.name)) {
    const Descriptor file =
        open_exactly(request.name, O_PATH | (request.follows() ? 0 : O_NOFOLLOW));
    if (file) return request.deliver_status(file, true);
    if (errno != ELOOP) return outcome(-1);
  }
  const Place place = request.find(paths_);
  const Descriptor file = take_hold(place);
  if (place.is_descriptor) return tell_status_of_descriptor(request, file);
  if (!file) return outcome(-1);
  return request.deliver_status(file, paths_.is_shown(request.caller, place.path));
}

// A process's first use of /proc is costly, so this goes around it where the machine allows.
Descriptor FileBroker::copy_descriptor(const Caller& caller, int fd) {
  if (std::exchange(last_caller_, caller.thread()) != caller.thread()) {
    last_process_ = Descriptor(::syscall(SYS_pidfd_open, caller.thread(), 0));
  }
  Descriptor copy(last_process_ ? ::syscall(SYS_pidfd_getfd, last_process_.get(), fd, 0) : -1);
  if (copy) return copy;
  return Descriptor(::open(caller.descriptor(fd).c_str(), O_PATH | O_CLOEXEC));
}

// Landlock lets any file be opened with O_PATH, so having a descriptor proves nothing.
Answer FileBroker::tell_status_of_descriptor(const Request& request, const Descriptor& file) const {
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0) return refusal(errno == ENOENT ? EBADF : errno);
  if (status.st_dev == memory_device_) return request.deliver_status(file, true);
  const std::string path = read_link(file.path());
  const bool nameless = !path.empty() && path[0] != '/';  // as "pipe:[1]" is
  return request.deliver_status(file, nameless || paths_.is_shown(request.caller, path));
}

Answer FileBroker::change_mode(const Request& request) const {
  const Descriptor file = take_hold(request.find(paths_));
  if (!file) return outcome(-1);
  struct stat status {};
  const bool stream = ::fstat(file.get(), &status) == 0 && status.st_dev == memory_device_;
  const std::string path = read_link(file.path());
  if (!stream && !path.starts_with("pipe:") && !paths_.is_writable(path)) return refusal(EPERM);
  return outcome(::chmod(file.path().c_str(), request.argument(request.shape.value) & 0777));
}

// tmpfile() asks for one in /tmp, whatever TMPDIR says.
Answer FileBroker::open_nameless_file(const Request& request) {
  const int kept = request.flags & (O_ACCMODE | O_EXCL | O_APPEND);
  Descriptor file(::open(stage_.temp.c_str(), kept | O_TMPFILE | O_CLOEXEC, 0600));
  const Answer answer = give(request, file);
  held_.hold(std::move(file));
  return answer;
}

Answer FileBroker::give(const Request& request, const Descriptor& file) const {
  if (!file) return outcome(-1);
  seccomp_notif_addfd gift{.id = request.call.id,
                           .srcfd = static_cast<std::uint32_t>(file.get()),
                           .newfd_flags = static_cast<std::uint32_t>(request.flags & O_CLOEXEC)};
  return outcome(::ioctl(listener_, SECCOMP_IOCTL_NOTIF_ADDFD, &gift));
}

Answer FileBroker::steer(const Request& request) {
  const PathCall& shape = request.shape;
  const bool two = shape.second.path != PathCall::kNone;
  if (shape.kind == Kind::kReadLink && request.name == "/proc/self/exe")
    return name_executable(request);
  if (!two && (request.name.empty() || paths_.is_fixed(request.name))) {
    return kGoAhead;
  }
  std::map<unsigned, Place> places{{shape.name.path, request.find(paths_)}};
  if (two) {
    const auto name = request.caller.read_path(request.argument(shape.second.path));
    if (!name) return kGoAhead;
    places[shape.second.path] =
        paths_.find(request.caller, request.folder(shape.second), *name, false);
  }
  Tracer::Paths diverted;
  for (const auto& [argument, place] : places) {
    // The kernel can still work in a folder that is too deep to name.
    if (place.error != 0) return place.error == ENAMETOOLONG ? kGoAhead : refusal(place.error);
    if (place.diverted) diverted[argument] = place.path + (place.must_be_folder ? "/" : "");
  }
  const Place& first = places.begin()->second;
  const Place& last = places.rbegin()->second;
  // In namespaces the two folders are mounted apart.
  if (!first.is_descriptor &&
      is_within(first.path, stage_.temp) != is_within(last.path, stage_.temp)) {
    return refusal(EXDEV);
  }
  if (shape.kind == Kind::kOpen && (request.flags & (O_ACCMODE | O_PATH)) == O_RDONLY &&
      is_within(first.path, "/proc") && !first.is_descriptor &&
      paths_.is_shown(request.caller, first.path)) {
    return give(request, open_exactly(first.path, request.flags & (O_DIRECTORY | O_NONBLOCK)));
  }
  if (!diverted.empty()) {
    const bool just_temp = !two && first.path == stage_.temp;
    // Every realpath() of a file of the stage asks this.
    if (just_temp && shape.kind == Kind::kReadLink) return refusal(EINVAL);
    // Where tracing is forbidden, the way to the stage must still be open.
    if (!tracer_.redirect(request.call, std::move(diverted))) {
      return just_temp ? kGoAhead : refusal(EACCES);
    }
    if (shape.kind == Kind::kChdir) entered_temp_ = is_within(first.path, stage_.temp);
    return refusal(Tracer::kAgain);
  }
  if ((shape.kind == Kind::kUnlink || shape.kind == Kind::kRename) &&
      paths_.is_writable(last.path)) {
    held_.hold(take_hold(last));
  }
  return kGoAhead;
}

// Every static program asks for this as it starts, and we can often spare it the visit to /proc.
Answer FileBroker::name_executable(const Request& request) const {
  const auto room = static_cast<int>(request.argument(request.shape.value + 1));
  if (!is_within(executable_, stage_.shown) || !paths_.is_fixed(executable_) ||
      std::cmp_less(room, executable_.size()))
    return kGoAhead;
  char magic[SELFMAG + 1] = {};  // for a script it is the interpreter
  if (::read(open_exactly(executable_, O_RDONLY).get(), magic, SELFMAG) < 0 ||
      std::string_view(magic) != ELFMAG ||
      !request.caller.write(request.argument(request.shape.value), executable_.data(),
                            executable_.size())) {
    return kGoAhead;
  }
  return outcome(static_cast<long>(executable_.size()));
}

Answer FileBroker::name_current_folder(const seccomp_notif& call) const {
  if (!entered_temp_) return kGoAhead;
  const Caller caller(static_cast<pid_t>(call.pid));
  std::string folder = read_link(caller.descriptor(AT_FDCWD));
  if (!is_within(folder, stage_.temp) || folder.ends_with(" (deleted)")) return kGoAhead;
  folder.replace(0, stage_.temp.size(), "/tmp");
  const std::size_t size = folder.size() + 1;
  if (size > call.data.args[1]) return refusal(ERANGE);
  if (!caller.write(call.data.args[0], folder.c_str(), size)) return refusal(EFAULT);
  return outcome(static_cast<long>(size));
}

}  // namespace gauntlet::helper
