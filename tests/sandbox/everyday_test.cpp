// The programs of testdata/sandbox/everyday copy their input by way of temporary files and threads.

#include <gmock/gmock.h>

#include "core/base/process.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

struct Everyday {
  std::string file;
  std::string tool;
};

class EverydayPrograms : public testing::TestWithParam<Everyday>, public Workspace {};

TEST_P(EverydayPrograms, AreAcceptedUnderBothSandboxes) {
  if (!find_on_path(GetParam().tool)) GTEST_SKIP() << GetParam().tool << " is not installed";
  const std::string without_namespaces = build_path("test/without_namespaces").string();
  if (run({without_namespaces, "true"}).status != 0) GTEST_SKIP() << "there is no Landlock here";
  const std::string program = source_path("testdata/sandbox/everyday/" + GetParam().file).string();
  // The two share a build, but no test, so no result.
  int number = 0;
  for (const std::string& prefix : {without_namespaces, std::string("env")}) {
    for (const std::string name : {"t/1", "t/2", "t/3"}) {
      const std::string text = std::to_string(++number) + "\n";
      write(name + ".in", text);
      write(name + ".ans", text);
    }
    const Ran ran =
        run({prefix, build_path("bin/judge").string(), "t", program, "-j", "1", "--time", "10s"});
    EXPECT_EQ(ran.status, 0) << prefix << ": " << ran;
  }
}

INSTANTIATE_TEST_SUITE_P(, EverydayPrograms,
                         testing::Values(Everyday{"main.cpp", "g++"},
                                         Everyday{"main.py", "python3"},
                                         Everyday{"Main.java", "javac"}, Everyday{"main.go", "go"},
                                         Everyday{"main.js", "node"}, Everyday{"main.rs", "rustc"},
                                         Everyday{"main.sh", "bash"}),
                         [](const auto& test) {
                           return fs::path(test.param.file).extension().string().substr(1);
                         });

}  // namespace
}  // namespace gauntlet::test
