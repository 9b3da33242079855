#include "judge/hunt/guess.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/archive/archive.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/config/yaml.h"
#include "core/dataset/rows.h"
#include "core/load/formats.h"
#include "gen/infer/infer.h"
#include "gen/suite/build.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kMostSamples = 20;
constexpr std::uintmax_t kLargestSample = 1 << 20;

}  // namespace

bool is_sample(const fs::path& path) {
  const std::string extension = extension_of(path);
  return fs::is_regular_file(path) && !is_archive(path) && !is_rows_file(path) &&
         extension != ".yaml" && extension != ".yml" && extension != ".xml" && !is_main_file(path);
}

Problem problem_of_sample(const fs::path& sample, const Overrides& overrides) {
  if (!overrides.solution) {
    throw UserError(fmt::format(
        "{} is taken as a sample input, so name a program that answers rightly, however slowly: "
        "--solution FILE",
        sample.string()));
  }
  Problem problem{.name = sample.stem().string(), .origin = sample, .folder = "."};
  problem.groups.push_back({.tests = {{.name = problem.name, .input = sample}}});
  apply_overrides(overrides, problem);
  return problem;
}

std::vector<std::string> guess_description(Problem& problem, const std::vector<fs::path>& more,
                                           Host& host) {
  std::vector<std::pair<std::uintmax_t, fs::path>> inputs;
  for (const Group& group : problem.groups) {
    for (const TestSource& test : group.tests) {
      if (!test.generator) inputs.emplace_back(fs::file_size(test.input), test.input);
    }
  }
  const bool only_generated = inputs.empty() && more.empty() && !problem.groups.empty();
  const Suite suite = only_generated ? gen::build_suite(problem, {}, host) : Suite();
  for (const Test& test : suite.tests) inputs.emplace_back(fs::file_size(test.input), test.input);
  std::ranges::sort(inputs);
  std::vector<fs::path> samples;
  for (const auto& [size, path] : inputs) {
    if (samples.empty() || (samples.size() < kMostSamples && size <= kLargestSample)) {
      samples.push_back(path);
    }
  }
  samples.insert(samples.end(), more.begin(), more.end());
  if (samples.empty()) {
    throw UserError(Position{problem.origin.string()},
                    "a hunt needs an 'input' description, or input files to infer one from");
  }
  const gen::Inference inference = gen::infer_description(samples);
  problem.input = parse_yaml(inference.yaml, "the inferred description").get("input");
  return inference.guesses;
}

}  // namespace gauntlet::judge
