#include <gtest/gtest.h>

#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

// Debian's Python is the one that has the jsonschema and yaml modules.
void check(const Workspace& workspace, const std::string& what) {
  const Ran ran =
      workspace.run({"/usr/bin/python3", source_path("tests/setter/schema_check.py").string(), what,
                     build_path("bin/gen").string()});
  EXPECT_EQ(ran.status, 0) << ran;
}

TEST(Schema, AcceptsBundledProblemsExamplesAndNewFiles) {
  const Workspace workspace;
  workspace.write("1.in", "3 3\n1 2 5\n2 3 1\nadd 4\nadd 5\nclear\n");
  ASSERT_EQ(workspace.run({"gen", "init", "new.yaml"}).status, 0);
  ASSERT_EQ(workspace.run({"gen", "init", "inferred.yaml", "--from", "1.in"}).status, 0);
  check(workspace, "examples");
}

TEST(Schema, ListsTheKeysThatTheLoaderTakes) { check(Workspace(), "keys"); }

TEST(Schema, ListsTheChoicesThatTheLoaderTakes) { check(Workspace(), "choices"); }

TEST(Schema, RefusesWhatTheLoaderRefuses) { check(Workspace(), "mistakes"); }

}  // namespace
}  // namespace gauntlet::test
