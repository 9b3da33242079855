#include <signal.h>
#include <unistd.h>

#include <random>

#include "tests/grading/grading_fixture.h"

namespace gauntlet::test {
namespace {

using testing::HasSubstr;

class StoredResults : public GradingFixture {
 protected:
  fs::path cache() const { return fs::path(environment.at("XDG_CACHE_HOME")) / "gauntlet"; }
  fs::path database() const { return list_folder(cache() / "results").at(0) / "results.sqlite"; }
};

TEST_F(StoredResults, AreReusedUntilSomethingThatMattersChanges) {
  write_tests(3);
  EXPECT_EQ(reuse(grade({"right.sh"})[0]), "rrr");
  EXPECT_EQ(reuse(grade({"right.sh"})[0]), "ccc");
  write("t/2.ans", "5\n");
  const auto changed = grade({"right.sh"})[0];
  EXPECT_EQ(reuse(changed), "crc");
  EXPECT_EQ(grade({"right.sh"})[0]["tests"][1]["message"], changed["tests"][1]["message"]);
  const std::vector<std::vector<std::string>> others = {{"--time", "3s"},
                                                        {"--memory", "100MiB"},
                                                        {"--checker", "exact"},
                                                        {"--no-sandbox"},
                                                        {"--no-cache"}};
  for (std::vector<std::string> arguments : others) {
    arguments.emplace_back("right.sh");
    EXPECT_EQ(reuse(grade(arguments)[0]), "rrr") << arguments[0];
  }
}

TEST_F(StoredResults, LeaveOutJudgeErrorsAndTimeoutsByWallClock) {
  write_tests(1);
  write("sleep.sh", "sleep 100\n");
  write("crash.sh", "exit 9\n");
  for (int round = 0; round < 2; ++round) {
    const auto idle = grade({"sleep.sh", "--time", "50ms"})[0];
    EXPECT_EQ(verdicts(idle) + reuse(idle), "TLEr");
    const auto broken =
        grade({"right.sh", "--checker", "{program: crash.sh, protocol: kattis}"})[0];
    EXPECT_EQ(verdicts(broken) + reuse(broken), "JEr");
    EXPECT_TRUE(broken["score"].is_null());
    EXPECT_EQ(last.status, 2);
  }
}

TEST_F(StoredResults, LetARunThatIsKilledAtRandomMomentsCarryOn) {
  write_tests(25);
  write("class/a.sh", "read n; sleep 0.01; echo $((2 * n))\n");
  write("class/b.sh", "read n; sleep 0.01; echo $((2 * (n % 7)))\n");
  write("class/c.c",
        "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); "
        "return n % 5 == 0; }\n");
  const auto undisturbed = grade({"class", "--no-cache"});
  std::mt19937 random(1);
  for (int round = 0; round < 10; ++round) {
    Running running = start({"judge", "t", "class"});
    ::usleep(random() % 150'000);
    ::kill(running.pid(), round % 3 == 0 ? SIGINT : SIGKILL);
    running.wait();
  }
  const auto resumed = grade({"class"});
  ASSERT_EQ(resumed.size(), 3U);
  for (std::size_t i = 0; i < resumed.size(); ++i) {
    EXPECT_EQ(verdicts(resumed[i]), verdicts(undisturbed[i]));
    EXPECT_EQ(resumed[i]["score"], undisturbed[i]["score"]);
  }
  EXPECT_TRUE(!fs::exists(cache() / "tmp") || fs::is_empty(cache() / "tmp"));
}

TEST_F(StoredResults, SurviveAKillOnceTheyHaveArrived) {
  write_tests(3);
  write("a.sh", "read n; sleep 0.03; [ $n = 3 ] && sleep 1; echo $((2 * n))\n");
  Running running = start({"judge", "t", "a.sh", "-j", "1"});
  const auto has_two = [&] {
    const fs::path log = fs::exists(cache() / "results") && !fs::is_empty(cache() / "results")
                             ? database().string() + "-wal"
                             : "";
    const std::string bytes = fs::exists(log) ? read_file(log) : "";
    return bytes.find("AC,1,") != bytes.rfind("AC,1,");
  };
  for (int wait = 0; wait < 3000 && !has_two(); ++wait) ::usleep(10'000);
  ::usleep(100'000);
  ::kill(running.pid(), SIGKILL);
  running.wait();
  EXPECT_THAT(reuse(grade({"a.sh"})[0]), testing::StartsWith("cc"));
}

TEST_F(StoredResults, AreSharedByTwoJudgesAtOnce) {
  write_tests(40);
  write("b.sh", "read n; echo $((n + n))\n");
  Running first = start({"judge", "t", "right.sh"});
  Running second = start({"judge", "t", "b.sh"});
  EXPECT_EQ(first.wait().err, "");
  EXPECT_EQ(second.wait().err, "");
  for (const auto& submission : grade({"right.sh", "b.sh"}))
    EXPECT_EQ(reuse(submission), std::string(40, 'c'));
}

TEST_F(StoredResults, ThatAreDamagedAreNeverBelieved) {
  write_tests(2);
  write("wrong.sh", "echo 2\n");
  grade({"wrong.sh"});
  std::string bytes = read_file(database());
  bytes.replace(bytes.find("WA,1,"), 2, "AC");
  write_file(database(), bytes);
  const auto again = grade({"wrong.sh"})[0];
  EXPECT_EQ(verdicts(again) + reuse(again), "AC WAcr");

  for (const fs::path& file : list_files(cache())) write_file(file, "damaged, all of it");
  EXPECT_EQ(verdicts(grade({"wrong.sh"})[0]), "AC WA");
  EXPECT_EQ(reuse(grade({"wrong.sh"})[0]), "cc");
}

TEST_F(StoredResults, InANewerFormatAreRefusedByName) {
  write_tests(1);
  grade({"right.sh"});
  std::string bytes = read_file(database());
  bytes[63] = 2;  // the last byte of SQLite's user version
  write_file(database(), bytes);
  const Ran ran = run({"judge", "t", "right.sh"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("format 2, which needs a newer Gauntlet"));
}

TEST_F(StoredResults, AreNotNeededWhereTheCacheCannotBeWritten) {
  write_tests(2);
  environment["XDG_CACHE_HOME"] = "/proc/no-such-folder";
  EXPECT_EQ(verdicts(grade({"right.sh"})[0]), "AC AC");
  EXPECT_THAT(last.err, HasSubstr("cannot write the cache"));
}

TEST_F(StoredResults, AndBuildsStayUnderTheCachesCap) {
  write_tests(1);
  environment["GAUNTLET_CACHE_LIMIT"] = "1MiB";
  for (int i = 0; i < 8; ++i) {
    write("big.sh",
          read("right.sh") + "#" + std::string(300'000, static_cast<char>('a' + i)) + "\n");
    EXPECT_EQ(verdicts(grade({"big.sh"})[0]), "AC");
  }
  std::uintmax_t size = 0;
  for (const fs::path& file : list_files(cache())) size += fs::file_size(file);
  EXPECT_LE(size, 1U << 20);
}

// The cache is a small file system of the command's own, in a mount namespace.
TEST_F(StoredResults, OnAFullDiskGiveTheRightVerdictsOrAnError) {
  write_tests(30);
  write("wrong.sh", "read n; sleep 0.01; echo $((n == 30 ? 0 : 2 * n))\n");
  fs::create_directories(cache().parent_path());
  if (run({"unshare", "-Urm", "true"}).status != 0) GTEST_SKIP() << "needs user namespaces";
  const std::string script =
      "mount -t tmpfs -o size=$1 none \"$XDG_CACHE_HOME\" || exit 9\n"
      "\"$0\" t wrong.sh --no-sandbox --json - >full.json; echo $?\n"
      "mount -o remount,size=64m \"$XDG_CACHE_HOME\"\n"
      "\"$0\" t wrong.sh --no-sandbox --json resumed.json >/dev/null; echo $?\n";
  for (const char* size : {"8k", "40k", "100k", "200k"}) {
    const Ran ran =
        run({"unshare", "-Urm", "sh", "-c", script, build_path("bin/judge").string(), size});
    EXPECT_THAT(ran.out, testing::AnyOf("1\n1\n", "3\n1\n")) << size << ran;
    const auto resumed = nlohmann::json::parse(read("resumed.json"))["submissions"][0];
    EXPECT_THAT(verdicts(resumed), testing::MatchesRegex("(AC ){29}WA"));
    if (ran.out.starts_with("1")) {
      EXPECT_EQ(verdicts(nlohmann::json::parse(read("full.json"))["submissions"][0]),
                verdicts(resumed));
    }
  }
}

}  // namespace
}  // namespace gauntlet::test
