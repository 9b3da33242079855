// Follows docs/tutorial.md as a reader would. A block after a line that ends in "`NAME`:" is saved
// as that file. In a console block, each "$ " line is run, and the lines below it must appear in
// its output in that order, with "..." for anything and any run of spaces for another.

#include <gtest/gtest.h>

#include "core/base/text.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

struct Block {
  std::string lead;  // the last line of text before it
  std::string language;
  std::vector<std::string> lines;
};

std::vector<Block> blocks_of(const std::string& page) {
  std::vector<Block> blocks;
  std::string lead;
  bool inside = false;
  for (const std::string& line : split_lines(page)) {
    if (line.starts_with("```")) {
      inside = !inside;
      if (inside) blocks.push_back({lead, line.substr(3), {}});
    } else if (inside) {
      blocks.back().lines.push_back(line);
    } else if (!line.empty()) {
      lead = line;
    }
  }
  return blocks;
}

std::string squeezed(const std::string& text) { return join(split_words(text), " "); }

void run_console(const Workspace& workspace, const Block& block, Ran& ran) {
  std::string output;
  std::size_t position = 0;
  for (const std::string& line : block.lines) {
    if (line.starts_with("$ ")) {
      ran = workspace.run(split_words(line.substr(2)));
      ASSERT_LE(ran.status, 1) << line << "\n" << ran;
      output = squeezed(ran.out + "\n" + ran.err);
      position = 0;
      continue;
    }
    for (const std::string& piece : split(replace_all(line, "...", "\n"), '\n')) {
      position = output.find(squeezed(piece), position);
      ASSERT_NE(position, std::string::npos) << "missing: " << line << "\n" << ran;
    }
  }
}

TEST(Tutorial, LeadsFromAnEmptyFolderToAVerifiedProblem) {
  const Workspace workspace;
  Ran last{.status = -1};
  for (const Block& block : blocks_of(read_text(source_path("docs/tutorial.md")))) {
    if (block.language == "console") {
      ASSERT_NO_FATAL_FAILURE(run_console(workspace, block, last));
    } else if (block.lead.ends_with("`:")) {
      const std::vector<std::string> parts = split(block.lead, '`');
      workspace.write(parts[parts.size() - 2], join(block.lines, "\n") + "\n");
    }
  }
  EXPECT_EQ(last.status, 0) << last;
}

}  // namespace
}  // namespace gauntlet::test
