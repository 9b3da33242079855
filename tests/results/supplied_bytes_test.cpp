#include <random>

#include "tests/grading/grading_fixture.h"

namespace gauntlet::test {
namespace {

using SuppliedBytes = GradingFixture;

constexpr const char* kInHex = "od -An -v -tx1\n";

std::string in_hex(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : bytes) text += {kDigits[byte >> 4], kDigits[byte & 15], ' '};
  return text + "\n";
}

TEST_F(SuppliedBytes, ReachAProgramThatIsAskedAboutThem) {
  const std::vector<std::string> pieces = {"1",  " ",  "\n",           "\r\n",
                                           "\r", "\t", "\xef\xbb\xbf", std::string(1, '\0')};
  std::mt19937 random(1);
  for (int test = 0; test < 120; ++test) {
    std::string input;
    for (auto left = random() % 5; left > 0; --left) input += pieces[random() % pieces.size()];
    write("t/" + std::to_string(test) + ".in", input);
    write("t/" + std::to_string(test) + ".ans", in_hex(input));
  }
  write("hex.sh", kInHex);
  write("p.yaml", "solution: hex.sh\ntests: {all: {files: t}}\n");
  for (const char* problem : {"t", "p.yaml"}) {
    const Ran ran = run({"judge", problem, "hex.sh"});
    EXPECT_EQ(ran.status, 0) << ran;
  }
}

TEST_F(SuppliedBytes, LoseOnlyWhatWindowsAddsToAWholeFile) {
  const std::map<std::string, std::string> given = {{"1\r\n2\r\n", "1\n2\n"},
                                                    {"1\r\n2", "1\n2"},
                                                    {"\xef\xbb\xbf"
                                                     "1",
                                                     "1"},
                                                    {"1 2", "1 2"},
                                                    {"1\r\n2\n", "1\r\n2\n"},
                                                    {"1\r2\r", "1\r2\r"},
                                                    {"", ""},
                                                    {"1\r\r\n", "1\r\r\n"}};
  int number = 0;
  for (const auto& [supplied, seen] : given) {
    write("t/" + std::to_string(++number) + ".in", supplied);
    write("t/" + std::to_string(number) + ".ans", in_hex(seen));
  }
  write("hex.sh", kInHex);
  EXPECT_EQ(grade({"hex.sh"})[0]["verdict"], "AC") << last;
}

TEST_F(SuppliedBytes, OfWindowsStayWhereTheAnswerHoldsThemAsText) {
  write("t/1.in", "a\r\n");
  write("t/1.ans", "[a\r]\n");
  ASSERT_EQ(run({"gen", "t", "--tests", "suite"}).status, 0);
  EXPECT_EQ(read("suite/1.in"), "a\r\n");
}

TEST_F(SuppliedBytes, OfWindowsReachAProgramThatWaitsForThem) {
  write("t/1.in", "ab\r\n");
  write("t/1.ans", "ab\n");
  write("waits.sh", "until read -d $'\\r' word; do :; done; echo $word\n");
  EXPECT_EQ(verdicts(grade({"waits.sh", "--time", "200ms"})[0]), "AC");
}

TEST_F(SuppliedBytes, OfAnAnswerPassACheckerProgramInEitherForm) {
  write("t/1.in", "1\n");
  write("t/1.ans", "2\r\n");
  write("cmp.sh", "cmp -s - $2 && exit 42; exit 43\n");
  write("windows.sh", "printf '2\\r\\n'\n");
  write("wrong.sh", "printf '3\\r\\n'\n");
  const auto rows = grade(
      {"right.sh", "windows.sh", "wrong.sh", "--checker", "{program: cmp.sh, protocol: kattis}"});
  EXPECT_EQ(verdicts(rows[0]) + verdicts(rows[1]) + verdicts(rows[2]), "ACACWA");
}

TEST_F(SuppliedBytes, AreWhatAHuntReplays) {
  write("t/1.in", "123");
  write("t/1.ans", "3\n");
  write("ref.sh", "tr -d '\\n' | wc -c\n");
  write("size.sh", "wc -c\n");
  write("less.sh", "echo $(($(wc -c) - 1))\n");
  for (const auto& [program, status] : {std::pair("size.sh", 0), {"less.sh", 1}}) {
    const Ran ran =
        run({"judge", "hunt", "t", program, "--solution", "ref.sh", "--from", "t/1.in"});
    EXPECT_EQ(ran.status, status) << ran;
  }
}

TEST_F(SuppliedBytes, NeedNoLastNewlineToBeValid) {
  write("t/1.in", "21");
  write("strict.sh", "read n\n");
  write("size.sh", "wc -c\n");
  write("p.yaml",
        "input: [{line: {n: 1..99}}]\nvalidators: [strict.sh]\nsolution: size.sh\n"
        "tests: {all: {files: t}}\n");
  const Ran ran = run({"judge", "p.yaml", "size.sh", "--tests", "suite"});
  ASSERT_EQ(ran.status, 0) << ran;
  EXPECT_EQ(read("suite/all/1.ans"), "2\n");

  const Ran refused = run({"judge", "export", "p.yaml", "-o", "package"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, testing::HasSubstr("all/1, whose answer depends on how its lines end"));
  write("size.sh", "cat\n");
  EXPECT_EQ(run({"judge", "export", "p.yaml", "-o", "package"}).status, 0);
  EXPECT_EQ(read("package/data/secret/1.in"), "21\n");
}

}  // namespace
}  // namespace gauntlet::test
