#include "core/compare/comparer.h"

#include <cmath>
#include <cstdlib>
#include <random>

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/compare/builtin.h"
#include "core/compare/real.h"
#include "core/compare/window.h"
#include "core/problem/checker_spec.h"
#include "tests/support/workspace.h"

namespace gauntlet {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using enum Verdict;

constexpr std::size_t kWindow = compare::Window::kCapacity;

Outcome check(const std::string& checker, std::string_view answer, std::string_view output) {
  const Node name = Node::scalar(checker);
  MemoryFile answer_file;
  MemoryFile output_file;
  answer_file.assign(answer);
  output_file.assign(output);
  return Comparer(*read_checker(&name, nullptr, ".").comparison)
      .compare(answer_file.path(), output_file.path());
}

struct Row {
  const char* answer;
  const char* output;
  Verdict verdict;
};

void expect_rows(const std::string& checker, const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    EXPECT_EQ(to_string(check(checker, row.answer, row.output).verdict), to_string(row.verdict))
        << checker << ": '" << printable_line(row.answer) << "' against '"
        << printable_line(row.output) << "'";
  }
}

TEST(Comparer, TokensTakesAnyWhiteSpace) {
  expect_rows("tokens", {{"1 2\n", "\n1\r\n\t2", kAC},
                         {"", " \n", kAC},
                         {"1 2\n", "12\n", kWA},
                         {"yes\n", "YES\n", kWA},
                         {"1\n", "1.0\n", kWA},
                         {"1\n", "", kWA},
                         {"", "1", kWA}});
}

TEST(Comparer, LinesForgivesOnlyTheEndsOfLines) {
  expect_rows("lines", {{"1 2\n3\n", "1 2 \r\n3\n\n\n", kAC},
                        {"1 2\n3\n", "1\n2 3\n", kWA},
                        {"1 2\n", "1  2\n", kWA},
                        {" *\n**\n", "*\n**\n", kWA},
                        {"1\n\n2\n", "1\n2\n", kWA},
                        {"1\n\n2\n", "1\n  \n2", kAC}});
}

TEST(Comparer, ExactShowsACarriageReturn) {
  EXPECT_EQ(check("exact", "1\n", "1\r\n").message,
            R"(line 1: the white space differs: expected "\n", got "\r\n")");
  expect_rows("exact",
              {{"1\n", "1", kWA}, {"1\n", "1\n\n", kWA}, {"1", "1", kAC}, {"", "\n", kWA}});
}

TEST(Comparer, AnswersAsWindowsSavesThemJudgeAsCleanOnes) {
  for (const char* checker : {"tokens", "lines", "exact", "float", "kattis", "fcmp", "ncmp"}) {
    expect_rows(checker, {{"\xef\xbb\xbf"
                           "1 2\r\n3",
                           "1 2\n3\n", kAC},
                          {"\xef\xbb\xbf"
                           "1 2\r\n3\r\n",
                           "1 2\n4\n", kWA}});
  }
}

std::vector<std::string> every_checker() {
  std::vector<std::string> checkers = comparison_names();
  checkers.insert(checkers.end(), {"kattis", "kattis space_change_sensitive", "{ignore: '^a.*'}",
                                   "{name: exact, ignore: x}", "{name: ncmp, ignore_case: true}"});
  return checkers;
}

std::string some_pieces(std::mt19937& random, const std::vector<std::string>& pieces) {
  std::string text;
  for (std::size_t left = random() % 8; left > 0; --left) text += pieces[random() % pieces.size()];
  return text;
}

TEST(Comparer, TheAnswerItselfPassesEveryChecker) {
  std::mt19937 random(5);
  for (int round = 0; round < 60; ++round) {
    const std::string byte(1, static_cast<char>(random()));
    std::string answer = some_pieces(random, {"\r", "\n", "\r\n", " ", "1", "nan", "a", byte,
                                              std::string(1, '\0'), std::string(kByteOrderMark)});
    if (round % 10 == 0) answer.insert(answer.size() / 2, kWindow - 2, '7');
    for (const std::string& checker : every_checker()) {
      ASSERT_EQ(check(checker, answer, answer).verdict, kAC) << checker << printable_line(answer);
    }
  }
}

TEST(Comparer, HowAnAnswerWasSavedChangesNoVerdict) {
  std::mt19937 random(6);
  const std::vector<std::string> pieces = {"\n", "\n", " ", "1", "2", "yes", "a"};
  for (int round = 0; round < 40; ++round) {
    std::string clean = some_pieces(random, pieces);
    if (round % 10 == 0) clean.insert(0, std::string(kWindow - 1, '7') + "\n");
    const std::string output = round % 2 == 0 ? clean : clean + some_pieces(random, pieces);
    const std::string saved = std::string(random() % 2 == 0 ? kByteOrderMark : "") +
                              replace_all(clean, "\n", random() % 2 == 0 ? "\r" : "\r\n");
    for (const std::string& checker : every_checker()) {
      ASSERT_EQ(check(checker, saved, output).verdict, check(checker, clean, output).verdict)
          << checker << ": " << printable_line(saved) << " against " << printable_line(output);
    }
  }
}

TEST(Comparer, TheLineEndsOfExactDataCount) {
  MemoryFile answer;
  MemoryFile output;
  answer.assign("a\r\n");
  output.assign("a\n");
  const Comparer comparer(kattis_comparison({"space_change_sensitive"}, Repeats::kRefused));
  EXPECT_EQ(comparer.compare(answer.path(), output.path(), true).verdict, kWA);
}

TEST(Comparer, ThePromptPatternOfTheManualSwallowsNoAnswer) {
  const std::string page = read_text(test::source_path("docs/checkers.md"));
  const std::size_t at = page.find("ignore: [");
  expect_rows("{ignore_case: true, " + page.substr(at, page.find('\n', at) - at) + "}",
              {{"Enter n: Min: 3 Max: 9", "Enter n: Min: 777 Max: 9", kWA},
               {"Enter n? 3 Max: 9", "Enter n? 777 Max: 9", kWA},
               {"Center 3: 4", "Center 5: 4", kWA},
               {"Debugger 1", "Debugger 2", kWA},
               {"Sum: 5", "Enter n: Sum: 5", kAC},
               {"12:30", "Enter number 1: Enter b:12:30\nDEBUG x=1\n", kAC}});
}

TEST(Comparer, ALazyPatternTakesNoMoreThanItMust) {
  expect_rows("{ignore: ['Enter .*?: ', 'Age (years)?']}",
              {{"Enter n: Min: 3 Max: 9", "Enter n: Min: 777 Max: 9", kWA},
               {"Sum: 5", "Age (years)?Enter n: Sum: 5", kAC}});
}

TEST(Comparer, FloatsAreDecimalAndFinite) {
  for (const char* checker : {"float", "kattis float_tolerance 1e-6"}) {
    expect_rows(checker, {{"0", "0e1", kAC},
                          {"0", "-0.0", kAC},
                          {"0", "+.0", kAC},
                          {"0", "0.", kAC},
                          {"0", "1e-999", kAC},
                          {"0", "0x0", kWA},
                          {"0", "nan", kWA},
                          {"0", ".", kWA},
                          {"0", "-", kWA},
                          {"0", "+-0", kWA},
                          {"0", "0e", kWA},
                          {"1", "1e999", kWA},
                          {"inf", "inf\n", kAC},
                          {"inf", "1e999", kWA},
                          {"inf", "5", kWA},
                          {"nan", "nan\n", kAC},
                          {"nan", "0", kWA},
                          {"5", "inf", kWA},
                          {"0.5", "0.500001", kAC},
                          {"0.5", "0.5000011", kWA},
                          {"1000000000 0.5", "1000000001 0.5", kAC}});
  }
}

TEST(Comparer, AnOptionMakesIntegersExact) {
  expect_rows("{name: float, exact_integers: true}", {{"1000000000 0.5", "1000000001 0.5", kWA},
                                                      {"9007199254740993", "9007199254740992", kWA},
                                                      {"5 0.5", "5.000 0.5000001", kAC},
                                                      {"5.0", "5.000001", kAC}});
}

TEST(Comparer, TolerancesApplySeparately) {
  expect_rows("{absolute: 0.1}", {{"1000", "1000.1", kAC}, {"1000", "1001", kWA}});
  expect_rows("{relative: 0.1}", {{"1000", "1100", kAC}, {"0", "0.01", kWA}});
  expect_rows("float:0", {{"0", "0e-4000", kAC}, {"0", "1e-4000", kWA}});
  expect_rows("float:1e-2", {{"1", "1.01", kAC}, {"1", "1.02", kWA}});
}

TEST(Comparer, KattisFlags) {
  expect_rows("kattis", {{"Yes", "yES", kAC},
                         {"1",
                          "\xef\xbb\xbf"
                          "1",
                          kWA},
                         {"1", "1.0", kWA}});
  expect_rows("kattis case_sensitive", {{"Yes", "yes", kWA}});
  expect_rows(
      "kattis space_change_sensitive",
      {{"a b\n", "A b\n", kAC}, {"a b\n", "a  b\n", kWA}, {"a\n", "a", kWA}, {"a", " a", kWA}});
  for (const char* flags : {"float_tolerance", "float_tolerance x", "case",
                            "float_tolerance 1 float_absolute_tolerance 1"}) {
    EXPECT_THROW(check(std::string("kattis ") + flags, "", ""), UserError) << flags;
  }
}

TEST(Comparer, TestlibCheckers) {
  expect_rows("wcmp", {{"a b",
                        "\xef\xbb\xbf"
                        "a\nb",
                        kAC},
                       {"a b", "a\vb", kWA}});
  expect_rows("lcmp", {{"1 2\n3\n", " 1  2\n3", kAC}, {"1 2\n3\n", "1\n2\n3\n", kWA}});
  expect_rows("fcmp",
              {{"a b\n", "a b\r\n \n", kAC}, {"a b\n", "a b \n", kWA}, {"a\n\n", "a", kAC}});
  expect_rows("ncmp", {{"1 -2", "1\n-2", kAC},
                       {"1", "+1", kWA},
                       {"0", "-0", kWA},
                       {"1", "01", kWA},
                       {"x", "x ", kJE},
                       {"9223372036854775808", "1", kJE}});
  expect_rows(
      "uncmp",
      {{"1 2 2", "2 1 2", kAC}, {"1 2 2", "1 1 2", kWA}, {"1 2", "2", kWA}, {"1", "1 1 1", kWA}});
  expect_rows(
      "rcmp4",
      {{"1000", "1000.09", kAC}, {"1", "1.0002", kWA}, {"1", "one", kWA}, {"nan", "0", kJE}});
  expect_rows("fcmp", {{"", " \n", kAC}});
  expect_rows("hcmp", {{"-12", "-12", kAC}, {"12", "012", kWA}, {"1 2", "1", kJE}});
  expect_rows("rcmp9", {{"1", "1.000000001", kAC}, {"1", "1.00000001", kWA}});
  expect_rows("yesno",
              {{"YES", "yes", kAC}, {"YES", "no", kWA}, {"YES", "yes yes", kWA}, {"", "no", kJE}});
  expect_rows("nyesno", {{"YES NO", "yes no", kAC}, {"YES NO", "yes", kWA}, {"Y", "y", kJE}});
}

TEST(Comparer, IgnoresCaseAndPatterns) {
  expect_rows("{ignore_case: true}", {{"Yes", "YES", kAC}, {"Yes", "No", kWA}});
  expect_rows(R"({ignore: ['Enter \w+: ', 'Age (years)?', '^debug.*']})",
              {{"5\n", "Enter n: 5\n", kAC},
               {"5\n", "Age (years)?5\n", kAC},
               {"5\n", "debug 7\r\n5\n", kAC},
               {"Enter a: 5\n", "5\n", kAC},
               {"5\n", "Enter n: 6\n", kWA}});
  expect_rows("{name: lines, ignore: '^#.*'}", {{"1\n2\n", "1\n# two\n2\n", kAC}});
  EXPECT_THROW(check("{ignore: '('}", "", ""), UserError);
}

TEST(Comparer, SaysWhere) {
  const Outcome wrong = check("tokens", "1\n2\n4000000000\n7\n", "1\n2\n-294967296\n7\n");
  EXPECT_EQ(wrong.message, "line 3: expected 4000000000, got -294967296");
  EXPECT_EQ(wrong.detail, "--- expected\n+++ got\n  2\n- 4000000000\n+ -294967296\n");
  EXPECT_EQ(check("tokens", " *\n***\n", "  * \r\n**\n").detail,
            "--- expected\n+++ got\n    *\n- ***\n+ **\n");
  EXPECT_EQ(check("tokens", "1\n2\n", "1\n").message,
            "line 2: expected 2, got the end of the output");
  EXPECT_EQ(check("tokens", "1\n", "").message, "line 1: expected 1, got no output");
  EXPECT_THAT(check("tokens", "Yes", "YES").message, EndsWith("only the letter case differs"));
  EXPECT_THAT(check("tokens", "1", "\x1b[2J").message, EndsWith("got \\x1b[2J"));
}

TEST(Comparer, SaysWhenTheOnlyFaultIsExtraOutput) {
  for (const char* output : {"Enter n: 5\n6\n", "5\ndebug\n6\n", "5 6 7", "Sum:5\n6"}) {
    EXPECT_THAT(check("tokens", "5\n6\n", output).message, HasSubstr("only fault is extra output"));
  }
  for (const char* output : {"Enter n: 5\n7\n", "15 6", "-5 6"}) {
    EXPECT_THAT(check("tokens", "5\n6\n", output).message, Not(HasSubstr("extra")));
  }
}

TEST(Comparer, WrongOutputsWithTheSameTokensShareADigest) {
  EXPECT_EQ(check("tokens", "0", "1 2").output_digest,
            check("tokens", "0", "1\n2\n").output_digest);
  EXPECT_NE(check("tokens", "0", "1 2").output_digest, check("tokens", "0", "12").output_digest);
}

TEST(Comparer, TokensAndGapsMayOutgrowTheBuffer) {
  for (const std::size_t size : {kWindow - 1, kWindow, kWindow + 1, 2 * kWindow, 3 * kWindow + 5}) {
    const std::string token(size, '7');
    const std::string gap(size, ' ');
    for (const char* checker : {"tokens", "float", "hcmp"}) {
      EXPECT_EQ(check(checker, token, " " + token + "\n").verdict, kAC) << checker << size;
      EXPECT_EQ(check(checker, token + "7", token + " 7").verdict, kWA) << checker << size;
      EXPECT_EQ(check(checker, token, token + "7").verdict, kWA) << checker << size;
    }
    EXPECT_EQ(check("lines", "1\n2", "1" + gap + "\n2").verdict, kAC);
    EXPECT_EQ(check("lines", "1\n" + gap + "2", "1\n" + gap + " 2").verdict, kWA);
    EXPECT_THAT(check("tokens", token + "1", token + "2").message, EndsWith("2"));
  }
}

std::vector<std::string> trimmed_lines(const std::string& text) {
  std::vector<std::string> lines = split(text, '\n');
  for (std::string& line : lines) line.erase(line.find_last_not_of(" \t\r") + 1);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

TEST(Comparer, AgreesWithPlainSplittingAcrossBufferEnds) {
  std::mt19937 random(1);
  const auto some_text = [&](std::size_t size) {
    std::string text;
    while (text.size() < size) text += "aab  \n\t\r"[random() % 8];
    return text;
  };
  const std::string filler = some_text(kWindow);
  int accepted = 0;
  for (int round = 0; round < 1500; ++round) {
    const std::string start = round % 20 == 0 ? filler.substr(random() % 40) : "";
    const std::string answer = start + some_text(random() % 150);
    std::string output = answer;
    output.replace(start.size() + random() % (answer.size() - start.size() + 1), random() % 2,
                   some_text(random() % 3));
    const bool same_tokens = split_words(answer) == split_words(output);
    accepted += same_tokens ? 1 : 0;
    ASSERT_EQ(check("tokens", answer, output).verdict == kAC, same_tokens) << round;
    ASSERT_EQ(check("lines", answer, output).verdict == kAC,
              trimmed_lines(answer) == trimmed_lines(output))
        << round;
  }
  EXPECT_GT(accepted, 300);
  EXPECT_LT(accepted, 1200);
}

TEST(Comparer, ReadsNumbersAsTheCLibraryDoes) {
  std::mt19937 random(3);
  for (int round = 0; round < 50'000; ++round) {
    std::string token(1 + random() % 20, '0');
    for (char& c : token) c = random() % 8 == 0 ? "..-+e"[random() % 5] : '0' + random() % 10;
    char* end = nullptr;
    const double value = std::strtod(token.c_str(), &end);
    const std::optional<double> parsed = compare::parse_real(token);
    ASSERT_EQ(parsed.has_value(), *end == '\0' && std::isfinite(value)) << token;
    if (parsed && value != 0) {
      ASSERT_EQ(*parsed, value) << token;
    }
  }
}

TEST(Comparer, VectorAndPortableNumbersAgree) {
  std::mt19937 random(4);
  for (int round = 0; round < 100'000; ++round) {
    std::string token(8 + random() % 9, '0');
    for (char& c : token) c = static_cast<char>('0' + random() % 10);
    if (round % 4 != 0) token[random() % token.size()] = '.';
    if (random() % 2 == 0) token[0] = '-';
    if (random() % 2 == 0) token[random() % token.size()] = static_cast<char>(random());
    const double best = compare::real_or_nan(token);
    const double portable = compare::real_or_nan_portably(token);
    ASSERT_TRUE(best == portable || (std::isnan(best) && std::isnan(portable))) << token;
  }
}

TEST(Comparer, VectorAndPortableScannersAgree) {
  std::mt19937 random(2);
  constexpr std::size_t kBlocks = 500;
  std::string text(kBlocks * compare::kBlockSize + 1, ' ');
  for (char& c : text) c = static_cast<char>(random() % (random() % 2 == 0 ? 256 : 33));
  for (const bool only_blanks : {false, true}) {
    std::vector<std::uint64_t> portable(kBlocks);
    std::vector<std::uint64_t> best(kBlocks);
    compare::scan_spaces_portably(text.data() + 1, kBlocks, only_blanks, portable.data());
    compare::best_space_scanner()(text.data() + 1, kBlocks, only_blanks, best.data());
    EXPECT_EQ(best, portable);
  }
}

}  // namespace
}  // namespace gauntlet
