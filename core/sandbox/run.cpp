#include "core/sandbox/run.h"

#include <csignal>
#include <cstring>

#include <fmt/core.h>

namespace gauntlet {
namespace {

const char* meaning_of(int signal) {
  switch (signal) {
    case SIGSEGV:
    case SIGBUS:
      return " (invalid memory access)";
    case SIGFPE:
      return " (arithmetic error, such as division by zero)";
    case SIGABRT:
      return " (aborted, as by a failed assertion or an uncaught exception)";
    case SIGILL:
    case SIGTRAP:
      return " (illegal instruction, as after a missing return)";
    case SIGPIPE:
      return " (wrote to a closed pipe)";
    case SIGKILL:
      return " (killed)";
    default:
      return "";
  }
}

}  // namespace

std::string Limits::key() const {
  return fmt::format("{} {} {} {} {}", time.count(), memory.count, output.count, output_is_total,
                     may_write_files);
}

bool RunResult::mentions(std::string_view words) const {
  return error_head.find(words) != std::string::npos || error_tail.find(words) != std::string::npos;
}

bool notice_lack_of_memory(const Program& program, RunResult& result) {
  for (const std::string& mark : program.out_of_memory) {
    if (!result.mentions(mark)) continue;
    result.ending = Ending::kMemory;
    result.cause = "over the memory limit: its runtime could not allocate more";
    return true;
  }
  return false;
}

std::string describe_ending(const RunResult& result, const Limits& limits) {
  if (!result.cause.empty()) return result.cause;
  switch (result.ending) {
    case Ending::kExited:
      return fmt::format("exit code {}", result.code);
    case Ending::kSignalled: {
      const char* name = ::sigabbrev_np(result.code);
      if (name == nullptr) return fmt::format("signal {}", result.code);
      return fmt::format("signal SIG{}{}", name, meaning_of(result.code));
    }
    case Ending::kCpuTime:
      return fmt::format("over the time limit of {}", to_string(limits.time));
    case Ending::kWallTime:
      return fmt::format("still running after {} of wall time, with {} of CPU time used",
                         to_string(result.wall), to_string(result.cpu));
    case Ending::kMemory:
      return fmt::format("over the memory limit of {}", to_string(limits.memory));
    case Ending::kOutput:
      return fmt::format("over the output limit of {}{}", to_string(limits.output),
                         limits.output_is_total ? ", which counts stderr and files too" : "");
  }
  return "";
}

}  // namespace gauntlet
