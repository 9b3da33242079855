#include <nlohmann/json.hpp>

#include "tests/datasets/rows_fixture.h"

namespace gauntlet::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Forms : public RowsFixture {
 protected:
  // As LiveCodeBench packs its private tests; `value` is a Python expression.
  std::string packed(const std::string& value) const {
    return run({"python3", "-c",
                "import base64, os, pickle, zlib\nclass Runs:\n"
                " def __reduce__(self): return os.mkdir, (os.path.abspath('ran'),)\n"
                "print(base64.b64encode(zlib.compress(pickle.dumps(" +
                    value + "))).decode(), end='')"})
        .out;
  }

  static json apps(const json& tests) { return {{"input_output", tests.dump()}}; }
};

TEST_F(Forms, HumanEval) {
  const json problem = {{"prompt", "import math\ndef one(): return 1\ndef f(x):\n    '''Doc.'''\n"},
                        {"entry_point", "f"},
                        {"canonical_solution", "    return x\n"},
                        {"test", "def check(c):\n    assert c(4) == 1 + one()\n"}};
  const std::vector<std::string> programs = {
      "    return math.isqrt(x)\n", "from __future__ import annotations\ndef f(x: Any): return 2",
      "Use:\n```python\ndef f(x): return x // 2\n```", "    return 3", ""};
  EXPECT_EQ(verdicts_on(problem, programs, "completion"), "AC AC AC WA WA") << last;
  EXPECT_EQ(verdicts_on(problem, programs, "code"), "AC AC AC WA WA") << last;
  EXPECT_THAT(last.err, HasSubstr("The reference fails on 1 problem:\n  p: WA on test 1: failed"));
}

TEST_F(Forms, MbppSetsUpAfterTheProgram) {
  EXPECT_EQ(verdicts_on({{"prompt", "Write a class."},
                         {"test_imports", {"import math"}},
                         {"test_setup_code", "root = Node()\r\n"},
                         {"test_list", {"assert math.isclose(root.x, 1)", "assert root.y"}}},
                        {"class Node: x = y = 1", "class Node: x, y = 1, 0"}, "completion"),
            "AC WA")
      << last;
}

TEST_F(Forms, EvalPlusTakesItsAnswersFromTheReference) {
  json problem =
      json::parse(R"({"prompt": "def f(x):\n    '''Doc.'''\n", "entry_point": "f", "test": "",
      "canonical_solution": "    return x, x / 2", "atol": 0, "base_input": [[1]], "plus_input": [[2], [-3]]})");
  EXPECT_EQ(verdicts_on(problem,
                        {"def f(x): return x, x * .5 + 1e-9", "def f(x): return [x, x / 2]",
                         "def f(x): return abs(x), x / 2"},
                        "solution"),
            "AC WA WA")
      << last;
  EXPECT_EQ(results[2]["passed"], 1);
  EXPECT_THAT(results[2]["message"], HasSubstr("call 2: "));
  problem.erase("test");
  EXPECT_EQ(verdicts_on(problem, {"def f(x): return x, x / 2"}), "AC");
  problem["assertion"] = "assert f(2) == (2, 1)";
  EXPECT_EQ(verdicts_on(problem, {"f = abs"}), "JE");
  EXPECT_THAT(last.err, HasSubstr("use MbppPlus-OriginFmt"));
}

TEST_F(Forms, AppsWithoutItsFalseAcceptances) {
  const json tests = json::parse(R"({"inputs": [["3", "1000000"], "3\n1000000"],
                                     "outputs": [["1 2 2", "1000000"], "1 2 2\n1000000\n"]})");
  EXPECT_EQ(verdicts_on(apps(tests),
                        {"a, b = sys.stdin.buffer.read().split()\nprint(gcd(2, 3), 2, 2.0, int(b))",
                         "def f():\n global n\n n += 1\nn = 0\nf()\nprint(n, 2, 2, 10 ** 6)",
                         "print(2, 1, 2, 10 ** 6)", "print(1, 2, 10 ** 6)",
                         "print(11, 2, 2, 10 ** 6)", "print(1, 2, 2, 1000001)"}),
            "AC AC WA WA WA WA")
      << last;
  EXPECT_EQ(
      verdicts_on(apps({{"inputs", {""}}, {"outputs", {"0011"}}}), {"print('0011')", "print(11)"}),
      "AC WA");
}

TEST_F(Forms, AppsScriptsMayBeWrittenAsAFunctionsBody) {
  EXPECT_EQ(verdicts_on(apps({{"inputs", {""}}, {"outputs", {"1"}}}),
                        {"from os import *\nprint(1)\nreturn\nprint(2)",
                         "n = 0\ndef f():\n nonlocal n\n n = 1\nf()\nprint(n)", "print(1"}),
            "AC AC CE")
      << last;
}

TEST_F(Forms, AppsCalls) {
  EXPECT_EQ(verdicts_on(
                apps(json::parse(R"({"fn_name": "f", "inputs": [[{"1": 5}]], "outputs": [[5]]})")),
                {"f = lambda d: d[1]", "class Solution:\n def f(self, d) -> List: return [d[1]]"}),
            "AC AC")
      << last;
  EXPECT_EQ(
      verdicts_on(apps(json::parse(R"({"fn_name": "f", "inputs": [[]], "outputs": [[1, 2]]})")),
                  {"f = lambda: (1, 2)", "f = lambda: 1"}),
      "AC WA");
}

TEST_F(Forms, TacoCountsItsRows) {
  json first = apps({{"inputs", {""}}, {"outputs", {"0"}}});
  first["name"] = nullptr;
  write_rows("p.jsonl", {first, apps({{"inputs", {""}}, {"outputs", {"1"}}})});
  write("s.jsonl", R"json([{"task_id": 1, "output": ["print(0)", "print(1)"]}])json");
  EXPECT_EQ(verdicts_of(grade()), "WA AC") << last;
  EXPECT_EQ(results[1]["index"], 1);
}

TEST_F(Forms, CodeContests) {
  write("p.jsonl",
        R"json({"name": "1_A", "time_limit": {"seconds": 0, "nanos": 200000000},)json"
        R"json("memory_limit_bytes": 0, "input_file": "in.txt", "output_file": "",)json"
        R"json("public_tests": {"input": ["1"], "output": ["YES 0.5"]},)json"
        R"json("generated_tests": {"input": ["2"], "output": ["YES 1"]},)json"
        R"json("solutions": {"language": [3, 3, 2, 3], "solution": [)json"
        R"json("print('yes', int(open('in.txt').read()) / 2 + 1e-6)", "print('YES .5')",)json"
        R"json("#include <cstdio>\nint main() { std::puts(\"YES 1\"); }", "while 1: 0"]}})json");
  write("s.jsonl", read("p.jsonl"));
  EXPECT_EQ(verdicts_of(grade({"--fail-fast"})), "AC WA WA TLE") << last;
  EXPECT_EQ(results[3]["message"], "over the time limit of 200 ms");
  EXPECT_EQ(results[3]["skipped"], 1);
}

TEST_F(Forms, LiveCodeBenchRunsNoPickle) {
  json problem = {
      {"metadata", R"({"func_name": "f"})"},
      {"public_test_cases", R"([{"input": "[1]\n2", "output": "3", "testtype": "functional"}])"},
      {"private_test_cases", packed(R"('[{"input": "[]\\n5", "output": "5"}]')")}};
  EXPECT_EQ(verdicts_on(problem,
                        {"class Solution:\n def f(self, a: List[int], b): return reduce(add, a, b)",
                         "class Solution:\n def f(self, a, b): return 3"}),
            "AC WA")
      << last;
  EXPECT_EQ(results[1]["tests"], 2);
  problem["private_test_cases"] = packed("Runs()");
  EXPECT_EQ(verdicts_on(problem, {"f = max"}), "JE");
  EXPECT_THAT(last.err,
              HasSubstr("p.jsonl:1: the packed tests are a pickle of more than a string"));
  EXPECT_FALSE(exists("ran"));
}

// Such a set's tests are first tried in one process.
TEST_F(Forms, SharingAProcessChangesNoVerdict) {
  json tests = json::array();
  for (int n = 1; n <= 4; ++n) {
    tests.push_back({{"input", std::to_string(n) + "\n"}, {"output", std::to_string(2 * n)}});
  }
  const std::vector<std::string> programs = {
      "print(2 * int(input()))",
      "import os\nos.write(1, b'%d' % (2 * int(os.read(0, 9))))\nos._exit(0)",
      "n, = map(int, open(0))\nopen(1, 'w').write(str(2 * n))\nexit()",
      "import math\nmath.k = getattr(math, 'k', 1) + 1\nprint(math.k * int(input()))",
      "import threading\nthreading.Thread(target=lambda: print(2 * int(input()))).start()",
      "import atexit\natexit.register(print, 0)\nprint(2 * int(input()))",
      "class Late:\n def __del__(self, say=print): say(0)\nx = Late()\nprint(2 * int(input()))",
      "import sys\nsys.n = getattr(sys, 'n', 0) + 2\nprint(sys.n)",
      "print(2 * int(input()))\nexit(1)",
      "n = int(input())\nprint(2 * n // (n % 2))",
      "n = int(input())\nprint(n * n)"};
  EXPECT_EQ(verdicts_on({{"tests", tests}}, programs), "AC AC AC AC AC WA WA WA RE RE WA") << last;
  const std::vector<json> apart = results;
  verdicts_on({{"tests", tests}, {"prelude", "livecodebench"}}, programs);
  EXPECT_EQ(results, apart);
  EXPECT_EQ(grade(), apart) << "from the store";
}

}  // namespace
}  // namespace gauntlet::test
