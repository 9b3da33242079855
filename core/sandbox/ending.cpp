#include "core/sandbox/ending.h"

#include <elf.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <utility>

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"

namespace gauntlet {
namespace {

using protocol::Breach;

// The kernel ends such a program with SIGSEGV before its first instruction.
bool has_more_static_data_than_the_machine(const fs::path& executable) {
  const std::string head = read_file(executable, 4096);
  Elf64_Ehdr header{};
  head.copy(reinterpret_cast<char*>(&header), sizeof header);
  struct sysinfo machine {};
  if (!head.starts_with(ELFMAG) || ::sysinfo(&machine) != 0) return false;
  for (std::size_t index = 0; index < header.e_phnum; ++index) {
    Elf64_Phdr segment{};
    const std::size_t at = header.e_phoff + index * sizeof segment;
    if (at >= head.size()) break;
    head.copy(reinterpret_cast<char*>(&segment), sizeof segment, at);
    if (segment.p_type == PT_LOAD &&
        segment.p_memsz / machine.mem_unit > machine.totalram + machine.totalswap) {
      return true;
    }
  }
  return false;
}

void explain_failed_exec(int error, const RunRequest& request, RunResult& result) {
  const std::string& command = request.program->command.at(0);
  const bool own = !command.starts_with('/');
  const bool its_fault = error == ENOENT || error == ENOEXEC || error == EACCES ||
                         error == ELIBBAD || error == ELOOP || error == ENOTDIR || error == EIO ||
                         error == EINVAL || error == EISDIR || error == ENAMETOOLONG;
  errno = error;
  if (!own || !its_fault) throw_errno("start " + command + " in the sandbox");
  result.cause = error == ENOENT
                     ? "could not be started: it or its interpreter is missing"
                     : "could not be started: " + std::generic_category().message(error);
}

void apply_breach(Breach breach, RunResult& result) {
  const auto end = [&](Ending ending, std::string cause = "") {
    result.ending = ending;
    result.cause = std::move(cause);
    if (ending == Ending::kSignalled) result.code = SIGKILL;
  };
  switch (breach) {
    case Breach::kNone:
      return;
    case Breach::kCpuTime:
      return end(Ending::kCpuTime);
    case Breach::kWallTime:
      return end(Ending::kWallTime);
    case Breach::kMemory:
      return end(Ending::kMemory);
    case Breach::kOutput:
      return end(Ending::kOutput);
    case Breach::kEntries:
      return end(Ending::kOutput, "too many files and folders");
    case Breach::kTasks:
      return end(Ending::kSignalled,
                 fmt::format("more than {} threads and processes", protocol::kMostTasks));
    case Breach::kWriting:
      return end(Ending::kSignalled, "wrote a file, which this problem does not allow");
    case Breach::kHiding:
      return end(Ending::kSignalled, "hid its use of memory by running an unreadable file");
  }
}

std::uint64_t hard_limit(__rlimit_resource resource) {
  rlimit limit{};
  return ::getrlimit(resource, &limit) == 0 ? limit.rlim_max : RLIM_INFINITY;
}

}  // namespace

RunResult read_report(protocol::Message message, const RunRequest& request,
                      const std::optional<fs::path>& executable) {
  const auto report = message.take<protocol::Report>();
  const bool signalled = WIFSIGNALED(report.status);
  RunResult result{.ending = signalled ? Ending::kSignalled : Ending::kExited,
                   .code = signalled ? WTERMSIG(report.status) : WEXITSTATUS(report.status),
                   .cpu = Duration(report.cpu_us),
                   .wall = Duration(report.wall_us),
                   .memory = {report.memory_bytes},
                   .error_head = std::move(message.strings.at(0)),
                   .error_tail = std::move(message.strings.at(1)),
                   .origin = report.origin};
  if (report.exec_error != 0) explain_failed_exec(report.exec_error, request, result);
  apply_breach(report.breach, result);
  if (report.breach != Breach::kNone || result.succeeded()) return result;

  notice_lack_of_memory(*request.program, result);

  // A shell passes on its child's signal as an exit code.
  const int signal = signalled ? result.code : request.program->may_fork ? result.code - 128 : 0;
  // Python and Java ignore this signal, and fail with its errno instead.
  if (signal == SIGXFSZ || result.mentions("File too large")) result.ending = Ending::kOutput;
  if (signal == SIGSYS ||
      (signal == SIGSEGV && executable && has_more_static_data_than_the_machine(*executable))) {
    result.ending = Ending::kMemory;
    result.cause = "asked for more memory at once than the machine has";
  }
  return result;
}

void rule_out_full_disk(const RunResult& result, const Limits& limits,
                        const fs::path& work_folder) {
  // A compiler that fails deletes what it wrote, and a careless program does not notice at all.
  const bool complained = !result.succeeded() && result.mentions("No space left on device");
  const Bytes needed = complained ? limits.memory + limits.output : kibibytes(64);
  if (fs::space(work_folder).available < needed.count) {
    throw ToolError("the disk for temporary files is full; free some space or set TMPDIR");
  }
}

std::uint64_t count_memory_kills() {
  constexpr std::string_view kLabel = "\noom_kill ";
  constexpr const char* kFile = "/proc/vmstat";
  const std::string text = ::access(kFile, R_OK) == 0 ? read_file(kFile) : "";
  const std::size_t at = text.find(kLabel);
  return at == std::string::npos ? 0 : std::strtoull(&text[at + kLabel.size()], nullptr, 10);
}

void rule_out_memory_kill(const RunResult& result, std::uint64_t& count) {
  const bool killed = result.ending == Ending::kSignalled
                          ? result.code == SIGKILL && result.cause.empty()
                          : result.ending == Ending::kExited && result.code == 128 + SIGKILL;
  if (!killed) return;
  const std::uint64_t before = std::exchange(count, count_memory_kills());
  if (count == before) return;
  throw ToolError(
      "the machine ran out of memory, and the kernel killed a program; use a smaller -j, or give "
      "the container more memory");
}

void rule_out_low_ulimits(const RunResult& result, const Limits& limits) {
  const bool signalled = result.ending == Ending::kSignalled;
  const bool crashed = signalled || (result.ending == Ending::kExited && result.code != 0);
  const auto refuse_if = [](bool suspect, const char* what, char flag) {
    if (!suspect) return;
    throw ToolError(fmt::format(
        "a program failed, perhaps only because this shell's hard limit on {} is too low; raise it "
        "(ulimit -H -{}), or run the command from another shell",
        what, flag));
  };
  if (const std::uint64_t most = hard_limit(RLIMIT_FSIZE); most <= limits.output.count) {
    boost::system::error_code no_file;
    const bool cut = fs::file_size(result.output, no_file) >= most && !no_file;
    const auto is_cut = [&](const auto& file) { return fs::file_size(file.second) >= most; };
    refuse_if(
        cut || result.ending == Ending::kOutput || std::ranges::any_of(result.collected, is_cut),
        "file size", 'f');
  }
  if (!crashed && (result.ending != Ending::kMemory || result.memory > limits.memory)) return;

  const std::string words = lower_case(result.error_head + result.error_tail);
  const auto says = [&](std::initializer_list<const char*> signs) {
    return std::ranges::any_of(signs,
                               [&](const char* sign) { return words.find(sign) != words.npos; });
  };
  // Whole phrases, as every Java exception and Rust panic names a thread.
  const bool no_thread =
      says({"temporarily unavailable", "create native thread", "create new os thread",
            "start new thread", "start thread", "spawn thread", "create thread", "pthread_create"});
  const int signal = signalled ? result.code : result.code - 128;
  refuse_if(hard_limit(RLIMIT_STACK) < limits.memory.count &&
                (signal == SIGSEGV || says({"overflowed its stack"})),
            "the stack", 's');
  // The kernel enforces this one by sampling, which can run well ahead of the true time.
  refuse_if(signal == SIGKILL && hard_limit(RLIMIT_CPU) <= 2 * to_seconds(result.cpu), "CPU time",
            't');
  for (const auto& [resource, flag] : {std::pair{RLIMIT_AS, 'v'}, std::pair{RLIMIT_DATA, 'd'}}) {
    const std::uint64_t most = hard_limit(resource);
    refuse_if(most != RLIM_INFINITY && (most < 2 * limits.memory.count || no_thread ||
                                        says({"memory", "alloc", "reserve"})),
              "memory", flag);
  }
  refuse_if(hard_limit(RLIMIT_NOFILE) < protocol::kMostOpenFiles && says({"too many open files"}),
            "open files", 'n');
  refuse_if(hard_limit(RLIMIT_NPROC) < 16 * protocol::kMostTasks && (no_thread || says({"fork"})),
            "processes", 'u');
}

}  // namespace gauntlet
