#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/workspace.h"

namespace gauntlet::test {

// One submission's row of `judge --json`.
struct Judged {
  Ran ran;
  std::string verdict;
  std::optional<double> score;
  std::optional<double> max_score;
  std::vector<std::string> names;     // of the tests
  std::vector<std::string> verdicts;  // of the tests
  std::string message;                // and detail, of the first test that is not AC
};

inline std::ostream& operator<<(std::ostream& stream, const Judged& judged) {
  return stream << judged.ran;
}

inline Judged judged(const Workspace& workspace, const std::string& problem,
                     const std::string& submission, const std::vector<std::string>& options = {}) {
  std::vector<std::string> command = {"judge", problem, submission, "--json", "results.json"};
  command.insert(command.end(), options.begin(), options.end());
  fs::remove(workspace.path("results.json"));
  Judged result{.ran = workspace.run(command)};
  if (!workspace.exists("results.json")) return result;
  const nlohmann::json results = nlohmann::json::parse(workspace.read("results.json"));
  const nlohmann::json& row = results.at("submissions").at(0);
  result.verdict = row.at("verdict");
  if (!row.at("score").is_null()) result.score = row.at("score").get<double>();
  if (!results.at("max_score").is_null()) result.max_score = results.at("max_score").get<double>();
  for (const nlohmann::json& test : row.at("tests")) {
    result.names.push_back(test.at("name"));
    result.verdicts.push_back(test.at("verdict"));
    if (result.message.empty() && result.verdicts.back() != "AC") {
      result.message = test.value("message", "") + "\n" + test.value("detail", "");
    }
  }
  return result;
}

// Judges a shell script.
inline Judged judged_script(const Workspace& workspace, const std::string& problem,
                            const std::string& script,
                            const std::vector<std::string>& options = {}) {
  workspace.write("mine.sh", script + "\n");
  return judged(workspace, problem, "mine.sh", options);
}

}  // namespace gauntlet::test
