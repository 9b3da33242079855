#include <gmock/gmock.h>

#include "core/base/text.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

// The text of the first such block from `at` on.
std::string fenced(const std::string& page, const std::string& language, std::size_t at) {
  const std::size_t start = page.find("```" + language + "\n", at) + language.size() + 4;
  return page.substr(start, page.find("```\n", start) - start);
}

TEST(Describe, PrintsTheStatementThatTheManualShows) {
  const Workspace work;
  const std::string page = read_text(source_path("docs/statements.md"));
  work.write("p.yaml", fenced(page, "yaml", 0));
  const Ran ran = work.run({"gen", "describe", "p.yaml"});
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_EQ(ran.out, fenced(page, "markdown", 0));
}

TEST(Describe, HasWordsForEveryExampleOfTheLanguage) {
  const Workspace work;
  std::vector<std::string> problems;
  for (const std::string& input :
       split_lines(read_text(source_path("testdata/language/features.txt"))))
    problems.push_back("input: " + input);
  const std::string page = read_text(source_path("docs/language.md"));
  for (std::size_t at = 0; (at = page.find("```yaml\n", at)) != std::string::npos; ++at)
    problems.push_back(fenced(page, "yaml", at));
  for (const std::string& problem : problems) {
    work.write("p.yaml", problem);
    const Ran ran = work.run({"gen", "describe", "p.yaml"});
    EXPECT_THAT(ran.out, ::testing::HasSubstr("\n## Constraints\n\n- ")) << problem << ran;
  }
}

}  // namespace
}  // namespace gauntlet::test
