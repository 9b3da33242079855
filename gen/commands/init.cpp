#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/cli/command.h"
#include "core/cli/output.h"
#include "gen/infer/infer.h"
#include "gen/infer/starter.h"

namespace gauntlet::gen {
namespace {

// A folder stands for its .in files.
std::vector<fs::path> find_samples(const std::vector<std::string>& names) {
  std::vector<fs::path> samples;
  for (const std::string& name : names) {
    if (!fs::is_directory(name)) {
      samples.emplace_back(name);
      continue;
    }
    const std::size_t before = samples.size();
    for (const fs::path& file : list_files(name)) {
      if (extension_of(file) == ".in") samples.push_back(file);
    }
    if (samples.size() == before) throw UserError(fmt::format("{} holds no .in files", name));
  }
  return samples;
}

ExitStatus run_init(const Arguments& arguments) {
  const fs::path file = arguments.operands.front();
  if (extension_of(file) != ".yaml" && extension_of(file) != ".yml") {
    throw UserError(
        fmt::format("a problem file's name ends in .yaml, and {} does not", file.string()));
  }

  // In `--from a.in b.in`, the samples after the first arrive as operands.
  std::vector<std::string> names = arguments.all("from");
  if (names.empty() && arguments.operands.size() > 1) {
    throw UserError("gen init writes one file; put --from before the samples");
  }
  names.insert(names.end(), arguments.operands.begin() + 1, arguments.operands.end());

  Starter starter{.file = file, .solution = arguments.text("solution").value_or("")};
  if (!starter.solution.empty() && !fs::exists(starter.solution)) {
    throw UserError(fmt::format("--solution: there is no {}", starter.solution.string()));
  }
  std::vector<std::string> samples;
  for (const fs::path& sample : find_samples(names)) samples.push_back(read_sample(sample));
  if (!samples.empty()) starter.inference = Inferrer(samples).usual();
  write_output(arguments.output(""), starter_text(starter));

  fmt::print("wrote {}\n", printable(file.string()));
  if (starter.inference) {
    fmt::print("these are guesses; replace them with the statement's bounds:\n");
    for (const std::string& guess : starter.inference->guesses) fmt::print("  {}\n", guess);
  }
  fmt::print("next: edit it, then run: gen {}\n", printable(shell_quoted(file.string())));
  return ExitStatus::kOk;
}

}  // namespace

Command init_command() {
  return {
      .name = "init",
      .operands = "FILE [SAMPLE...]",
      .summary = "start a problem file",
      .details =
          "Writes a commented problem file. With --from, its description is inferred from sample "
          "inputs: counts, arrays, rows, grids, trees, graphs, kinds of query and sub-tests. "
          "Samples cannot show the real bounds, so each guess is marked TODO. Several samples of "
          "different sizes give the best guess.",
      .examples = {"gen init sums.yaml", "gen init sums.yaml --from samples/*.in",
                   "gen init sums.yaml --from samples --solution sums.cpp"},
      .options = {{"from", "SAMPLE", "infer the layout from these inputs, or folders of them",
                   true},
                  {"solution", "FILE", "the reference solution"},
                  {"force", "", "overwrite FILE if it exists"}},
      .run = run_init,
      .first_operand = Writes::kProblem};
}

}  // namespace gauntlet::gen
