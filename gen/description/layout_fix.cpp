#include "gen/description/layout_fix.h"

#include <vector>

#include "core/base/text.h"

namespace gauntlet::gen {
namespace {

// A description may end in blank lines, as for empty arrays, which editors like to drop.
constexpr int kMostFinalBlankLines = 4;

}  // namespace

LayoutFix fix_layout(const Description& description, std::string_view text) {
  text = without_byte_order_mark(text);
  std::vector<std::string> lines =
      split_lines(replace_all(replace_all(std::string(text), "\r\n", "\n"), "\r", "\n"));
  LayoutFix best;
  const auto attempt = [&] {
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    std::string candidate = join(lines, "\n") + (lines.empty() ? "" : "\n");
    for (int blanks = 0; blanks <= kMostFinalBlankLines; ++blanks, candidate += '\n') {
      const std::optional<Violation> violation = description.validate(candidate);
      if (!violation) {
        best = {std::move(candidate), std::nullopt};
        return true;
      }
      if (blanks == 0 && (!best.violation || violation->line >= best.violation->line))
        best.violation = violation;
      if (static_cast<std::size_t>(violation->line) <= lines.size()) break;
    }
    return false;
  };
  if (attempt()) return best;
  for (std::string& line : lines) line = join(split_words(line), " ");
  if (attempt()) return best;
  // Line numbers no longer match the file's, so a fault that is found now is not the one to show.
  const std::optional<Violation> fault = best.violation;
  std::erase(lines, "");
  return attempt() ? best : LayoutFix{"", fault};
}

}  // namespace gauntlet::gen
