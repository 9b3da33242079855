// The reference is run as a submission is, so it cannot fail against itself.
#include <random>

#include <gmock/gmock.h>

#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

struct ProblemKind {
  std::string name;
  std::map<std::string, std::string> files;
  std::string problem = "p.yaml";
  std::string reference = "ref.sh";
};

void PrintTo(const ProblemKind& kind, std::ostream* stream) { *stream << kind.name; }

std::string described(const std::string& more, const std::string& solution = "ref.sh") {
  return "input: [{line: {n: 1..999}}]\ntests: {g: {count: 3}}\nsolution: " + solution + "\n" +
         more;
}

ProblemKind package(std::string name, const std::string& metadata, const std::string& reference,
                    std::map<std::string, std::string> files) {
  ProblemKind kind{std::move(name), std::move(files), "p", "p/submissions/accepted/a.sh"};
  kind.files["p/problem.yaml"] =
      "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n" + metadata;
  kind.files[kind.reference] = reference;
  for (const int n : {2, 30, 41}) {
    const std::string stem = "p/data/secret/" + std::to_string(n);
    kind.files[stem + ".in"] = std::to_string(n) + "\n";
    kind.files[stem + ".ans"] = std::to_string(3 * n) + "\n";
    if (kind.name == "FilesOfATest") kind.files[stem + ".files/deep/k.txt"] = "3\n";
  }
  return kind;
}

std::vector<ProblemKind> problem_kinds() {
  const std::string triple = "read n; echo $((3 * n))\n";
  const std::string same = "read a; read b <$2; [ $a = $b ] && exit 42; exit 43\n";
  const std::string talk = "read n <$1; echo $n; read a; [ $a = $((3 * n)) ] && exit 42; exit 43\n";
  return {
      {"Plain", {{"p.yaml", described("checker: exact")}, {"ref.sh", triple}}},
      {"NamedFiles",
       {{"p.yaml", described("input_file: in.txt\noutput_file: out.txt")},
        {"ref.sh", "echo noise; cat in.txt >out.txt\n"}}},
      {"IncludedFiles",
       {{"p.yaml", described("include: [k.txt]")},
        {"k.txt", "3\n"},
        {"ref.sh", "read n; echo $((n * $(cat k.txt)))\n"}}},
      {"FilesOfTheReference",
       {{"p.yaml", described("", "{source: ref.sh, include: [k.txt]}")},
        {"k.txt", "3\n"},
        {"ref.sh", "read n; echo $((n * $(cat k.txt)))\n"}}},
      {"Modules",
       {{"p.yaml", described("", "ref.py")},
        {"scale.py", "K = 3\n"},
        {"ref.py", "import scale\nprint(scale.K * int(input()))\n"}},
       "p.yaml",
       "ref.py"},
      {"SearchPath",
       {{"p.yaml", described("", "sol/ref.py")},
        {"lib/more/scale.py", "K = 3\n"},
        {"sol/ref.py",
         "import pathlib, sys\nTOP = pathlib.Path(__file__).resolve().parents[1]\n"
         "sys.path.insert(\n    0, str(TOP / 'lib' / 'more')\n)\n"
         "import scale\nprint(scale.K * int(input()))\n"}},
       "p.yaml",
       "sol/ref.py"},
      {"Wrapper",
       {{"p.yaml", described("")},
        {"real.sh", triple},
        {"ref.sh", "sh \"$(dirname \"$0\")/real.sh\"\n"}}},
      {"StatedLanguage",
       {{"p.yaml", described("", "{source: ref.txt, language: shell}")}, {"ref.txt", triple}},
       "p.yaml",
       "ref.txt"},
      {"Checker",
       {{"p.yaml", described("checker: {program: check.sh, protocol: kattis}")},
        {"check.sh", same},
        {"ref.sh", triple}}},
      {"Interactor",
       {{"p.yaml", described("interactor: {program: talk.sh, protocol: kattis}")},
        {"talk.sh", talk},
        {"ref.sh", triple}}},
      {"InteractorAndChecker",
       {{"p.yaml", described("interactor: talk.sh\nchecker: tokens\ninclude: [k.txt]")},
        {"talk.sh", "cat $1; read reply; echo $reply >$2\n"},
        {"k.txt", "3\n"},
        {"ref.sh", "k=$(cat k.txt) && read n && echo $((k * n))\n"}}},
      package("Arguments", "", "read n; echo $((${1:-1} * n))\n",
              {{"p/data/secret/test_group.yaml", "args: ['3']\n"}}),
      package("FilesOfATest", "", "read n; echo $(($(cat deep/k.txt || echo 1) * n))\n", {}),
      package("NoWriting", "", "read n; if echo >note; then echo 0; else echo $((3 * n)); fi\n",
              {}),
      package("Passes", "type: multi-pass\n", triple,
              {{"p/output_validator/check.sh",
                "read a; read n <$1; [ $a = $((3 * n)) ] || exit 43\n"
                "[ -e $3/seen ] || { touch $3/seen; echo $a >$3/nextpass.in; }\nexit 42\n"}}),
  };
}

class HandedInReference : public testing::TestWithParam<ProblemKind>, public Workspace {};

TEST_P(HandedInReference, IsAcceptedAndHasNoCounterexample) {
  const ProblemKind& kind = GetParam();
  for (const auto& [name, content] : kind.files) write(name, content);
  write("wrong.sh", "read n; echo -1; echo -1 >out.txt\n");
  std::mt19937 random(kind.name.size());
  const std::string seed = std::to_string(random());
  for (const std::string& program : {kind.reference, std::string("wrong.sh")}) {
    const int expected = program == kind.reference ? 0 : 1;
    const Ran judged = run({"judge", kind.problem, program, "--seed", seed});
    EXPECT_EQ(judged.status, expected) << judged;
    const Ran hunted =
        run({"judge", "hunt", kind.problem, program, "--runs", "12", "--seed", seed});
    EXPECT_EQ(hunted.status, expected) << hunted;
  }
}

INSTANTIATE_TEST_SUITE_P(, HandedInReference, testing::ValuesIn(problem_kinds()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace gauntlet::test
