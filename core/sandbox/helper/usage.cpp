#include "core/sandbox/helper/usage.h"

#include <sys/stat.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <ctime>
#include <map>

#include "core/sandbox/helper/system.h"
#include "core/sandbox/protocol.h"

namespace gauntlet::helper {
namespace {

// The kernel does not say how full a buffer is, so each counts as full.
constexpr std::int64_t kPipeBytes = 64 << 10;
constexpr std::int64_t kSocketBytes = 320 << 10;
// Buffers and page tables count beyond this, which is more than an ordinary program has.
constexpr std::int64_t kFreeKernelBytes = 4 << 20;

using SizesByInode = std::map<ino_t, std::int64_t>;

// The value of a line such as "VmRSS:   120 kB", in bytes; -1 without one.
std::int64_t size_field(const std::string& text, const std::string& name) {
  const std::size_t at = text.find("\n" + name + ":");
  return at == std::string::npos ? -1 : std::atoll(&text[at + name.size() + 2]) * 1024;
}

std::int64_t cpu_us(pid_t pid) {
  clockid_t clock{};
  timespec own{};
  if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &own) != 0) return 0;
  std::int64_t total = own.tv_sec * 1'000'000 + own.tv_nsec / 1000;

  const std::string stat = read_file("/proc/" + std::to_string(pid) + "/stat");
  const std::vector<std::string> fields = split(stat.substr(stat.rfind(')') + 1), ' ');
  constexpr std::size_t kChildUser = 13;  // counted from the field after the name
  if (fields.size() > kChildUser + 1) {
    const std::int64_t ticks =
        std::atoll(fields[kChildUser].c_str()) + std::atoll(fields[kChildUser + 1].c_str());
    total += ticks * 1'000'000 / ::sysconf(_SC_CLK_TCK);
  }
  return total;
}

std::int64_t queued_us(const std::string& thread) {
  const std::vector<std::string> nanoseconds = split(read_file(thread + "/schedstat"), ' ');
  return nanoseconds.size() > 1 ? std::atoll(nanoseconds[1].c_str()) / 1000 : 0;
}

// A process closes its part of /proc to us by executing a file that it may not read.
bool is_closed(const std::string& task) {
  char target = 0;
  return ::readlink((task + "/exe").c_str(), &target, 1) < 0 && (errno == EACCES || errno == EPERM);
}

class Tally {
 public:
  explicit Tally(const UsageQuery& query) : query_(query) {}

  void add(pid_t pid) {
    usage_.cpu_us += cpu_us(pid);
    const std::string process = "/proc/" + std::to_string(pid);
    usage_.incomplete |= is_closed(process);
    const std::string tasks = process + "/task/";
    const std::vector<std::string> threads = list_folder(tasks);
    usage_.tasks += static_cast<std::int64_t>(threads.size());
    for (const std::string& thread : threads) usage_.queued_us += queued_us(tasks + thread);
    // A thread that has ended, as the first one may, shows neither memory nor descriptors.
    for (const std::string& thread : threads) {
      if (add_thread(tasks + thread)) break;
    }
  }

  Usage total() {
    if (resident_.size() > 1 && usage_.memory_bytes > query_.exact_above_bytes) {
      for (const auto& [thread, bytes] : resident_) {
        const std::int64_t share = size_field(read_file(thread + "/smaps_rollup"), "Pss");
        if (share >= 0) usage_.memory_bytes += share - bytes;
      }
    }
    for (const auto& [inode, bytes] : buffers_) kernel_bytes_ += bytes;
    for (const auto& [inode, bytes] : nameless_) usage_.nameless_file_bytes += bytes;
    usage_.memory_bytes += std::max<std::int64_t>(0, kernel_bytes_ - kFreeKernelBytes);
    if (query_.held != nullptr) query_.held->keep(in_use_);
    return usage_;
  }

 private:
  bool add_thread(const std::string& thread) {
    const std::string status = read_file(thread + "/status");
    std::int64_t resident = size_field(status, "VmRSS");
    if (resident < 0) return false;
    std::int64_t mapped = 0;
    if (!query_.stage.empty()) {
      mapped = add_mapped_files(thread);
      // Pages that it has unmapped meanwhile, as by ending, would count again as a file's.
      resident =
          std::clamp<std::int64_t>(size_field(read_file(thread + "/status"), "VmRSS"), 0, resident);
    }
    usage_.incomplete |= is_closed(thread);
    resident_.emplace_back(thread, resident);
    usage_.memory_bytes += resident + std::max<std::int64_t>(0, size_field(status, "VmSwap"));
    kernel_bytes_ += std::max<std::int64_t>(0, size_field(status, "VmPTE") - resident / 256);
    add_descriptors(thread);
    usage_.mapped_bytes = std::max({usage_.mapped_bytes, mapped, size_field(status, "RssShmem")});
    return true;
  }

  void add_descriptors(const std::string& thread) {
    const std::string folder = thread + "/fd/";
    for (const std::string& name : list_folder(folder)) {
      struct stat file {};
      if (::stat((folder + name).c_str(), &file) != 0) continue;
      if (S_ISFIFO(file.st_mode)) buffers_[file.st_ino] = kPipeBytes;
      if (S_ISSOCK(file.st_mode)) buffers_[file.st_ino] = kSocketBytes;
      in_use_.insert(file.st_ino);
      if (!query_.stage.empty() && S_ISREG(file.st_mode) && file.st_nlink == 0 &&
          !read_link(folder + name).starts_with("/memfd:")) {
        nameless_[file.st_ino] = file.st_blocks * S_BLKSIZE;
      }
    }
  }

  // Gives the bytes of the run's files that are among the process's resident pages.
  std::int64_t add_mapped_files(const std::string& thread) {
    const auto names_a_file = [&](const std::string& text) {
      const auto within = [&](const char* part) {
        return text.find(" " + query_.stage + "/" + part + "/") != std::string::npos;
      };
      return within(protocol::kWork) || within(protocol::kTemp);
    };
    // The details take long to gather.
    if (!names_a_file(read_file(thread + "/maps"))) return 0;
    std::int64_t resident = 0;
    bool ours = false;
    for (const std::string& line : split(read_file(thread + "/smaps"), '\n')) {
      if (std::isupper(line[0]) == 0) {  // starts a mapping
        ours = names_a_file(line);
        if (ours) add_mapping(line);
      } else if (ours) {
        resident += std::max<std::int64_t>(0, size_field("\n" + line, "Rss")) -
                    std::max<std::int64_t>(0, size_field("\n" + line, "Anonymous"));
      }
    }
    return resident;
  }

  void add_mapping(const std::string& line) {
    const ino_t inode = std::strtoull(split(line, ' ').at(4).c_str(), nullptr, 10);
    in_use_.insert(inode);
    if (!line.ends_with(" (deleted)")) return;
    nameless_.try_emplace(inode,
                          query_.held->nameless_bytes(inode).value_or(query_.most_file_bytes));
  }

  const UsageQuery& query_;
  Usage usage_;
  std::int64_t kernel_bytes_ = 0;
  std::vector<std::pair<std::string, std::int64_t>> resident_;
  SizesByInode buffers_;
  SizesByInode nameless_;
  std::set<ino_t> in_use_;
};

}  // namespace

Usage measure_usage(const UsageQuery& query) {
  Tally tally(query);
  for (const pid_t pid : query.processes) tally.add(pid);
  return tally.total();
}

}  // namespace gauntlet::helper
