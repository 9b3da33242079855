#include "core/compare/excerpt.h"

#include <algorithm>
#include <vector>

#include "core/base/text.h"

namespace gauntlet::compare {
namespace {

constexpr std::size_t kReach = 1024;  // bytes read on either side of a place
constexpr std::size_t kLead = 40;     // bytes of its own line shown before it
constexpr std::size_t kLineWidth = 100;
constexpr std::size_t kLinesAfter = 3;

struct Excerpt {
  std::string before;              // the line above as it was printed, if it is near
  std::vector<std::string> lines;  // the place's own and those after it
};

Excerpt excerpt_at(const Text& text, Offset offset) {
  const Offset from = offset - std::min<Offset>(offset - text.start, kReach);
  Window window(text.fd);
  const std::string_view near = window.load(from).substr(0, 2 * kReach);
  const std::size_t place = std::min<std::size_t>(offset - from, near.size());
  const std::size_t line_start = near.substr(0, place).rfind('\n') + 1;
  Excerpt excerpt;
  if (line_start > 0) {
    const std::size_t above = near.substr(0, line_start - 1).rfind('\n') + 1;
    if (above > 0 || from == text.start) {
      const std::string_view line = near.substr(above, line_start - above);
      excerpt.before = line.substr(0, line.find_last_not_of(" \t\r\n") + 1);
    }
  }
  const std::size_t start = std::max(line_start, place - std::min(place, kLead));
  std::vector<std::string> lines = split(near.substr(start), '\n');
  if (lines.back().empty()) lines.pop_back();
  lines.resize(std::min(lines.size(), kLinesAfter));
  for (const std::string& line : lines) excerpt.lines.push_back(printable_line(line, kLineWidth));
  if (start != line_start && !lines.empty()) excerpt.lines[0].insert(0, "...");
  return excerpt;
}

}  // namespace

std::uint64_t line_number(const Text& text, Offset offset) {
  Window window(text.fd);
  std::uint64_t line = 1;
  for (Offset done = text.start; done < offset;) {
    const std::string_view part = window.load(done).substr(0, offset - done);
    if (part.empty()) break;
    line += std::count(part.begin(), part.end(), '\n');
    done += part.size();
  }
  return line;
}

std::string short_diff(const Text& answer, Offset in_answer, const Text& output, Offset in_output) {
  Excerpt expected = excerpt_at(answer, in_answer);
  Excerpt got = excerpt_at(output, in_output);
  while (expected.lines.size() > 1 && got.lines.size() > 1 &&
         expected.lines.back() == got.lines.back()) {
    expected.lines.pop_back();
    got.lines.pop_back();
  }
  std::string diff = "--- expected\n+++ got\n";
  if (!got.before.empty() && trim(got.before) == trim(expected.before)) {
    diff += "  " + printable_line(got.before, kLineWidth) + "\n";
  }
  for (const std::string& line : expected.lines) diff += "- " + line + "\n";
  for (const std::string& line : got.lines) diff += "+ " + line + "\n";
  return diff;
}

}  // namespace gauntlet::compare
