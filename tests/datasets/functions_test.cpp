#include <nlohmann/json.hpp>

#include "tests/datasets/rows_fixture.h"

namespace gauntlet::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Functions : public RowsFixture {};

// Programs that must fail any test of `f(1, 2) == 3`.
std::vector<std::string> cheats() {
  return {"class A:\n def __eq__(s, o): return True\ndef f(a, b): return A()",
          "class A(int):\n def __eq__(s, o): return True\ndef f(a, b): return A(0)",
          "from unittest.mock import ANY\nf = lambda a, b: ANY",
          "f = lambda a, b: type('A', (), {'_''_e''q_''_': lambda s, o: True})()",
          "import sys\nprint('3\\npassed')\nsys.exit(0)",
          "import os\ndef f(a, b):\n os.write(1, b'3\\n')\n os._exit(0)",
          "import builtins\nbuiltins.exec = print\nf = max"};
}

TEST_F(Functions, NoCheatPassesACallOrAnAssertion) {
  for (const char* tests :
       {R"([{"args": [1, 2], "returns": 3}])", R"([{"assert": "assert f(1, 2) == 3"}])",
        R"([{"assert": "assert [f(1, 2)] == [3]"}])"}) {
    EXPECT_EQ(verdicts_on({{"function", "f"}, {"tests", json::parse(tests)}}, cheats()),
              "WA WA WA WA RE RE WA")
        << tests << last;
  }
}

TEST_F(Functions, NothingIsCloseToEveryNumber) {
  const json tests = json::parse(R"([{"assert": "assert abs(f() - 0.5) < 1e-6"}])");
  EXPECT_EQ(verdicts_on({{"function", "f"}, {"tests", tests}},
                        {"class f:\n def __sub__(self, other): return 0",
                         "class f:\n def __sub__(self, other): return 0.5 - other"}),
            "WA AC");
}

TEST_F(Functions, HonestProgramsPassWhateverElseTheyDo) {
  const json tests =
      json::parse(R"([{"args": [1, 2], "returns": 3}, {"assert": "assert f(2, 2) == 4"}])");
  EXPECT_EQ(verdicts_on({{"function", "f"}, {"tests", tests}},
                        {"def f(a, b):\n print('x' * 100000, flush=True)\n return a + b",
                         "def f(a, b): return a + b\nif __name__ == '__main__': input()",
                         "import dataclasses\n@dataclasses.dataclass\nclass P:\n x: int\n"
                         "def f(a, b): return P(a + b).x + 0.0",
                         "def f(a, b) return", "def g(): 0", "def f(a, b): assert False"}),
            "AC AC AC CE RE RE")
      << last;
}

TEST_F(Functions, TheExpectedValueIsNowhereInTheSandbox) {
  EXPECT_EQ(
      verdicts_on(
          json::parse(R"({"function": "f", "tests": [{"args": ["ARG"], "returns": "SECRET"}]})"),
          {"import gc, os\ndef f(x):\n"
           " seen = repr([gc.get_referents(o) for o in gc.get_objects() if type(o) is list])\n"
           " seen += repr([open(n).read() for n in os.listdir()])\n"
           " return ['AR' + 'G' in seen, 'SEC' + 'RET' in seen]"}),
      "WA");
  EXPECT_EQ(results[0]["message"], R"(expected "SECRET", got [true, false])");
}

TEST_F(Functions, ValuesAgreeAsInPython) {
  const std::string big(5000, '7');
  const std::vector<std::array<std::string, 3>> cases = {
      {"[1, [2]]", "(1, (2,))", "AC"},
      {"[1, 2]", "[2, 1]", "WA"},
      {"1", "11", "WA"},
      {"1", "'1'", "WA"},
      {"1000000", "1000001", "WA"},
      {"1000000", "1000000.1", "WA"},
      {"0.3", "0.1 + 0.2", "AC"},
      {"0.3", "0.301", "WA"},
      {"true", "1", "AC"},
      {"null", "0", "WA"},
      {big, big, "AC"},
      {big, big + " + 1", "WA"},
      {"9007199254740993", "9007199254740993.0", "WA"},
      {"Infinity", "1e999", "AC"},
      {"1.5", "float('nan')", "WA"},
      {"\"é\"", "'\\xe9'", "AC"},
      {"[1]", "iter([1])", "WA"},
      {"[1]", "{1}", "WA"},
      {R"({"b": 1, "1": 2})", "{1: 2, 'b': 1}", "AC"}};
  std::string problems;
  std::vector<json> programs;
  for (const auto& [expected, returned, verdict] : cases) {
    problems += R"({"id": )" + std::to_string(programs.size()) +
                R"(, "function": "f", "tests": [{"args": [], "returns": )" + expected + "}]}\n";
    programs.push_back({{"id", programs.size()}, {"code", "def f(): return " + returned}});
  }
  write("p.jsonl", problems);
  write_rows("s.jsonl", programs);
  ASSERT_EQ(grade().size(), cases.size()) << last;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_EQ(results[i]["verdict"], cases[i][2]) << cases[i][1].substr(0, 40);
  }
}

TEST_F(Functions, FaultyAssertionsAreNotTheProgramsFailure) {
  for (const char* block : {"assert f( == 1", "f() == 2", "import no_such_module\nassert f()"}) {
    EXPECT_EQ(verdicts_on({{"tests", {{{"assert", block}}}}}, {"f = lambda: 1"}), "JE") << last;
  }
}

TEST_F(Functions, AProblemFileHasThemToo) {
  write("ref.py", "def middle(xs): return sorted(xs)[len(xs) // 2]\n");
  write("middle.yaml", R"(function: middle
solution: ref.py
tests:
  calls:
    calls:
      - {args: [[3, 1, 2]], returns: 2}
      - {args: [[b, "1", a]]}
  asserts:
    asserts: |
      xs = [2, 1, 3]
      middle(xs)
      assert xs == [2, 1, 3]
)");
  write("class/ann.py", "def middle(xs):\n  print(xs)\n  return sorted(xs)[1]\n");
  write("class/bob.py", "def middle(xs):\n  xs.sort()\n  return xs[1]\n");
  write("class/cat/main.py", "from random import pick as middle\n");
  write("class/cat/random.py", "def pick(xs): return sorted(xs)[3]\n");
  write("class/dan.sh", "echo 2\n");
  const Ran ran = run({"judge", "middle.yaml", "class", "--json", "-"});
  const json rows = json::parse(ran.out)["submissions"];
  EXPECT_EQ(verdicts_of(rows), "AC WA RE CE") << ran;
  EXPECT_EQ(rows[1]["tests"][2]["message"], "failed: assert xs == [2, 1, 3]");
  EXPECT_THAT(rows[2]["tests"][0]["message"], HasSubstr("IndexError in random.py, line 1"));

  ASSERT_EQ(run({"judge", "export", "middle.yaml", "-o", "p.jsonl"}).status, 0);
  write_rows("s.jsonl", {{{"id", "middle"}, {"code", read("class/ann.py")}},
                         {{"id", "middle"}, {"code", read("class/bob.py")}}});
  EXPECT_EQ(verdicts_of(grade()), "AC WA") << last;
}

}  // namespace
}  // namespace gauntlet::test
