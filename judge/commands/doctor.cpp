#include "judge/doctor/doctor.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/cli/common_options.h"

namespace gauntlet::judge {
namespace {

ExitStatus run_doctor(const Arguments& arguments) {
  Host host(read_host_options(arguments));
  const std::vector<Diagnosis> diagnoses = diagnose(host);
  fmt::print("{}", format_diagnoses(diagnoses, use_colour(stdout)));
  const bool broken =
      std::ranges::count(diagnoses, Diagnosis::State::kBroken, &Diagnosis::state) > 0;
  return broken ? ExitStatus::kFinding : ExitStatus::kOk;
}

}  // namespace

Command doctor_command() {
  return {.name = "doctor",
          .summary = "what works on this machine, and how to mend the rest",
          .details =
              "Tries the sandbox, looks at the shell's limits and the cache, measures the noise in "
              "timings, and builds and runs a small program in every language. Each gap comes with "
              "its fix. The exit status is 1 only if nothing could be judged here.",
          .examples = {"judge doctor", "judge doctor -j 1 --languages course.yaml"},
          .options = host_options(),
          .run = run_doctor};
}

}  // namespace gauntlet::judge
