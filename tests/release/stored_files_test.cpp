// What release 0.2.0 stored opens whole.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class StoredByTheLastRelease : public testing::Test, public Workspace {
 protected:
  StoredByTheLastRelease() {
    for (const fs::path& file : list_files(stored)) {
      write(file.lexically_relative(stored).string(), read_file(file));
    }
  }

  json read_json(const std::string& file) const { return json::parse(read(file)); }

  // Each test's name and files, and each submission's verdicts, scores and messages.
  static json essence(const json& results) {
    json rows = json::array();
    for (const json& row : results.at("submissions")) {
      rows.push_back({row.at("name"), row.at("verdict"), row.at("score"), row.at("groups")});
      for (const json& test : row.at("tests")) {
        rows.push_back({test.at("name"), test.at("verdict"), test.at("message")});
      }
    }
    for (const json& test : results.at("tests")) {
      rows.push_back({test.at("name"), test.at("input_digest"), test.at("answer_digest")});
    }
    return rows;
  }

  const fs::path stored = source_path("testdata/release-0.2.0");
};

TEST_F(StoredByTheLastRelease, ItsSuiteIsUsedAsItIsWithItsSeed) {
  const Ran ran =
      run({"judge", "sum.yaml", "submissions/accepted/plain.sh",
           "submissions/wrong_answer/small.sh", "--tests", "suite", "--json", "new.json"});
  ASSERT_EQ(ran.status, 1) << ran;
  EXPECT_EQ(ran.err, "");
  EXPECT_EQ(essence(read_json("new.json")), essence(read_json("results.json")));
  EXPECT_EQ(read_json("suite/manifest.json").at("seed"), 7);
  for (const fs::path& file : list_files(stored / "suite")) {
    if (file.extension() == ".json") continue;
    EXPECT_EQ(read(file.lexically_relative(stored).string()), read_file(file)) << file;
  }
}

TEST_F(StoredByTheLastRelease, ItsSuiteIsOursToSolveAndToRenew) {
  EXPECT_EQ(run({"solve", "sum.yaml", "--tests", "suite"}).status, 0);
  EXPECT_THAT(run({"gen", "sum.yaml", "--tests", "suite"}).out, HasSubstr("seed 7"));
  EXPECT_EQ(run({"gen", "sum.yaml", "--tests", "suite", "--seed", "8"}).status, 0);
}

TEST_F(StoredByTheLastRelease, ItsShardsMergeIntoItsResults) {
  const Ran ran = run({"judge", "merge", "shards", "--json", "new.json"});
  ASSERT_EQ(ran.status, 1) << ran;
  EXPECT_EQ(essence(read_json("new.json")), essence(read_json("results.json")));
  const Ran sweep = run({"judge", "merge", "sweep-shards"});
  EXPECT_EQ(sweep.status, 0) << sweep;
  EXPECT_THAT(sweep.out, HasSubstr("2 cells: no regressions"));
}

TEST_F(StoredByTheLastRelease, ItsBaselineStillDescribesTheSweep) {
  const Ran ran = run({"judge", "sweep", "sweep.yaml", "--json", "new.json"});
  ASSERT_LE(ran.status, 1) << ran;  // It may find this machine slower.
  const json results = read_json("new.json");
  ASSERT_EQ(results.at("cells").size(), 2);
  for (const json& cell : results.at("cells")) {
    EXPECT_EQ(cell.at("baseline").at("verdict"), cell.at("verdict"));
    EXPECT_EQ(cell.at("baseline").at("score"), cell.at("score"));
  }
  EXPECT_EQ(results.at("suites").at(0).at("baseline"), results.at("suites").at(0).at("groups"));
}

}  // namespace
}  // namespace gauntlet::test
