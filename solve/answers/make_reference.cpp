#include "solve/answers/make_reference.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/host/host.h"
#include "core/problem/problem.h"
#include "core/workers/failure.h"
#include "solve/games/games.h"

namespace gauntlet::solve {
namespace {

constexpr Bytes kLeastMemory = mebibytes(4096);
constexpr Bytes kMostOutput = mebibytes(1024);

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
  ProgramReference(Program program, const Problem& problem)
      : program_(std::move(program)),
        memory_(std::max(kLeastMemory, problem.limits.memory)),
        output_(std::max(kMostOutput, problem.limits.output)),
        input_file_(problem.input_file),
        output_file_(problem.output_file) {}

  Digest key() const override { return hash_fields({program_.key, input_file_, output_file_}); }

  Answer answer(Worker& worker, std::string_view input, Duration time_limit) const override {
    MemoryFile file;
    file.assign(input);
    RunRequest request{.program = &program_,
                       .limits = program_.effective({time_limit, memory_, output_}),
                       .input = file.path()};
    if (!input_file_.empty()) request.files.push_back({input_file_, file.path()});
    if (!output_file_.empty()) request.collect.push_back(output_file_);
    const RunResult run = worker.jury_sandbox().run(request);
    if (!run.succeeded()) {
      const bool slow = run.ending == Ending::kCpuTime || run.ending == Ending::kWallTime;
      return {slow ? Answer::Status::kTooSlow : Answer::Status::kFailed,
              describe_failure(run, request.limits)};
    }
    const auto written = run.collected.find(output_file_);
    Answer result{.text = read_file(written != run.collected.end() ? written->second : run.output)};
    result.probes = read_probes(run, result.text);
    return result;
  }

 private:
  Program program_;
  Bytes memory_;
  Bytes output_;
  std::string input_file_;
  std::string output_file_;
};

}  // namespace

std::unique_ptr<Reference> make_reference(const Problem& problem, Host& host) {
  if (problem.solution.game) return make_game(problem.solution.game->as_choice(game_names()));
  if (!problem.solution.source) {
    throw UserError(
        Position{problem.origin.string()},
        "there is no reference to write answers; name one with 'solution' or --solution");
  }
  return std::make_unique<ProgramReference>(
      host.toolchains.build_trusted(as_submitted(problem, *problem.solution.source), "solution",
                                    host.workers.first()),
      problem);
}

}  // namespace gauntlet::solve
