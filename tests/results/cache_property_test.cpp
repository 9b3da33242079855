// Whatever is edited between gradings, the cache changes no verdict.
#include <algorithm>
#include <random>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

// A file, and the contents that it may have. It starts with the first.
using Versions = std::map<std::string, std::vector<std::string>>;

class EditedProblem : public testing::Test, public Workspace {
 protected:
  // Edits the files in a seeded order, each several times. Half of the edits are undone at once,
  // so that the problem is sound often enough for the next one to show.
  void expect_cache_to_change_nothing(const Versions& files, std::vector<std::string> command) {
    command_ = std::move(command);
    std::vector<std::pair<std::string, std::size_t>> edits;
    for (const auto& [name, versions] : files) {
      write(name, versions[0]);
      for (std::size_t i = 1; i < versions.size(); ++i) edits.emplace_back(name, i);
    }
    const std::string sound = compared("at the start");
    std::mt19937 random(testing::UnitTest::GetInstance()->current_test_info()->name()[0]);
    std::shuffle(edits.begin(), edits.end(), random);
    for (const auto& [name, version] : edits) {
      write(name, files.at(name)[version]);
      EXPECT_NE(compared("after an edit of " + name), sound) << "that edit tests nothing: " << name;
      const auto& [other, other_version] = edits[random() % edits.size()];
      write(other, files.at(other)[other_version]);
      compared("after edits of " + name + " and " + other);
      for (const std::string& edited : {name, other}) write(edited, files.at(edited)[0]);
      EXPECT_EQ(graded("kept"), sound) << "after undoing the edits of " << name << " and " << other;
    }
    EXPECT_GT(reused_, 0);
  }

 private:
  std::string compared(const std::string& when) {
    std::string verdicts = graded("kept");
    EXPECT_EQ(verdicts, graded("empty" + std::to_string(++caches_))) << when;
    return verdicts;
  }

  std::string graded(const std::string& cache) {
    environment["XDG_CACHE_HOME"] = path("." + cache).string();
    std::vector<std::string> command = command_;
    command.insert(command.end(), {"--json", "-", "-j", "1"});
    const Ran ran = run(command);
    std::string text = "status " + std::to_string(ran.status);
    if (ran.out.empty()) return text;
    const auto results = nlohmann::json::parse(ran.out);
    for (const auto& submission : results.at("submissions")) {
      text += "\n" + submission.at("score").dump();
      for (const auto& test : submission.at("tests")) {
        text += " " + test.at("verdict").get<std::string>();
        reused_ += test.at("cached").get<bool>() ? 1 : 0;
      }
    }
    return text;
  }

  std::vector<std::string> command_;
  int caches_ = 0;
  int reused_ = 0;
};

TEST_F(EditedProblem, WithAReferenceAndAChecker) {
  const auto problem = [](const std::string& checker, const std::string& more) {
    return "input: [{line: {n: 1..99}}]\nsolution: ref.py\ninclude: [lib]\nchecker: " + checker +
           "\ntests: {own: {files: own}, made: {run: [make.sh, '4']}}\n" + more;
  };
  const std::string check = "{program: check.sh, protocol: kattis}";
  expect_cache_to_change_nothing(
      {{"p.yaml",
        {problem(check, ""), problem("exact", ""), problem(check, "limits: {output: 2KiB}"),
         problem(check, "input_file: in.txt"), problem(check, "validators: [odd.sh]")}},
       {"ref.py",
        {"from parts.scale import K\nprint(K * int(input()))\n",
         "from parts.scale import K\nprint(K + int(input()))\n"}},
       {"parts/scale.py", {"K = 2\n", "K = 3\n"}},
       {"check.sh",
        {"read a; read b <$2; [ $a = $b ] && exit 42; exit 43\n",
         "read a; read b <$2; [ $a = $b ] && exit 43; exit 42\n"}},
       {"odd.sh", {"read n; exit $((1 - n % 2))\n"}},
       {"make.sh", {"echo $1\n", "echo 7\n"}},
       {"lib/factor.txt", {"2\n", "5\n"}},
       {"own/1.in", {"3\n", "7\n"}},
       {"a.sh", {"read k <factor.txt; read n; echo $((k * n))\n", "read n; echo $n\n"}},
       {"b.sh", {"read n; [ -e in.txt ] || printf '%d%3000s\\n' $((n == 7 ? 0 : 2 * n))\n"}}},
      {"judge", "p.yaml", "a.sh", "b.sh"});
}

TEST_F(EditedProblem, WithAnInteractorWhoseAnswerIsTheReferences) {
  expect_cache_to_change_nothing(
      {{"p.yaml",
        {"input: [{line: {n: 5}}]\ninteractor: talk.sh\nchecker: tokens\nsolution: ref.py\n"
         "tests: {g: {count: 1}}\n"}},
       {"talk.sh",
        {"cat $1; read reply; echo $reply >$2\n", "echo 6; read reply; echo $reply >$2\n"}},
       {"ref.py", {"import scale\nprint(scale.K * int(input()))\n", "print(int(input()))\n"}},
       {"scale.py", {"K = 2\n", "K = 3\n"}},
       {"a.sh", {"read n; echo 10\n"}}},
      {"judge", "p.yaml", "a.sh"});
}

TEST_F(EditedProblem, WithArgumentsAndFilesForEachTest) {
  const std::string metadata = "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n";
  expect_cache_to_change_nothing(
      {{"p/problem.yaml", {metadata}},
       {"p/data/secret/test_group.yaml",
        {"args: ['2']\n", "args: ['3']\n",
         "args: ['2']\noutput_validator_args: [case_sensitive]\n"}},
       {"p/data/secret/1.in", {"4\n", "5\n", "4"}},
       {"p/data/secret/1.ans", {"9 yes\n", "8 yes\n"}},
       {"p/data/secret/1.files/more.txt", {"1\n", "2\n"}},
       {"p/include/default/word.txt", {"YES\n", "NO\n"}},
       {"a.sh", {"read n && echo $(($1 * n + $(cat more.txt))) $(cat word.txt)\n"}}},
      {"judge", "p", "a.sh"});
}

TEST_F(EditedProblem, WhoseReferenceReadsAnIncludedFile) {
  expect_cache_to_change_nothing(
      {{"p.yaml",
        {"input: [{line: {n: 1..N}}]\nconstants: {N: 1}\nsolution: ref.sh\ninclude: [k.txt]\n",
         "input: [{line: {n: 1..N}}]\nconstants: {N: 2}\nsolution: ref.sh\ninclude: [k.txt]\n"}},
       {"ref.sh", {"read n; echo $((n * $(cat k.txt)))\n", "exit 1\n"}},
       {"k.txt", {"2\n", "3\n"}},
       {"a.sh", {"echo 2\n"}}},
      {"judge", "p.yaml", "a.sh"});
}

}  // namespace
}  // namespace gauntlet::test
