#include "judge/report/json.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "tests/support/workspace.h"

namespace gauntlet::judge {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class JsonTest : public testing::Test {
 protected:
  std::string written(const std::vector<Results>& runs, const JsonExtras& extras = {}) const {
    Output output(WriteGuard().claim("results", file_, Writes::kReport));
    write_json(runs, output, extras);
    output.finish();
    return read_file(file_);
  }

  TempDir folder_;
  const fs::path file_ = folder_.path() / "results.json";
};

Results example() {
  const Outcome wrong{Verdict::kWA,
                      Duration(41'234),
                      Duration(43'001),
                      kibibytes(5120),
                      "say \"a\"\x1b",
                      "-1\n+2",
                      0.5,
                      3,
                      "ab",
                      true};
  return {.problem = "합",
          .max_score = 100,
          .sandbox = "namespaces",
          .groups = {{"sample", true, 30}},
          .tests = {{"sample/1", 0, "in", "ans", "1 2\n"}},
          .submissions = {{.name = "a.cpp",
                           .student = {"S1", "학생", true, "canvas", "123", {"s1@example.edu"}},
                           .language = "cpp",
                           .verdict = Verdict::kWA,
                           .score = 100.0 / 3,
                           .tests = {{wrong, true}},
                           .groups = {{Verdict::kWA, 15}}},
                          {.name = "b.kt",
                           .verdict = Verdict::kJE,
                           .message = "install kotlin",
                           .tests = {{}}}},
          .warnings = {"look"}};
}

TEST_F(JsonTest, ReadsBackWhatItWrote) {
  for (const std::size_t count : {0, 1, 2}) {
    const std::string first = written(std::vector(count, example()), {{"shard", R"({"index":1})"}});
    const ResultsFile read = read_json(file_);
    ASSERT_EQ(read.runs.size(), count);
    EXPECT_EQ(written(read.runs, read.extras), first);
  }
  const SubmissionResult submission = read_json(file_).runs[1].submissions[0];
  EXPECT_EQ(submission.score, 100.0 / 3);
  EXPECT_EQ(submission.tests[0].cpu, Duration(41'234));
  EXPECT_EQ(submission.tests[0].message, "say \"a\"\x1b");
}

TEST_F(JsonTest, LosesNothingOfWhatTheLastReleaseWrote) {
  for (const char* name : {"results.json", "shards/2.json", "sweep-shards/2.json"}) {
    const fs::path stored = test::source_path("testdata/release-0.2.0") / name;
    const ResultsFile read = read_json(stored);
    const nlohmann::json again = nlohmann::json::parse(written(read.runs, read.extras));
    for (const auto& change :
         nlohmann::json::diff(nlohmann::json::parse(read_file(stored)), again)) {
      EXPECT_EQ(change.at("op"), "add") << name << change;
    }
  }
}

TEST_F(JsonTest, StaysValidWhateverAProgramPrinted) {
  Results results = example();
  results.submissions[0].tests[0].detail = std::string("\xff\0\xe2\x82", 4);
  written({results});
  EXPECT_EQ(read_json(file_).runs[0].submissions[0].tests[0].detail,
            std::string("\ufffd\0\ufffd", 7));
}

TEST_F(JsonTest, RefusesOtherFilesAndNewerFormats) {
  for (const auto& [text, words] : {std::pair{R"({"format": 2})", "format 2 is newer"},
                                    {"[1", "not a results file"},
                                    {R"({"format": 1, "problem": 5})", "not a results file"}}) {
    write_file(file_, text);
    EXPECT_THAT([&] { read_json(file_); }, ThrowsMessage<UserError>(HasSubstr(words)));
  }
}

}  // namespace
}  // namespace gauntlet::judge
