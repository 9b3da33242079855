#include "solve/answers/make_reference.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/host/host.h"
#include "core/problem/problem.h"
#include "core/run/building.h"
#include "core/run/execution.h"
#include "core/run/run_key.h"
#include "core/workers/failure.h"
#include "solve/games/games.h"

namespace gauntlet::solve {
namespace {

void record(std::vector<Probe>& probes, const std::string& name, std::string_view text) {
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size()) return;
  const auto found = std::find_if(probes.begin(), probes.end(),
                                  [&](const Probe& probe) { return probe.name == name; });
  if (found == probes.end()) {
    probes.push_back({name, value});
  } else {
    found->value = value;
  }
}

std::vector<Probe> read_probes(const RunResult& run, std::string_view output) {
  std::vector<Probe> probes;
  output = trim(output);
  record(probes, "answer", output.substr(0, output.find_first_of(" \t\r\n")));
  // A line that is cut where the start of stderr ends must not give a value.
  const std::string head = run.error_head.substr(0, run.error_head.rfind('\n') + 1);
  for (const std::string& line : split_lines(head + run.error_tail)) {
    const std::vector<std::string> words = split_words(line);
    if (words.size() == 3 && words[0] == "probe") record(probes, words[1], words[2]);
  }
  return probes;
}

class ProgramReference : public Reference {
 public:
  ProgramReference(const Problem& problem, Host& host)
      : problem_(problem),
        program_(build_solution(problem, host.toolchains, host.workers.first())) {}

  Digest key(const Test& test) const override {
    const Limits limits = solution_limits(problem_, program_, problem_.solution_time);
    return key_of(request_for(problem_, &program_, test, limits), test.pins);
  }

  Digest identity() const override {
    return hash_fields({program_.sources, problem_.input_file, problem_.output_file});
  }

  std::string language() const override { return program_.language; }

  Answer answer(Worker& worker, std::string_view input, const TestSettings& settings,
                Duration time_limit) const override {
    HeldTest test(settings);
    const Limits limits = solution_limits(problem_, program_, time_limit);
    const auto [run, output, missing] =
        execute(problem_, program_, test.hold(input), limits, worker.jury_sandbox());
    if (!missing.empty()) return {Answer::Status::kFailed, "it " + missing};
    if (!run.succeeded()) {
      const bool slow = run.ending == Ending::kCpuTime || run.ending == Ending::kWallTime;
      return {
          slow ? Answer::Status::kTooSlow : Answer::Status::kFailed,
          describe_failure(run, limits) +
              (run.ending == Ending::kOutput ? "\nno program could pass; raise 'output' in 'limits'"
                                             : "")};
    }
    Answer result{.text = read_file(output), .cpu = run.cpu};
    result.probes = read_probes(run, result.text);
    return result;
  }

 private:
  const Problem& problem_;
  Program program_;
};

}  // namespace

std::unique_ptr<Reference> make_reference(const Problem& problem, Host& host) {
  if (problem.solution.game) return make_game(problem.solution.game->as_choice(game_names()));
  if (!problem.solution.source) {
    throw UserError(
        Position{problem.origin.string()},
        "there is no reference to write answers; name one with 'solution' or --solution");
  }
  return std::make_unique<ProgramReference>(problem, host);
}

}  // namespace gauntlet::solve
