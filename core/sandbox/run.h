#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/hash.h"
#include "core/base/path.h"
#include "core/base/units.h"
#include "core/sandbox/origin.h"

namespace gauntlet {

struct Limits {
  Duration time = std::chrono::seconds(2);  // CPU time of all threads and processes
  Bytes memory = mebibytes(256);            // the stack may fill it
  Bytes output = mebibytes(64);             // for stdout, and for each file
  bool output_is_total = false;             // then stderr and its files count together with stdout
  bool may_write_files = true;              // in the work folder

  Duration wall() const { return 2 * time + std::chrono::seconds(1); }
  // Differs between any two that could end a run differently.
  std::string key() const;
};

// In a command, its arguments and its environment, these stand for absolute paths: the program's
// own folder, and the work folder in which it starts. They differ between sandboxes.
inline constexpr const char* kProgramFolder = "{program}";
inline constexpr const char* kWorkFolder = "{work}";
// These stand for the run's memory limit less the program's allowance, for sizing a runtime's heap.
inline constexpr const char* kMemoryInMebibytes = "{memory_mib}";
inline constexpr const char* kMemoryInKibibytes = "{memory_kib}";
// The same with a third of the allowance, for a heap of which a part cannot hold lasting data.
inline constexpr const char* kHeapInMebibytes = "{heap_mib}";

// A file or folder of ours that a run finds in its work folder, and cannot change for us.
struct GivenFile {
  std::string name;  // relative; missing parent folders are made
  fs::path source;
};

// How a program whose command is an interpreter and one file can be forked from a waiting parent
// instead of being started anew. The parent is that interpreter with `script` for the file.
struct WarmStart {
  fs::path script;
  std::vector<std::string> preload;  // the modules that a parent may import for a program
};

// A built program, ready to run.
struct Program {
  Digest key;  // covers everything that could change what it does, on this machine
  // The same on every machine: its language and flags, and the contents of its own, its included
  // and the other files that it was built from, the system's aside.
  Digest sources;
  // The files that its compiler said it read, the system's aside: its own and included ones by
  // their relative names, others by absolute paths.
  std::vector<std::string> files_read;
  std::string language;
  fs::path folder;                       // its own files, which it sees read-only; may be empty
  std::vector<std::string> command;      // the first word is a path: PATH is not searched
  std::vector<std::string> environment;  // NAME=VALUE, over PATH, HOME, TMPDIR and LANG
  std::vector<fs::path> visible;  // toolchain files and folders beyond /usr, at their own paths
  std::vector<GivenFile> data;    // unless the run gives or collects a file of that name
  bool may_fork = false;
  double time_factor = 1;
  Bytes memory_allowance;
  // What its runtime prints on stderr when it runs out of memory before we stop it.
  std::vector<std::string> out_of_memory;
  std::optional<WarmStart> warm;
  // If set, `folder` holds only a harness of ours, which has this key and finds the program's code
  // in `data`. Programs with one harness share its copy and its parent.
  Digest harness;

  // A problem's limits with this language's factor and allowance.
  Limits effective(Limits limits) const {
    limits.time = scaled(limits.time, time_factor);
    limits.memory = limits.memory + memory_allowance;
    return limits;
  }
};

// A folder of the work folder whose content is copied to us after a run that succeeded. Only
// folders, regular files and, as files, relative links to those files are copied. More than
// Limits::output in all is Ending::kOutput.
struct KeptFolder {
  std::string name;  // relative; "." for the whole work folder
  fs::path destination;
};

struct RunRequest {
  const Program* program = nullptr;
  std::vector<std::string> arguments;
  Limits limits;                 // applied as they are; see Program::effective()
  std::optional<Duration> wall;  // instead of limits.wall()
  // Measures less often, and finds shared pages only at the limit. Its memory figure is then rough.
  bool lightly_watched = false;
  fs::path input;  // standard input; empty for none. A MemoryFile's path works too.
  std::vector<GivenFile> files;
  std::vector<std::string> folders;  // made empty and writable in the work folder
  // Files of the work folder to hand back, if it made them; "NAME/" is every file below a folder.
  std::vector<std::string> collect;
  std::optional<KeptFolder> keep;
};

enum class Ending { kExited, kSignalled, kCpuTime, kWallTime, kMemory, kOutput };

struct RunResult {
  Ending ending = Ending::kExited;
  int code = 0;       // the exit code or the signal
  std::string cause;  // if the ending alone does not say it: "more than 256 threads and processes"
  Duration cpu{};
  Duration wall{};  // without the time that it had to wait for a core
  Bytes memory;
  // Standard output and the collected files. These paths work until the sandbox's next run, also
  // as another sandbox's input or given files.
  fs::path output;
  std::map<std::string, fs::path> collected;
  std::string error_head;  // the start of stderr
  std::string error_tail;  // the end of stderr; both are bounded, and equal if it was short
  Origin origin = Origin::kCold;

  bool succeeded() const { return ending == Ending::kExited && code == 0; }
  bool mentions(std::string_view words) const;  // on stderr
};

// Makes the ending kMemory, and says so, if the program's runtime wrote that it ran out.
bool notice_lack_of_memory(const Program& program, RunResult& result);

// How the run ended, in words: "exit code 3", "signal SIGSEGV (invalid memory access)", ...
std::string describe_ending(const RunResult& result, const Limits& limits);

}  // namespace gauntlet
