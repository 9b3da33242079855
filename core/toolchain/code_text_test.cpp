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
  EXPECT_EQ(opening_include("/* a */ // b\n  # include <a/b.h> // c"), "<a/b.h>");
  EXPECT_EQ(opening_include("#include \"c.h\"\n#include <a/b.h>"), "\"c.h\"");
  EXPECT_EQ(opening_include("#define PROBLEM \"http://a\"\n#pragma once\n#include<b>"), "<b>");
  for (const char* before : {"#define A", "// \\", "#pragma GCC target(\"avx2\")", "int a;",
                             "#ifndef A_H", "#define PROBLEM \"a\" \\"}) {
    EXPECT_EQ(opening_include(before + std::string("\n#include <a/b.h>")), "") << before;
  }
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
