#include "judge/hunt/replay.h"

#include <algorithm>

#include "core/base/files.h"
#include "gen/infer/infer.h"
#include "gen/tree/value.h"
#include "judge/hunt/hunt.h"

namespace gauntlet::judge {
namespace {

constexpr Duration kMostPatience = std::chrono::seconds(20);

gen::Input read_input(const gen::InputSpace& space, const fs::path& file) {
  const std::string text = read_text(file);
  gen::Violation violation;
  std::optional<gen::Input> input = space.read(text);
  if (!input) input = space.read(gen::tidy_sample(text), &violation);
  if (!input) throw UserError({file.string(), violation.line, violation.column}, violation.message);
  // Whether the last line is ended can decide a verdict, and programs get the file as it is.
  return input->text() == text + "\n" ? gen::Input(input->tree(), text) : *input;
}

}  // namespace

std::optional<Replay> replay(const Arena& arena, const Program& program, const fs::path& file,
                             Worker& worker) {
  const gen::Input input = read_input(arena.space(), file);
  const Clock::time_point start = Clock::now();
  const Duration patience = std::min(arena.problem().solution_time, kMostPatience);
  Case solved = arena.solve(worker, input, patience);
  if (solved.status == Case::Status::kRefused && !input.text().ends_with('\n')) {
    solved = arena.solve(worker, {input.tree(), input.text() + "\n"}, patience);
  }
  const auto took = std::chrono::duration_cast<Duration>(Clock::now() - start);
  const Position at{file.string()};
  if (solved.status == Case::Status::kTooSlow) return std::nullopt;
  if (solved.status == Case::Status::kRefused) throw UserError(at, solved.answer);
  if (!solved.ready()) throw UserError(at, "the solution failed: " + solved.answer);

  Attempt attempt = confirmed(arena, program, arena.run(worker, program, solved), worker);
  if (attempt.outcome.verdict == Verdict::kJE) {
    throw UserError(at, "the checker failed: " + attempt.outcome.message);
  }
  return Replay{std::move(attempt), std::max(arena.usual_patience(), 2 * took)};
}

}  // namespace gauntlet::judge
