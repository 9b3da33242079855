// BAPCtools' generators/generators.yaml.
#include "tests/packages/package.h"

namespace gauntlet::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Generating : Files {
  Generating()
      : Files({{"problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}"},
               {"submissions/accepted/a.sh", "read n; echo $((2 * n))"},
               {"generators/say.sh", "echo $1"},
               {"generators/both.sh", "echo 7 >$1.in; echo 14.4 >$1.ans"},
               {"generators/manual/five.in", "5"},
               {"generators/generators.yaml", R"(solution: /submissions/accepted/a.sh
data:
  sample:
    data:
      - one: {in: 1}
  secret:
    data:
      - small:
          test_group.yaml: {output_validator_args: [float_absolute_tolerance, "0.5"]}
          data:
            - run: {generate: "say.sh {count}", count: 2..=3}
            - "": {copy: manual/five}
            - files: both.sh {name}
      - large:
          include: [one]
          data:
            - seeded: say.sh {seed})"}}) {}
};

TEST(Generators, CasesAreNumberedGeneratedCopiedAndIncluded) {
  const Generating package;
  const Judged result = package.script("read n; echo $((2 * n))");
  EXPECT_EQ(result.verdict, "AC") << result;
  EXPECT_THAT(result.names,
              ElementsAre("sample/1-one", "secret/1-small/2-run-2", "secret/1-small/3-run-3",
                          "secret/1-small/4", "secret/1-small/5-files", "secret/2-large/1-one",
                          "secret/2-large/6-seeded"));
  // The SHA-512 of the command, modulo 2^31.
  EXPECT_EQ(package.script("read n; [ $n = 1940288092 ] && echo $((2 * n))").verdicts.back(), "AC");
}

TEST(Generators, TestsOnDiskCountOnlyIfNoneIsMissing) {
  const Generating package;
  for (const std::string name : {"a", "b", "c", "d", "e"}) {
    package.put("data/secret/" + name + ".in", "1");
    package.put("data/secret/" + name + ".ans", "2");
    if (name == "a" || name == "e") {
      EXPECT_EQ(package.script("echo 2").verdict, name == "e" ? "AC" : "WA");
    }
  }
}

TEST(Generators, AnotherToolsKeyIsAllowedButNotASlip) {
  const Generating package;
  package.edit("generators/generators.yaml", "", "for_our_own_tool: 1");
  EXPECT_EQ(package.script("read n; echo $((2 * n))").verdict, "AC");
  package.edit("generators/generators.yaml", "for_our_own_tool", "random_sal");
  EXPECT_THAT(package.verify().err, HasSubstr("did you mean 'random_salt'"));
}

TEST(Generators, AMissingGeneratorIsNamedWithItsLine) {
  const Generating package;
  package.edit("generators/generators.yaml", "say.sh {seed}", "tell.sh");
  EXPECT_THAT(package.verify().err, HasSubstr("generators.yaml:17"));
}

}  // namespace
}  // namespace gauntlet::test
