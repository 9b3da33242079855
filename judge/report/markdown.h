#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/terminal.h"
#include "judge/results/results.h"

// Summaries for a CI job's page. GitHub drops one of more than 1 MiB, so lists are cut.
namespace gauntlet::judge {

constexpr std::size_t kMostMarkdownRows = 200;

// Any bytes as one line in which nothing is markup, a link or a mention.
std::string markdown_code(std::string_view bytes);
// The same for several lines, each after `indent`.
std::string markdown_block(std::string_view bytes, std::string_view indent);
// What follows a list that had `total` items before it was cut.
std::string markdown_rest(std::size_t total);
// The first row holds the headings.
std::string markdown_table(const std::vector<std::vector<Cell>>& table);

// A table of submissions for each problem.
std::string results_markdown(const std::vector<Results>& runs, std::string_view title);

}  // namespace gauntlet::judge
