#include <unistd.h>

#include <gmock/gmock.h>

#include "core/base/hash.h"
#include "core/base/process.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Installed : public testing::Test {
 protected:
  Installed() {
    fs::permissions(root.path(), fs::perms(0755));
    fs::create_directory(home);
    fs::permissions(home, fs::all_all);
  }

  // In the home folder, with a bare environment, and never as root.
  Ran run_as_user(const std::vector<std::string>& command) const {
    std::vector<std::string> words = {"env",
                                      "-i",
                                      "-C",
                                      home.string(),
                                      "HOME=" + home.string(),
                                      "PATH=" + (prefix / "bin").string() + ":/usr/bin:/bin"};
    if (::geteuid() == 0) {
      words.insert(words.end(), {"setpriv", "--reuid=54321", "--regid=54321", "--clear-groups"});
    }
    words.insert(words.end(), command.begin(), command.end());
    return workspace.run(words);
  }

  void expect_working_programs() const {
    const Digest before = hash_tree(prefix);
    for (const fs::path& file : list_folder(source_path("testdata/puyo/submissions/accepted"))) {
      if (file.extension() == ".cpp") write_file(home / "mine.cpp", read_file(file));
    }
    const Ran judged = run_as_user({"judge", "puyo", "mine.cpp"});
    EXPECT_EQ(judged.status, 0) << judged;
    EXPECT_THAT(judged.out, AllOf(HasSubstr("mine.cpp"), HasSubstr("AC")));
    EXPECT_TRUE(fs::exists(home / ".cache/gauntlet"));
    EXPECT_EQ(hash_tree(prefix), before);
    for (const std::string program : {"gen", "solve", "judge"}) {
      EXPECT_EQ(run_as_user({program, "--version"}).status, 0);
      EXPECT_THAT(read_file(prefix / "share/man/man1" / (program + ".1")), HasSubstr(".TH"));
      const fs::path completion = prefix / "share/bash-completion/completions" / program;
      const Ran loaded = run_as_user(
          {"bash", "-c", R"(. "$0" && complete -p "$1")", completion.string(), program});
      EXPECT_EQ(loaded.status, 0) << loaded;
    }
  }

  Workspace workspace;
  TempDir root;
  fs::path prefix = root.path() / "usr";
  fs::path home = root.path() / "home";
};

TEST_F(Installed, WorksAsAnOrdinaryUserAfterBeingMoved) {
  const fs::path first = root.path() / "first";
  const Ran installed =
      workspace.run({"cmake", "--install", build_path("").string(), "--prefix", first.string()});
  ASSERT_EQ(installed.status, 0) << installed;
  fs::rename(first, prefix);
  expect_working_programs();
  EXPECT_TRUE(fs::exists(prefix / "share/gauntlet/configs/schema/problem.schema.json"));
  EXPECT_TRUE(fs::exists(prefix / "share/gauntlet/testdata/range_sums/accepted"));
  EXPECT_FALSE(fs::exists(prefix / "share/gauntlet/testdata/sandbox"));
}

TEST_F(Installed, NeedsNoTargetButTheThreePrograms) {
  if (!fs::exists(build_path("build.ninja"))) GTEST_SKIP() << "this is no Ninja build";
  for (const std::string program : {"gen", "solve", "judge"}) {
    const Ran plan =
        workspace.run({"ninja", "-C", build_path("").string(), "-t", "commands", program});
    EXPECT_THAT(plan.out, AllOf(HasSubstr("--man-page > "), HasSubstr("manual/" + program + ".1"),
                                HasSubstr("--bash-completion > ")));
  }
}

TEST_F(Installed, TheDebianPackageNamesItsDependenciesAndWorks) {
  if (!find_on_path("dpkg-shlibdeps")) GTEST_SKIP() << "dpkg-dev is not installed";
  const Ran packed = workspace.run({"cpack", "--config", build_path("CPackConfig.cmake").string()});
  ASSERT_EQ(packed.status, 0) << packed;
  std::string package;
  for (const fs::path& file : list_folder(workspace.path())) {
    if (file.extension() == ".deb") package = file.string();
  }
  EXPECT_THAT(workspace.run({"dpkg-deb", "--field", package, "Depends"}).out,
              AllOf(HasSubstr("g++"), HasSubstr("libc6")));
  ASSERT_EQ(workspace.run({"dpkg-deb", "--extract", package, root.path().string()}).status, 0);
  expect_working_programs();
}

}  // namespace
}  // namespace gauntlet::test
