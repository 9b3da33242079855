// The results that release 0.2.0 stored open whole.
#include <gmock/gmock.h>

#include "core/cache/cache.h"
#include "judge/grade/database.h"
#include "judge/grade/result_store.h"
#include "tests/support/workspace.h"

namespace gauntlet::judge {
namespace {

TEST(StoredByTheLastRelease, EveryRowOfItsDatabaseIsRead) {
  const TempDir root;
  Cache cache(root.path() / "cache", true);
  { const ResultStore empty(cache); }
  const fs::path file = list_folder(cache.root() / "results").at(0) / "results.sqlite";
  write_file(file, read_file(test::source_path("testdata/release-0.2.0/results.sqlite")));
  std::vector<Digest> keys;
  std::vector<Digest> tests;
  {
    Database database(file);
    Statement select = database.prepare("SELECT key FROM runs");
    for (bool more = select.start(); more; more = select.step()) keys.emplace_back(select.blob(0));
    Statement rows = database.prepare("SELECT DISTINCT test FROM results");
    for (bool more = rows.start(); more; more = rows.step()) tests.emplace_back(rows.blob(0));
  }
  ResultStore store(cache);
  std::vector<std::string> wrong;
  std::size_t rows = 0;
  for (const Digest& key : keys) {
    for (const auto& [test, result] : store.load(key, tests)) {
      ++rows;
      if (result.outcome.verdict != Verdict::kAC) wrong.push_back(result.outcome.message);
    }
  }
  EXPECT_EQ(rows, 10);
  EXPECT_THAT(wrong,
              testing::AllOf(testing::SizeIs(3), testing::Contains("line 1: expected 116, got 0")));
}

}  // namespace
}  // namespace gauntlet::judge
