#pragma once

#include <map>
#include <string>

#include <gmock/gmock.h>

#include "tests/support/workspace.h"

namespace gauntlet::test {

// A problem that doubles a number, with a solution in shell, which needs no compiling.
class SuiteFixture : public testing::Test, public Workspace {
 protected:
  SuiteFixture() { write("double.sh", "read n; echo $((2 * n))\n"); }

  void describe(const std::string& groups, const std::string& more = "") const {
    write("p.yaml",
          "input:\n  - line: {n: 1..10^9}\nsolution: double.sh\n" + more + "tests:\n" + groups);
  }

  Ran on_suite(const std::string& program, const std::vector<std::string>& more = {}) const {
    std::vector<std::string> command = {program, "p.yaml", "--tests", "suite"};
    command.insert(command.end(), more.begin(), more.end());
    return run(command);
  }

  // The content of every test file, by its name in the folder.
  std::map<std::string, std::string> tests_in(const std::string& folder = "suite") const {
    std::map<std::string, std::string> files;
    for (const fs::path& file : list_files(path(folder))) {
      if (file.extension() == ".json") continue;
      files[file.string().substr(path(folder).size() + 1)] = read_file(file);
    }
    return files;
  }
};

}  // namespace gauntlet::test
