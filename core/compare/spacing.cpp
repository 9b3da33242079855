#include "core/compare/spacing.h"

namespace gauntlet::compare {
namespace {

enum class LineEnds { kAsWritten, kLf };

// Takes the first byte off a gap.
int take(Gap& gap, LineEnds line_ends) {
  if (gap.start == gap.end) return Window::kEnd;
  const int c = gap.window.at(gap.start++);
  if (c == '\r' && line_ends == LineEnds::kLf && gap.start != gap.end &&
      gap.window.at(gap.start) == '\n') {
    return gap.window.at(gap.start++);
  }
  return c;
}

bool equal(Gap a, LineEnds a_ends, Gap b, LineEnds b_ends) {
  for (;;) {
    const int c = take(a, a_ends);
    if (c != take(b, b_ends)) return false;
    if (c == Window::kEnd) return true;
  }
}

// Takes everything up to the last newline off a gap, and counts the newlines.
std::uint64_t take_lines(Gap& gap) {
  std::uint64_t count = 0;
  for (Offset offset = gap.start; offset != gap.end; ++offset) {
    if (gap.window.at(offset) != '\n') continue;
    ++count;
    gap.start = offset + 1;
  }
  return count;
}

// Each of the answer's remaining lines must be matched, where the output's missing lines count as
// empty. Blank lines after those do not matter.
bool last_lines_agree(Gap expected, Gap got) {
  if (expected.is_empty_text) return true;
  for (;;) {
    const int wanted = take(expected, LineEnds::kLf);
    const int c = take(got, LineEnds::kLf);
    const bool line_ended = c == '\n' || c == Window::kEnd;
    if (wanted == Window::kEnd) return line_ended;
    if (wanted == '\n' ? !line_ended : c != wanted) return false;
    if (wanted == '\n' && expected.start == expected.end) return true;
  }
}

// An answer that was saved without its final newline is met with or without one.
bool last_exact_gaps_agree(Gap expected, Gap got) {
  if (equal(expected, LineEnds::kLf, got, LineEnds::kAsWritten)) return true;
  const auto ends_line = [](const Gap& gap) {
    return gap.start != gap.end && gap.window.at(gap.end - 1) == '\n';
  };
  if (expected.is_empty_text || ends_line(expected) || !ends_line(got)) return false;
  --got.end;
  return equal(expected, LineEnds::kLf, got, LineEnds::kAsWritten);
}

Gap without_last_newline(Gap gap) {
  for (const char c : {'\n', '\r'}) {
    if (gap.start != gap.end && gap.window.at(gap.end - 1) == c) --gap.end;
  }
  return gap;
}

}  // namespace

bool gaps_agree(Comparison::Spacing spacing, Gap expected, Gap got, bool last) {
  switch (spacing) {
    case Comparison::Spacing::kAny:
      return true;
    case Comparison::Spacing::kLineBreaks:
      return last || take_lines(expected) == take_lines(got);
    case Comparison::Spacing::kFilledLines:
      return last || got.start == 0 || (take_lines(expected) > 0) == (take_lines(got) > 0);
    case Comparison::Spacing::kEveryLine:
      return equal(last ? without_last_newline(expected) : expected, LineEnds::kLf,
                   last ? without_last_newline(got) : got, LineEnds::kLf);
    case Comparison::Spacing::kTrimmedLines:
      return last || (take_lines(expected) == take_lines(got) &&
                      equal(expected, LineEnds::kAsWritten, got, LineEnds::kAsWritten));
    case Comparison::Spacing::kLines:
      return last ? last_lines_agree(expected, got)
                  : equal(expected, LineEnds::kLf, got, LineEnds::kLf);
    case Comparison::Spacing::kExact:
      return last ? last_exact_gaps_agree(expected, got)
                  : equal(expected, LineEnds::kLf, got, LineEnds::kAsWritten);
    case Comparison::Spacing::kBytes:
      return equal(expected, LineEnds::kAsWritten, got, LineEnds::kAsWritten);
  }
  return false;
}

}  // namespace gauntlet::compare
