#include "judge/report/markdown.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/report/summary.h"
#include "judge/report/table.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kLongestCode = 1000;

// Longer than any within the text.
std::string fence_for(const std::string& text, std::string fence) {
  while (text.find(fence) != std::string::npos) fence += '`';
  return fence;
}

}  // namespace

std::string markdown_code(std::string_view bytes) {
  const std::string text = printable_line(bytes, kLongestCode);
  if (text.empty()) return "";
  const std::string fence = fence_for(text, "`");
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", text);
}

std::string markdown_block(std::string_view bytes, std::string_view indent) {
  const std::string text = indented(bytes.substr(0, kLongestCode), indent);
  return fmt::format("{0}{1}\n{2}{0}{1}\n", indent, fence_for(text, "```"), text);
}

std::string markdown_rest(std::size_t total) {
  return total > kMostMarkdownRows ? fmt::format("\nAnd {} more.\n", total - kMostMarkdownRows)
                                   : "";
}

std::string markdown_table(const std::vector<std::vector<Cell>>& table) {
  std::string text;
  std::string rule;
  for (const Cell& heading : table.front()) {
    text += "| " + heading.text + " ";
    rule += heading.right_aligned ? "| ---: " : "| --- ";
  }
  text += "|\n" + rule + "|\n";
  for (std::size_t row = 1; row < table.size() && row <= kMostMarkdownRows; ++row) {
    for (const Cell& cell : table[row]) {
      text += fmt::format("| {} ", cell.right_aligned
                                       ? cell.text
                                       : replace_all(markdown_code(cell.text), "|", "\\|"));
    }
    text += "|\n";
  }
  return text + markdown_rest(table.size() - 1);
}

std::string results_markdown(const std::vector<Results>& runs, std::string_view title) {
  std::vector<std::vector<Cell>> table = {
      {{"Problem"}, {"Submission"}, {"Verdict"}, {"Score", Colour::kPlain, true}, {"Message"}}};
  for (const Results& results : runs) {
    for (const SubmissionResult& submission : results.submissions) {
      table.push_back({{results.problem},
                       {submission.name},
                       verdict_cell(submission.verdict),
                       {score_text(submission.score, results.max_score), Colour::kPlain, true},
                       {headline(results, submission)}});
    }
  }
  return fmt::format("## Results of {}\n\n{}", markdown_code(title), markdown_table(table));
}

}  // namespace gauntlet::judge
