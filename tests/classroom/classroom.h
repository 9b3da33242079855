#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/archive/archive.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {

// Programs for the folder of tests "double": all pass, half pass, none passes.
inline constexpr std::string_view kRight = "read n; echo $((2 * n))\n";
inline constexpr std::string_view kHalf = "read n; echo $((n * n))\n";
inline constexpr std::string_view kWrong = "echo 0\n";
// It prints what a terminal, a page or a template would act on.
inline constexpr std::string_view kUnruly =
    R"(printf '</script><img/src=x>\033[2J\001\377]]>&{{name}}\n')";

class Classroom : public testing::Test, public Workspace {
 protected:
  Classroom() {
    write("double/1.in", "2\n");
    write("double/1.ans", "4\n");
    write("double/2.in", "5\n");
    write("double/2.ans", "10\n");
  }

  // Replaces a folder with a zip of its contents.
  void zip(const std::string& folder, const std::string& archive) const {
    write_zip(path(folder), path(archive));
    fs::remove_all(path(folder));
  }

  // Runs judge, and returns "NAME VERDICT" for each row of the first problem.
  std::vector<std::string> judge(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "judge");
    arguments.insert(arguments.end(), {"--json", "results.json"});
    fs::remove(path("results.json"));
    ran = run(arguments);
    if (!exists("results.json")) return {ran.err};
    results = nlohmann::json::parse(read("results.json"));
    return verdicts(results.contains("runs") ? results["runs"][0] : results);
  }

  static std::vector<std::string> verdicts(const nlohmann::json& problem) {
    std::vector<std::string> rows;
    for (const nlohmann::json& row : problem["submissions"]) {
      rows.push_back(row["name"].get<std::string>() + " " + row["verdict"].get<std::string>());
    }
    return rows;
  }

  const nlohmann::json& row(std::size_t index) const { return results.at("submissions").at(index); }
  std::string message(std::size_t index) const { return row(index).at("message"); }

  Ran ran;
  nlohmann::json results;
};

}  // namespace gauntlet::test
