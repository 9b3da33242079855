// Warm starts through the real programs.

#include <gmock/gmock.h>

#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

// Only this tells the two apart.
constexpr const char* kSaysHowItStarted =
    "print('warm' if '/warm/' in open('/proc/self/cmdline').read() else 'cold')\n";

void write_tests(const Workspace& here, const std::vector<std::string>& answers) {
  for (std::size_t number = 0; number < answers.size(); ++number) {
    here.write("tests/" + std::to_string(number) + ".in", std::to_string(number) + "\n");
    here.write("tests/" + std::to_string(number) + ".ans", answers[number] + "\n");
  }
}

TEST(WarmByDefault, PythonAndPyPyAreForkedFromTheirSecondRunOn) {
  const Workspace here;
  write_tests(here, {"cold", "warm", "warm"});
  for (const char* file : {"a.py", "a.pypy"}) {
    here.write(file, kSaysHowItStarted);
    const Ran ran = here.run({"judge", "tests", file, "-j1"});
    EXPECT_EQ(ran.status, 0) << ran;
  }
}

TEST(WarmByDefault, ALanguagesFileTurnsItOff) {
  const Workspace here;
  write_tests(here, {"cold", "cold", "cold"});
  here.write("a.py", kSaysHowItStarted);
  const std::vector<std::string> command = {"judge", "tests",       "a.py",
                                            "-j1",   "--languages", "own.yaml"};
  here.write("own.yaml", "languages: {python: {warm: false}}");
  const Ran cold = here.run(command);
  EXPECT_EQ(cold.status, 0) << cold;
  here.write("own.yaml", "languages: {python: {warm: {script: missing.py}}}");
  const Ran missing = here.run(command);
  EXPECT_THAT(missing.err, testing::HasSubstr("missing.py")) << missing;
}

}  // namespace
}  // namespace gauntlet::test
