#include "core/toolchain/code_text.h"

#include <gmock/gmock.h>

#include "core/toolchain/placeholders.h"

namespace gauntlet::toolchain {
namespace {

using testing::ElementsAre;

TEST(CodeText, FindsMainOnlyWhereItIsDefined) {
  EXPECT_TRUE(defines_main("char c = '{'; int n = 1'000;\nsigned main ( ) {}"));
  EXPECT_TRUE(defines_main("fn f<'a>(s: &'a str) {} fn main() -> Result<(), E> {}"));
  EXPECT_FALSE(defines_main("// int main() {}\n/* int main() {} */ auto s = \"\\\" main() {\";"));
  EXPECT_FALSE(defines_main("int main(); struct A { void main() {} };"));
}

TEST(CodeText, FindsThePublicTypeAtTheTop) {
  EXPECT_EQ(public_type("class A { public class B {} } @Note(\"class\") public final class C {}"),
            "C");
  EXPECT_EQ(public_type("class A { public class B {} }"), std::nullopt);
}

TEST(CodeText, AnIncludeIsFirstOnlyAfterCommentsAndSpace) {
  EXPECT_TRUE(starts_with_include("/* a */ // b\n  # include <a/b.h> // c", "a/b.h"));
  EXPECT_FALSE(starts_with_include("#define A\n#include <a/b.h>", "a/b.h"));
  EXPECT_FALSE(starts_with_include("#include <c.h>\n#include <a/b.h>", "a/b.h"));
  EXPECT_FALSE(starts_with_include("// \\\n#include <a/b.h>", "a/b.h"));
}

TEST(CodeText, ReadsShebangsPastEnv) {
  EXPECT_THAT(shebang_command("#! /usr/bin/env -S awk -f\r\nx"), ElementsAre("awk", "-f"));
  EXPECT_THAT(shebang_command("#![allow(unused)]"), ElementsAre());
}

TEST(Placeholders, RepeatOrDropTheirWordAndAreNotSearchedAgain) {
  EXPECT_THAT(expand({"-I{a}", "-L{none}", "{b}/{later}", "{ }"},
                     {{"a", {"1", "2"}}, {"none", {}}, {"b", {"{a}"}}}),
              ElementsAre("-I1", "-I2", "{a}/{later}", "{ }"));
}

}  // namespace
}  // namespace gauntlet::toolchain
