#include <algorithm>

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/base/units.h"

namespace gauntlet {
namespace {

TEST(Units, ReadAmountsAsPeopleWriteThem) {
  EXPECT_EQ(parse_duration("1.5s"), Duration(1'500'000));
  EXPECT_EQ(parse_duration("250 ms"), Duration(250'000));
  EXPECT_EQ(parse_bytes("256MB"), mebibytes(256));
  EXPECT_EQ(parse_bytes("1 GiB"), mebibytes(1024));
  for (const char* bad : {"", "2", "s", "-1s", "0s", "1,5s", "nans", "1e99s"}) {
    EXPECT_FALSE(parse_duration(bad)) << bad;
  }
}

TEST(Units, CountsAreExactAndDecimal) {
  EXPECT_EQ(parse_count("010"), 10U);
  EXPECT_EQ(parse_count("2*10^5"), 200'000U);
  EXPECT_EQ(parse_count("1e18"), 1'000'000'000'000'000'000U);
  EXPECT_EQ(parse_count("9007199254740993"), 9'007'199'254'740'993U);
  for (const char* bad : {"", "-1", "1.5", "10^20", "two"}) EXPECT_FALSE(parse_count(bad)) << bad;
}

TEST(Text, SortsNumbersByValue) {
  std::vector<std::string> names = {"10", "a10", "2", "a", "02", "a9", "1b"};
  std::sort(names.begin(), names.end(), natural_less);
  EXPECT_EQ(names, (std::vector<std::string>{"1b", "02", "2", "10", "a", "a9", "a10"}));
}

TEST(Text, SuggestsOnlyNearSpellings) {
  EXPECT_EQ(suggestion("mx", {"min", "max"}), "; did you mean 'max'?");
  EXPECT_EQ(suggestion("cuont", {"count", "with"}), "; did you mean 'count'?");
  EXPECT_EQ(suggestion("zebra", {"count", "with"}), "; expected one of count, with");
}

TEST(Text, PrintableCannotDriveATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\r\xff\xc2\x9b 학생\n"), "a\\x1b[2J\\r\\xff\\x9b 학생\n");
  EXPECT_EQ(printable_line("학생\nabc", 4), "학생\\na...");
}

TEST(Terminal, TablesAlignWideLetters) {
  EXPECT_EQ(format_table({{{"학생"}, {"AC"}}, {{"a"}, {"WA"}}}, false), "학생  AC\na     WA\n");
}

TEST(Hash, IsSha256AndKeepsFieldsApart) {
  EXPECT_EQ(hash_bytes("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_NE(hash_fields({"ab", "c"}), hash_fields({"a", "bc"}));
}

TEST(Files, TextLosesItsMarkAndCarriageReturns) {
  const TempDir folder;
  write_file(folder.path() / "a", "\xef\xbb\xbfx\r\ny");
  EXPECT_EQ(read_text(folder.path() / "a"), "x\ny");
  write_file(folder.path() / "a", "x\ry");
  EXPECT_EQ(read_text(folder.path() / "a"), "x\ny");
  write_file(folder.path() / "a", "\xff\xfex");
  EXPECT_THROW(read_text(folder.path() / "a"), UserError);
}

}  // namespace
}  // namespace gauntlet
