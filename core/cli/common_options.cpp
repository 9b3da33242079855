#include "core/cli/common_options.h"

#include "core/base/files.h"
#include "core/base/install.h"
#include "core/cli/protect.h"
#include "core/config/yaml.h"

namespace gauntlet {
namespace {

constexpr std::uint64_t kMostJobs = 1024;

}  // namespace

std::vector<Option> host_options() {
  return {
      {"jobs,j", "N", "workers to run at once (default: one for each core)"},
      {"no-cache", "", "build and run everything again, and keep no results"},
      {"no-sandbox", "", "run programs unconfined; only for programs that you trust"},
      {"languages", "FILE", "add or override languages", true},
  };
}

HostOptions read_host_options(const Arguments& arguments) {
  HostOptions options;
  if (const auto jobs = arguments.value("jobs")) {
    options.jobs = jobs->as_count();
    if (options.jobs == 0 || options.jobs > kMostJobs) {
      jobs->fail("expected a number from 1 to " + std::to_string(kMostJobs));
    }
  }
  options.reuse_cache = !arguments.has("no-cache");
  options.sandbox.confine = !arguments.has("no-sandbox");
  for (const std::string& file : arguments.all("languages"))
    options.language_files.emplace_back(file);
  options.sandbox.hidden = {Cache::default_root(), data_folder()};
  for (const std::string& folder : arguments.all("tests"))
    options.sandbox.hidden.push_back(fs::absolute(folder));
  for (const std::string& operand : arguments.operands) {
    const fs::path path = fs::absolute(operand);
    if (fs::is_directory(path)) {
      options.sandbox.hidden.push_back(path);
    } else if (&operand == arguments.operands.data() && fs::exists(path)) {
      options.sandbox.hidden.push_back(path.parent_path());
    }
  }
  return options;
}

std::vector<Option> problem_options() {
  return {
      {"time", "TIME", "CPU time limit, such as 1s or 500ms"},
      {"memory", "SIZE", "memory limit, such as 256MiB"},
      {"checker", "NAME", "how to compare outputs: tokens, lines, exact, float, ... or a program"},
      {"solution", "FILE", "the reference solution"},
      {"input-file", "NAME", "programs read this file instead of standard input"},
      {"output-file", "NAME", "programs write this file instead of standard output"},
      {"id", "ID", "the problem to take from a file of rows"},
  };
}

Overrides read_overrides(const Arguments& arguments) {
  Overrides overrides;
  if (const auto time = arguments.value("time")) overrides.time = time->as_duration();
  if (const auto memory = arguments.value("memory")) overrides.memory = memory->as_bytes();
  overrides.checker = arguments.value("checker");
  if (overrides.checker && overrides.checker->text.starts_with('{')) {
    overrides.checker = parse_yaml(overrides.checker->text, "--checker");
  }
  if (const auto solution = arguments.value("solution")) {
    if (!fs::exists(solution->text)) solution->fail("there is no file " + solution->text);
    overrides.solution = solution->text;
  }
  overrides.input_file = arguments.text("input-file");
  overrides.output_file = arguments.text("output-file");
  overrides.id = arguments.text("id");
  return overrides;
}

std::vector<Option> suite_options() {
  return {
      output_option("tests", "DIR", Writes::kSuite,
                    "keep the suite in this folder rather than in the cache"),
      {"seed", "N", "the seed of generated tests (default: that of --tests, else 1)"},
  };
}

SuiteOptions read_suite_options(const Arguments& arguments) {
  SuiteOptions options;
  options.folder = arguments.output("tests").path();
  if (const auto seed = arguments.value("seed")) options.seed = seed->as_count();
  return options;
}

Problem load_problem(const Arguments& arguments, Host& host) {
  Problem problem =
      load_problem(locate_problem(arguments.operands.at(0)), read_overrides(arguments), host);
  protect(problem, *arguments.guard);
  return problem;
}

}  // namespace gauntlet
