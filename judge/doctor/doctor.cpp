#include "judge/doctor/doctor.h"

#include <sys/resource.h>

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "judge/doctor/timing.h"

namespace gauntlet::judge {
namespace {

using State = Diagnosis::State;

// Shows that a program runs, and that a file which anyone may read is out of its reach.
bool keeps_files_private(Sandbox& sandbox) {
  const TempDir folder;
  const fs::path file = folder.path() / "file";
  write_file(file, "");
  for (const fs::path& path : {folder.path(), file}) fs::permissions(path, fs::all_all);
  const Program reader{.command = {"/bin/cat", file.string()}};
  const RunResult result = sandbox.run({.program = &reader});
  return result.ending == Ending::kExited && result.code == 1;
}

Diagnosis diagnose_sandbox(Worker& worker) {
  try {
    Sandbox& sandbox = worker.sandbox();
    if (sandbox.kind() == SandboxKind::kNone) {
      return {"sandbox", State::kGap, "none: programs can read and change all your files",
              "Leave out --no-sandbox."};
    }
    if (!keeps_files_private(sandbox)) {
      return {"sandbox", State::kBroken, "a program could read the temporary folder",
              "Set TMPDIR to a folder outside /usr."};
    }
    return {"sandbox", State::kWorks,
            sandbox.kind() == SandboxKind::kNamespaces
                ? "namespaces and seccomp"
                : "Landlock and seccomp, as user namespaces are not allowed"};
  } catch (const ToolError& error) {
    return {"sandbox", State::kBroken, "no program can be run", error.what()};
  }
}

Diagnosis diagnose_ulimits() {
  struct Need {
    __rlimit_resource resource;
    const char* name;
    char flag;
    rlim_t least;
  };
  constexpr Need kNeeds[] = {{RLIMIT_STACK, "stack", 's', mebibytes(2048).count},
                             {RLIMIT_AS, "address space", 'v', RLIM_INFINITY},
                             {RLIMIT_DATA, "data", 'd', RLIM_INFINITY},
                             {RLIMIT_FSIZE, "file size", 'f', mebibytes(2048).count},
                             {RLIMIT_CPU, "CPU time", 't', RLIM_INFINITY},
                             {RLIMIT_NOFILE, "open files", 'n', 1024},
                             {RLIMIT_NPROC, "processes", 'u', 4096}};
  std::vector<std::string> low;
  for (const Need& need : kNeeds) {
    rlimit limit{};
    if (::getrlimit(need.resource, &limit) == 0 && limit.rlim_max < need.least) {
      low.push_back(fmt::format("{} (ulimit -H -{})", need.name, need.flag));
    }
  }
  if (low.empty()) return {"limits", State::kWorks, "no hard ulimit is in the way"};
  return {
      "limits", State::kGap, "low: " + join(low, ", "),
      "A run that may have failed for this reason is an error, not a verdict. Remove the ulimit\n"
      "from your shell's start-up files, /etc/security/limits.conf or the container's options."};
}

Diagnosis diagnose_cache(Cache& cache) {
  try {
    write_file(cache.scratch() / "trial", "trial");
    return {"cache", State::kWorks,
            fmt::format("{}, {} free", cache.root().string(),
                        to_string(Bytes{fs::space(cache.scratch()).available}))};
  } catch (const std::runtime_error& error) {
    return {"cache", State::kBroken, error.what(),
            "Set XDG_CACHE_HOME to a folder that you may write in."};
  }
}

std::vector<Diagnosis> diagnose_languages(Host& host) {
  const std::vector<std::string> names = host.toolchains.languages();
  std::vector<Diagnosis> diagnoses(names.size());
  Progress progress("trying languages", names.size());
  host.workers.for_each(names.size(), [&](std::size_t index, Worker& worker) {
    const LanguageReport report = host.toolchains.survey(names[index], worker);
    diagnoses[index] = {
        report.name, report.fault.empty() ? State::kWorks : State::kGap,
        report.installed ? report.tool.string() + ": " + report.version : "not installed",
        report.fault};
    progress.advance();
  });
  return diagnoses;
}

Cell state_cell(State state) {
  if (state == State::kWorks) return {"ok", Colour::kGreen};
  return state == State::kGap ? Cell{"gap", Colour::kYellow} : Cell{"broken", Colour::kRed};
}

}  // namespace

std::vector<Diagnosis> diagnose(Host& host) {
  const Diagnosis sandbox = diagnose_sandbox(host.workers.first());
  const Diagnosis cache = diagnose_cache(host.cache);
  std::vector<Diagnosis> all = {sandbox,
                                diagnose_ulimits(),
                                cache,
                                {"workers", State::kWorks, std::to_string(host.workers.size())}};
  if (sandbox.state == State::kBroken) return all;
  all.push_back(diagnose_timing(time_equal_runs(host.workers)));
  if (cache.state == State::kBroken) return all;
  for (Diagnosis& language : diagnose_languages(host)) all.push_back(std::move(language));
  return all;
}

std::string format_diagnoses(const std::vector<Diagnosis>& diagnoses, bool colour) {
  std::vector<std::vector<Cell>> rows;
  std::string fixes;
  for (const Diagnosis& diagnosis : diagnoses) {
    rows.push_back({{diagnosis.subject}, state_cell(diagnosis.state), {diagnosis.finding}});
    if (diagnosis.fix.empty()) continue;
    fixes += "\n" + painted(printable_line(diagnosis.subject), Colour::kBold, colour) + "\n";
    for (const std::string& line : split_lines(printable(diagnosis.fix)))
      fixes += "  " + line + "\n";
  }
  return format_table(rows, colour) + fixes;
}

}  // namespace gauntlet::judge
