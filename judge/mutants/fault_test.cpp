#include "judge/mutants/fault.h"

#include <random>

#include <gmock/gmock.h>

namespace gauntlet::judge {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> mutants(const std::string& program, Syntax syntax = Syntax::kCpp) {
  std::vector<std::string> texts;
  for (const Fault& fault : find_faults(program, syntax)) texts.push_back(plant(program, fault));
  return texts;
}

TEST(CppFaults, ChangeComparisonsButNotTemplatesOrShifts) {
  EXPECT_THAT(mutants("map<T, vector<pair<T, T>>> m; function<void(T)> f; T x = y << z;"),
              IsEmpty());
  EXPECT_THAT(mutants("bool b = a < n && c >= d;"),
              ElementsAre("bool b = a <= n && c >= d;", "bool b = a < n && c > d;"));
}

TEST(CppFaults, LeaveCommentsTextAndDirectivesAlone) {
  EXPECT_THAT(mutants("#include <a>\n#define A \\\n 1\n// 1\n/* 2 */ T s = \"\\\"3\", c = '4', "
                      "r = R\"x(5\")x\", d = 1e-9, h = 0x10;"),
              IsEmpty());
}

TEST(CppFaults, MoveConstantsByOneButNeverEnlargeAnArray) {
  EXPECT_THAT(mutants("T a[8] = {-0};"),
              ElementsAre("T a[7] = {-0};", "T a[8] = {-1};", "T a[8] = {-(-1)};"));
}

TEST(CppFaults, NarrowNumbers) {
  EXPECT_THAT(mutants("using ll = long long; ll a; int b; int main();"),
              ElementsAre("using ll = int; ll a; int b; int main();",
                          "using ll = long long; int a; int b; int main();",
                          "using ll = long long; ll a; short b; int main();"));
  EXPECT_THAT(mutants("T c = 1LL * a * b;"), Contains("T c = 1 * a * b;"));
}

TEST(CppFaults, DropStatementsButNotDeclarationsOrProbes) {
  EXPECT_THAT(mutants("void f() { T x = y; if (x) break; else std::swap(x, y); cerr << 1; }"),
              ElementsAre("void f() { T x = y; if (x) ; else std::swap(x, y); cerr << 1; }",
                          "void f() { T x = y; if (x) break; else ; cerr << 1; }"));
}

TEST(CppFaults, CapLoops) {
  EXPECT_THAT(mutants("while (more()) {}"),
              Contains("switch (int mutant_turns = 0) default: while (more()) if (mutant_turns++ "
                       "== 2) break; else {}"));
}

TEST(PythonFaults, CoverEveryKind) {
  const std::string program = "s = ''  # 1\nfor x in a, b:\n  if x > y: s += x\n'''2\n3'''";
  std::vector<std::string> changes;
  for (const Fault& fault : find_faults(program, Syntax::kPython)) {
    changes.push_back(std::to_string(fault.line) + ": " + fault.change);
  }
  EXPECT_THAT(changes, ElementsAre("2: the 'for' loop runs at most once",
                                   "2: the 'for' loop runs at most twice", "3: 's += x' is dropped",
                                   "3: '>' became '>='"));
}

TEST(Faults, AnyTextIsSafe) {
  const std::vector<std::string> pieces{
      "for", "while", "(", ")", "[",    "]",  "{",  "}",  "<", ">", ";", ":",  "'", "\"",
      "R",   "\n",    " ", "0", "long", "in", "\\", "/*", "#", "=", "a", "::", ",", "int"};
  std::mt19937 random(1);
  for (int i = 0; i < 2000; ++i) {
    std::string program;
    for (auto n = random() % 30; n > 0; --n) program += pieces[random() % pieces.size()];
    for (const Syntax syntax : {Syntax::kCpp, Syntax::kPython}) {
      EXPECT_THAT(mutants(program, syntax), testing::Not(Contains(program)));
    }
  }
}

}  // namespace
}  // namespace gauntlet::judge
