#pragma once

#include <string>

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {

constexpr std::string_view kSumInput = R"(input:
  - line: {n: 1..200000}
  - line:
      a: {array: n, of: 1..10^9}
solution: right.c
)";

// A C program that prints the sum of an array, after doing `each` for every element x.
inline std::string summing(const std::string& each = "", const std::string& last = "") {
  return "#include <stdio.h>\n#include <stdlib.h>\n"
         "int main(void) {\n"
         "  int n; long long sum = 0, x; volatile long long spin = 0;\n"
         "  if (scanf(\"%d\", &n) != 1) return 1;\n"
         "  for (int i = 0; i < n && scanf(\"%lld\", &x) == 1; i++) { sum += x; " +
         each + " }\n  " + last + "\n  printf(\"%lld\\n\", sum);\n}\n";
}

// A workspace with the problem sum.yaml and its solution.
class SumProblem : public testing::Test, public Workspace {
 protected:
  SumProblem() {
    write("sum.yaml", kSumInput);
    write("right.c", summing());
  }

  void add_to_problem(const std::string& yaml) { write("sum.yaml", read("sum.yaml") + yaml); }
};

}  // namespace gauntlet::test
