#include "core/load/pairing.h"

#include <gmock/gmock.h>

#include "core/base/files.h"
#include "core/base/text.h"

namespace gauntlet {
namespace {

// "INPUT>ANSWER" for each test of a folder with these files, or the error.
std::string pairs_of(const std::string& files) {
  const TempDir folder;
  for (const std::string& file : split_words(files)) write_file(folder.path() / file, file);
  std::vector<std::string> pairs;
  try {
    for (const TestSource& test : pair_tests(folder.path())) {
      pairs.push_back(test.input.string() + ">" + test.answer.string());
    }
  } catch (const UserError& error) {
    pairs = {error.what()};
  }
  return replace_all(join(pairs, " "), folder.path().string() + "/", "");
}

TEST(Pairing, KnowsThePlainLayouts) {
  EXPECT_EQ(pairs_of("10.in 10.ans 2.in 2.out README.md a.out"), "2.in>2.out 10.in>10.ans");
  EXPECT_EQ(pairs_of("test/sample-1.in test/sample-1.out"), "test/sample-1.in>test/sample-1.out");
  EXPECT_EQ(pairs_of("tests/01 tests/01.a"), "tests/01>tests/01.a");
  EXPECT_EQ(pairs_of("input/input00.txt output/output00.txt"),
            "input/input00.txt>output/output00.txt");
  EXPECT_EQ(pairs_of("I.1 O.1 I.2 O.2"), "I.1>O.1 I.2>O.2");
  EXPECT_EQ(pairs_of("in/abc1a.in out/abc1a.out"), "in/abc1a.in>out/abc1a.out");
  EXPECT_EQ(pairs_of("task.g1-1.in task.g1-1.sol"), "task.g1-1.in>task.g1-1.sol");
  EXPECT_EQ(pairs_of("task.in.1 task.out.1 input_maker.py"), "task.in.1>task.out.1");
  EXPECT_EQ(pairs_of("A.IN A.ANS ._A.IN"), "A.IN>A.ANS");
}

TEST(Pairing, NamesTheFilesOfAnAmbiguousPair) {
  EXPECT_THAT(pairs_of("1.in 1.ans 1.out"),
              testing::StartsWith("1.ans and 1.out could both be the answer for 1.in"));
  EXPECT_THAT(pairs_of("in1.txt input1.txt out1.txt"),
              testing::StartsWith("in1.txt and input1.txt could both be"));
}

}  // namespace
}  // namespace gauntlet
