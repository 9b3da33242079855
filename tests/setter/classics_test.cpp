#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "core/config/yaml.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

class Classic : public testing::TestWithParam<std::string> {};

TEST_P(Classic, DefaultSuiteGivesEachSubmissionTheVerdictOfItsFolder) {
  const std::map<std::string, std::string> verdicts = {{"accepted", "AC"},
                                                       {"wrong_answer", "WA"},
                                                       {"time_limit_exceeded", "TLE"},
                                                       {"run_time_error", "RE"}};
  ASSERT_EQ(load_yaml(source_path("configs/" + GetParam() + ".yaml")).find("tests"), nullptr);
  const std::vector<fs::path> files = list_files(source_path("testdata/" + GetParam()));
  std::vector<std::string> command = {"judge", GetParam(), "--fail-fast", "--json", "results.json"};
  for (const fs::path& file : files) command.push_back(file.string());

  const Workspace workspace;
  const Ran ran = workspace.run(command);
  ASSERT_EQ(ran.status, 1) << ran;
  const auto results = nlohmann::json::parse(workspace.read("results.json")).at("submissions");
  ASSERT_EQ(results.size(), files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    EXPECT_EQ(results[i].at("verdict"), verdicts.at(files[i].parent_path().filename().string()))
        << files[i];
  }
}

INSTANTIATE_TEST_SUITE_P(Bundled, Classic,
                         testing::Values("closest_pair", "equal_pairs", "max_subarray", "maze",
                                         "min_stack", "prefix_matches", "range_sums",
                                         "shortest_paths", "tree_diameter"),
                         [](const auto& problem) { return problem.param; });

}  // namespace
}  // namespace gauntlet::test
