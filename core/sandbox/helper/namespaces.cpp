#include "core/sandbox/helper/namespaces.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <map>

#include "core/sandbox/helper/identity.h"
#include "core/sandbox/protocol.h"

namespace gauntlet::helper {
namespace {

// The new root is put together on top of a folder that every machine has and no view needs.
constexpr const char* kAssembly = "/sys";
constexpr const char* kRoot = "/sys/root";
constexpr const char* kStage = "/sys/stage";
constexpr const char* kCopies = "/sys/copies";

void mount_memory(const std::string& target, const char* options = "mode=755") {
  check(::mount("tmpfs", target.c_str(), "tmpfs", MS_NOSUID | MS_NODEV, options),
        "mount a folder in memory");
}

// Makes `path` in the new root, and the folders above it, unless they are there.
std::string make_place(const std::string& path, bool folder) {
  std::string place = kRoot;
  const std::vector<std::string> parts = split(path, '/');
  for (const std::string& part : parts) {
    place += "/" + part;
    if (folder || &part != &parts.back()) {
      ::mkdir(place.c_str(), 0755);
    } else {
      ::mknod(place.c_str(), S_IFREG | 0644, 0);
    }
  }
  return place;
}

void bind(const std::string& source, const std::string& path, bool folder) {
  check(
      ::mount(source.c_str(), make_place(path, folder).c_str(), nullptr, MS_BIND | MS_REC, nullptr),
      "mount " + source);
}

void link(const std::string& target, const std::string& path) {
  check(::symlink(target.c_str(), (kRoot + path).c_str()), "link " + path);
}

void hide(const std::string& path) {
  const std::string place = kRoot + path;
  struct stat status {};
  if (::stat(place.c_str(), &status) != 0) return;
  if (S_ISDIR(status.st_mode)) return mount_memory(place);
  bind("/dev/null", path, false);
}

void show(std::string path, Stage& stage) {
  const std::string source = path;
  struct stat status {};
  if (::stat(source.c_str(), &status) != 0) return;
  // With a merged /usr, /bin and its like are links into it.
  if (const std::string target = read_link(source);
      path.rfind('/') == 0 && target == "usr" + path) {
    return link(target, path);
  }
  if (is_within(path, "/dev/shm")) path.replace(0, std::string_view("/dev/shm").size(), "/tmp");
  if (path.starts_with("/tmp/")) {
    // The folders on the way must not be the program's to write in.
    const std::string top = split(path, '/').at(1);
    if (std::ranges::count(stage.temp_mounts, top) == 0) {
      stage.temp_mounts.push_back(top);
      if (path != "/tmp/" + top) mount_memory(make_place("/tmp/" + top, true));
    }
  }
  bind(source, path, S_ISDIR(status.st_mode));
}

void mount_view(const View& view, Stage& stage) {
  std::map<std::string, bool> visible;  // in this order, a folder precedes what it holds
  for (const std::string& path : view.hidden) visible[path] = false;
  for (const std::string& path : view.visible) visible[path] = true;
  const auto inherited = [&](std::string path) {
    while (!path.empty()) {
      path.resize(path.rfind('/'));
      if (const auto above = visible.find(path); above != visible.end()) return above->second;
    }
    return false;
  };
  for (const auto& [path, shown] : visible) {
    if (shown == inherited(path)) continue;
    shown ? show(path, stage) : hide(path);
  }
}

void mount_devices() {
  for (const char* device : {"/dev/null", "/dev/full", "/dev/random", "/dev/urandom"}) {
    bind(device, device, false);
  }
  // This also reads as zeros, but cannot be mapped as shared memory, which we could not count.
  link("full", "/dev/zero");
  link("../tmp", "/dev/shm");
  link("/proc/self/fd", "/dev/fd");
  link("fd/0", "/dev/stdin");
  link("fd/1", "/dev/stdout");
  link("fd/2", "/dev/stderr");
}

void set_attributes(const std::string& place, unsigned flags, mount_attr attributes) {
  check(
      ::syscall(SYS_mount_setattr, AT_FDCWD, place.c_str(), flags, &attributes, sizeof attributes),
      "make a mount read-only");
}

}  // namespace

void enter_namespaces() {
  int mapped[2];
  check(::pipe2(mapped, O_CLOEXEC), "create a pipe");
  const Descriptor wait_end(mapped[0]);
  Descriptor signal_end(mapped[1]);
  constexpr long kFlags =
      CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS;
  const pid_t child =
      check(::syscall(SYS_clone, kFlags | SIGCHLD, 0L, 0L, 0L, 0L), "create a user namespace");
  char go = 0;
  if (child != 0) {
    map_ids(child);
    check(::write(signal_end.get(), &go, 1), "start the namespace");
    ::close(kSocket);
    ::waitpid(child, nullptr, 0);
    std::_Exit(0);
  }
  signal_end = Descriptor();
  if (::read(wait_end.get(), &go, 1) != 1) std::_Exit(1);
  check(::setsid(), "start a session");
}

Stage build_root(const View& view) {
  check(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make mounts private");
  mount_memory(kAssembly);
  for (const char* folder : {kRoot, kStage, kCopies}) {
    check(::mkdir(folder, 0755), "create a mount point");
    mount_memory(folder);
  }
  // Where the kernel can keep an executable in larger pieces, a small test takes a tenth less time.
  // What programs write stays in small pages, so that it counts the same everywhere.
  ::mount(nullptr, kCopies, nullptr, MS_REMOUNT | MS_NOSUID | MS_NODEV, "huge=within_size");
  Stage stage = make_stage(kStage, kCopies);
  const auto place = [](std::string& part, const char* path) {
    bind(std::exchange(part, path), path, true);
  };
  place(stage.shown, "/gauntlet");
  place(stage.work, "/gauntlet-work");
  place(stage.temp, "/tmp");
  stage.path.clear();
  mount_devices();
  mount_view(view, stage);
  check(::mount("proc", make_place("/proc", true).c_str(), "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC,
                "hidepid=1"),
        "mount /proc");

  set_attributes(kRoot, AT_RECURSIVE, {.attr_set = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID});
  for (const std::string& writable : {stage.work, stage.temp}) {
    set_attributes(kRoot + writable, 0, {.attr_clr = MOUNT_ATTR_RDONLY});
  }
  check(::chdir(kRoot), "enter the new root");
  check(::syscall(SYS_pivot_root, ".", "."), "change the root");
  check(::umount2(".", MNT_DETACH), "let go of the old root");
  constexpr std::string_view kHostName = "gauntlet";
  check(::sethostname(kHostName.data(), kHostName.size()), "set the host name");
  return stage;
}

}  // namespace gauntlet::helper
