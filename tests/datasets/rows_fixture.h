#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json_fwd.hpp>

#include "tests/support/workspace.h"

namespace gauntlet::test {

class RowsFixture : public testing::Test, protected Workspace {
 protected:
  // Writes the rows, one on each line.
  void write_rows(const std::string& file, const std::vector<nlohmann::json>& rows) const;
  // The results of p.jsonl and s.jsonl.
  std::vector<nlohmann::json> grade(const std::vector<std::string>& options = {});
  // The verdicts, as "AC WA", of Python programs on one problem.
  std::string verdicts_on(nlohmann::json problem, const std::vector<std::string>& programs,
                          const std::string& key = "code");

  Ran last;
  std::vector<nlohmann::json> results;
};

std::vector<nlohmann::json> rows_of(const std::string& text);
std::string verdicts_of(const std::vector<nlohmann::json>& results);

}  // namespace gauntlet::test
