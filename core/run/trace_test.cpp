#include "core/run/trace.h"

#include <gtest/gtest.h>

namespace gauntlet {
namespace {

TEST(Trace, IsCutOutOfTheOutputWhereverItLies) {
  std::string output = "12\n#trace\n\n#trace\nb 3 40\nc 7 2 1 0 -5 9\nb 4 2\n#end\n34\n";
  const Trace trace = take_trace(output).value_or(Trace{});
  EXPECT_EQ(output, "12\n#trace\n34\n");
  EXPECT_EQ(trace.steps(), 42U);
  const Trace::Comparison seen = trace.comparison_at(7).value_or(Trace::Comparison{});
  EXPECT_EQ(std::tuple(seen.ties, seen.less, seen.greater, seen.left, seen.right),
            std::tuple(2U, true, false, -5, 9));
  EXPECT_FALSE(trace.comparison_at(3));
}

TEST(Trace, ThatIsDamagedIsNone) {
  for (const std::string lines : {"", "b 1 2\n", "b 1\n#end\n", "b 1 -2\n#end\n", "b 1 2 3\n#end\n",
                                  "x 1 2 3 4 5 6\n#end\n", "b 1 18446744073709551615\n#end\n"}) {
    std::string output = "1\n#trace\n" + lines;
    EXPECT_FALSE(take_trace(output)) << lines;
    EXPECT_EQ(output, "1\n#trace\n" + lines);
  }
}

}  // namespace
}  // namespace gauntlet
