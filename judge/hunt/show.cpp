#include "judge/hunt/show.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/base/text.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kMostLines = 30;
constexpr std::size_t kInputWidth = 70;
constexpr std::size_t kOutputWidth = 40;
constexpr std::size_t kMostErrorLines = 20;
constexpr std::size_t kMostTraceLines = 160;

// A heading, then the lines from `first` on.
std::vector<Cell> column_of(const std::string& heading, const std::vector<std::string>& lines,
                            std::size_t first, std::size_t width) {
  std::vector<Cell> cells{{heading, Colour::kBold}};
  if (lines.empty()) cells.push_back({"(nothing)", Colour::kDim});
  if (first > 0) cells.push_back({fmt::format("({})", counted(first, "line")), Colour::kDim});
  const std::size_t end = std::min(lines.size(), first + kMostLines);
  for (std::size_t i = first; i < end; ++i) cells.push_back({printable_line(lines[i], width)});
  if (end < lines.size()) {
    cells.push_back({fmt::format("({})", counted(lines.size() - end, "more line")), Colour::kDim});
  }
  return cells;
}

std::vector<std::vector<Cell>> output_columns(const Attempt& attempt, bool has_answer) {
  const std::vector<std::string> actual = split_lines(attempt.evidence.output);
  if (!has_answer) return {column_of("actual", actual, 0, kOutputWidth)};
  const std::vector<std::string> expected = split_lines(attempt.on.answer);
  const std::size_t same =
      std::ranges::mismatch(expected, actual, {}, split_words, split_words).in1 - expected.begin();
  const std::size_t first = same < kMostLines ? 0 : same - 2;
  std::vector<Cell> right = column_of("expected", expected, first, kOutputWidth);
  std::vector<Cell> wrong = column_of("actual", actual, first, kOutputWidth);
  for (std::size_t i = 1; i < wrong.size(); ++i) {
    const bool differs = i >= right.size() || trim(wrong[i].text) != trim(right[i].text);
    if (differs && wrong[i].colour == Colour::kPlain) wrong[i].colour = Colour::kRed;
  }
  return {right, wrong};
}

std::string side_by_side(const Attempt& attempt, bool has_answer, bool colour) {
  std::vector<std::vector<Cell>> columns{
      column_of("input", split_lines(attempt.on.input.text()), 0, kInputWidth)};
  if (attempt.evidence.transcript.empty()) {
    for (auto& column : output_columns(attempt, has_answer)) columns.push_back(std::move(column));
  } else {
    columns.push_back(column_of("conversation (< to the program, > from it)",
                                split_lines(attempt.evidence.transcript), 0, kInputWidth));
  }
  std::vector<std::vector<Cell>> rows;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    rows.resize(std::max(rows.size(), columns[i].size()), std::vector<Cell>(columns.size()));
    for (std::size_t row = 0; row < columns[i].size(); ++row) rows[row][i] = columns[i][row];
  }
  return format_table(rows, colour);
}

std::string section(const std::string& heading, const std::string& text, std::size_t most,
                    bool colour) {
  std::vector<std::string> lines = split_lines(text);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  if (lines.empty()) return "";
  const bool cut = lines.size() > most;
  if (cut) lines.erase(lines.begin(), lines.end() - most);
  return fmt::format("\n{}\n{}\n",
                     painted(cut ? heading + " (the end)" : heading, Colour::kBold, colour),
                     join(lines, "\n"));
}

std::string extent_of(const std::string& input) {
  return fmt::format("{}, {}", counted(std::ranges::count(input, '\n'), "line"),
                     to_string(Bytes{input.size()}));
}

}  // namespace

std::string show_failure(const std::string& name, const Attempt& attempt, const Arena& arena,
                         bool colour) {
  const Outcome& outcome = attempt.outcome;
  std::string text = fmt::format("{}: {}, {}\n\n", printable_line(name),
                                 painted(to_string(outcome.verdict), Colour::kRed, colour),
                                 printable_line(outcome.message, 400));
  text += side_by_side(attempt, arena.reference() != nullptr, colour);
  if (outcome.verdict != Verdict::kWA) {
    text += section("stderr", printable(outcome.detail), kMostErrorLines, colour);
  }
  if (arena.reference() != nullptr) {
    const auto trace = arena.reference()->trace(attempt.on.input.text(), colour);
    text += section("trace", trace.value_or(""), kMostTraceLines, colour);
  }
  return text;
}

bool fits_on_screen(const std::string& input) {
  if (input.size() > kMostLines * (kInputWidth + 1)) return false;
  const std::vector<std::string> lines = split_lines(input);
  return lines.size() <= kMostLines &&
         std::ranges::all_of(lines, [](const auto& line) { return line.size() <= kInputWidth; });
}

std::string describe_effort(const Hunt& hunt) {
  const std::string traced =
      hunt.traced == 0 ? "" : fmt::format(", and {} more in traced builds,", hunt.traced);
  return fmt::format("{}{} in {} ({:.0f} runs/s)", counted(hunt.runs, "input"), traced,
                     to_string(hunt.took), (hunt.runs + hunt.traced) / to_seconds(hunt.took));
}

std::string describe_reach(const Hunt& hunt, std::size_t program) {
  std::string text = "the largest input had " + to_string(hunt.largest);
  if (program >= hunt.followed.size()) return text;
  const std::optional<Followed>& followed = hunt.followed[program];
  if (!followed || followed->blocks == 0) return text + "; the program was not traced";
  text += fmt::format("; tracing reached {} of its code", counted(followed->blocks, "block"));
  if (const std::optional<double> power = followed->steepest) {
    text += fmt::format(", and saw its steps grow as fast as size^{:.1f}", *power);
  }
  return text;
}

std::vector<std::string> describe_skips(const Hunt& hunt) {
  std::vector<std::string> notes;
  const auto add = [&](std::string_view what, const Skipped& skipped) {
    if (skipped.count == 0) return;
    notes.push_back(fmt::format("{} {}, such as \"{}\": {}", what, counted(skipped.count, "input"),
                                printable_line(skipped.smallest, 60), trim(skipped.reason)));
  };
  add("a validator refused", hunt.skips.refused);
  add("warning: the solution failed on", hunt.skips.unsolved);
  add("warning: the checker failed on", hunt.skips.unjudged);
  if (hunt.skips.too_slow.count > 0) {
    notes.push_back(
        fmt::format("the solution was too slow for an input of {}, so the hunt stayed below that",
                    extent_of(hunt.skips.too_slow.smallest)));
  }
  if (hunt.transient_timeouts > 0) {
    notes.push_back(counted(hunt.transient_timeouts, "timeout") +
                    " did not repeat; the machine is busy, or the program is near the limit");
  }
  return notes;
}

std::vector<std::string> describe_shrinking(const std::string& start, const Counterexample& found) {
  const std::string& end = found.attempt.on.input.text();
  const std::string_view how = end.size() > start.size() ? "went from" : "shrank";
  std::vector<std::string> notes{fmt::format("{} {} to {} in {}", how, extent_of(start),
                                             extent_of(end), counted(found.runs, "run"))};
  if (found.ending != Counterexample::Ending::kDone) {
    notes.emplace_back("shrinking stopped early; --from takes it up again");
  }
  if (!found.repeats) {
    notes.emplace_back(
        "the program passed this input when it was run again: it may read memory that it never "
        "set, or use the clock (for C and C++, try --sanitize)");
  }
  return notes;
}

}  // namespace gauntlet::judge
