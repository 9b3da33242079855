#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/workspace.h"

namespace gauntlet::test {

// A plain folder `t` whose tests ask for twice a number.
class GradingFixture : public testing::Test, public Workspace {
 protected:
  GradingFixture() { write("right.sh", "read n; echo $((2 * n))\n"); }

  void write_tests(int count) const {
    for (int n = 1; n <= count; ++n) {
      write("t/" + std::to_string(n) + ".in", std::to_string(n) + "\n");
      write("t/" + std::to_string(n) + ".ans", std::to_string(2 * n) + "\n");
    }
  }

  // The "submissions" of the JSON report.
  nlohmann::json grade(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"judge", "t", "--json", "-"});
    last = run(arguments);
    EXPECT_THAT(last.out, testing::StartsWith("{")) << last;
    return nlohmann::json::parse(last.out).at("submissions");
  }

  static std::string verdicts(const nlohmann::json& submission) {
    std::string text;
    for (const auto& test : submission.at("tests")) {
      text += (text.empty() ? "" : " ") + test.at("verdict").get<std::string>();
    }
    return text;
  }

  // One letter for each test: c if its result was stored, r if it was run.
  static std::string reuse(const nlohmann::json& submission) {
    std::string text;
    for (const auto& test : submission.at("tests"))
      text += test.at("cached").get<bool>() ? 'c' : 'r';
    return text;
  }

  Ran last;
};

}  // namespace gauntlet::test
