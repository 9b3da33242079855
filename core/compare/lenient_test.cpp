#include "core/compare/lenient.h"

#include <random>

#include <gtest/gtest.h>

#include "core/base/text.h"
#include "core/verdict/verdict.h"

namespace gauntlet::compare {
namespace {

std::string differences(std::string_view answer, std::string_view output,
                        const Comparison& comparison = {}) {
  const std::optional<unsigned> found = lenient_match(comparison, answer, output);
  return found ? join(near_miss_names(*found), ", ") : "wrong";
}

TEST(Lenient, NamesWhatItOverlooks) {
  for (const auto& [answer, output, expected] : std::vector<std::array<std::string, 3>>{
           {"7\n", "Enter a: Enter b: 7\n", "prompts"},
           {"7\n", "Enter 2 numbers (1-9, e.g.: 3):\nSum = 7\nPress Enter to exit", "prompts"},
           {"7\n", "Please enter a number\n> 7\n", "prompts"},
           {"Sum: 7\n", "Zahl eingeben: Sum: 7\n", "prompts"},
           {"Type: A\n", "Enter x: Type: A\n", "prompts"},
           {"Élève YES\n", "E\u0301LÈVE yes\n", "letter case"},
           {"Hello, World!\n", "Hello World.\n", "punctuation"},
           {"Sum 7\n", "Sum:7\n", "punctuation"},
           {"1 2 3\n", "[1, 2, 3]\n", "punctuation"},
           {"[100, 200]\n", "[100,200]\n", "punctuation"},
           {"100,200\n", "100, 200\n", "punctuation"},
           {"7\n", "请输入：7\n", "prompts"},
           {"don't\n", "dont\n", "punctuation"},
           {"3.5 1000 0 0.5 12\n", "3.50 1,000 -0.0 .5 +1.2e1\n", "number format"},
           {"Total: 5\n", "n? total 5.0\n", "prompts, letter case, punctuation, number format"}}) {
    EXPECT_EQ(differences(answer, output), expected) << output;
  }
  EXPECT_NE(differences("Mean: 3.14", "mean 3.14159", {.absolute_tolerance = 0.01}), "wrong");
}

TEST(Lenient, RejectsWhatCouldChangeTheMeaning) {
  for (const auto& [answer, output] :
       std::vector<std::pair<std::string, std::string>>{{"5", "-5"},
                                                        {"5", "- 5"},
                                                        {"5", "\u22125"},
                                                        {"5", "\u20135"},
                                                        {"5", ".5"},
                                                        {"5", "5%"},
                                                        {"3.5", "3 5"},
                                                        {"3.5", "35"},
                                                        {"3,5", "3,05"},
                                                        {"1,000", "1 0"},
                                                        {"3.14", "3.14159"},
                                                        {"1.2.3", "1.20.3"},
                                                        {"00af", "0af"},
                                                        {"00000101", "101"},
                                                        {"(1, 2]", "[1, 2)"},
                                                        {"(1, 2]", "(1, 2)"},
                                                        {"12", "1 2"},
                                                        {"9007199254740993", "9007199254740992"},
                                                        {"5", "4: 5"},
                                                        {"5", "Enter n 4\n5"},
                                                        {"5", "5 6"},
                                                        {"5", ""},
                                                        {"prime", "not prime"},
                                                        {"Prime: 7", "Not prime: 7"},
                                                        {"7", "not: 7"},
                                                        {"Max: 5", "Min: 5"},
                                                        {"Odd: 4", "Odd: Even: 4"},
                                                        {"yes", "yes?\nno?"},
                                                        {"no", "yes?\nno?"},
                                                        {"a < b", "a > b"},
                                                        {"b", "a > b"},
                                                        {"a = b", "a != b"},
                                                        {"a < b", "a <= b"},
                                                        {"(1+2)*3", "1+(2*3)"},
                                                        {"(())", "()()"},
                                                        {"X..", ".X."},
                                                        {"**\n*", "*"},
                                                        {"caf\xe9", "caf\xe8"}}) {
    EXPECT_EQ(differences(answer, output), "wrong") << answer << " | " << output;
  }
}

TEST(Lenient, BlamesNoPrompt) {
  Difference first;
  EXPECT_FALSE(lenient_match({}, "Sum: 7", "Enter n: Sum: 8", &first));
  EXPECT_EQ(first.answer, 5U);
  EXPECT_EQ(first.output, 14U);
}

TEST(Lenient, GivesUpOnEndlessPrompts) {
  std::string output;
  for (int i = 0; i < 1'000'000; ++i) output += "n: ";
  EXPECT_EQ(differences("5", output.substr(0, 3000) + "5"), "prompts");
  EXPECT_EQ(differences("5", output + "5"), "wrong");
}

// Items are known before they are written out, so the truth owes nothing to the checker.
TEST(Lenient, AcceptsEverySpellingAndNoOtherNumberOrWord) {
  std::mt19937 random(7);
  const auto pick = [&](const std::vector<std::string>& choices) {
    return choices[random() % choices.size()];
  };
  const std::vector<std::vector<std::string>> spellings = {{"5", "5.0", "+5", "05", "0.5e1"},
                                                           {"-5", "-5.00"},
                                                           {"0.5", ".5", "0.50"},
                                                           {"50", "5e1", "50.0"},
                                                           {"0", "-0", "0.0"},
                                                           {"1500", "1,500", "1500.0"},
                                                           {"1.5", "1.50"},
                                                           {"yes", "YES"},
                                                           {"no", "No"},
                                                           {"not", "NOT"},
                                                           {"odd", "Odd"},
                                                           {"even", "EVEN"},
                                                           {"é", "É", "e\u0301"},
                                                           {"e", "E"}};
  const auto write = [&](const std::vector<std::size_t>& items, bool with_prompts) {
    std::string text;
    for (const std::size_t item : items) {
      if (with_prompts && (text.empty() || text.ends_with('\n'))) {
        text += pick({"", "Enter n: ", "Enter 5 numbers:\n", "Result: ", "How many? Sum = "});
      }
      text += pick(spellings[item]) + pick({" ", "\n", ", ", ".\n", "!\n", "; "});
    }
    return text;
  };
  for (int round = 0; round < 3000; ++round) {
    std::vector<std::size_t> items(1 + random() % 5);
    for (std::size_t& item : items) item = random() % spellings.size();
    std::vector<std::size_t> other = items;
    const auto place = other.begin() + static_cast<long>(random() % other.size());
    if (round % 3 == 0)
      *place = (*place + 1 + random() % (spellings.size() - 1)) % spellings.size();
    if (round % 3 == 1) other.erase(place);
    if (round % 3 == 2) other.insert(place, random() % spellings.size());
    const std::string answer = write(items, false);
    const std::string right = write(items, true);
    const std::string wrong = write(other, true);
    ASSERT_NE(differences(answer, right), "wrong") << answer << "|" << right;
    ASSERT_EQ(differences(answer, wrong), "wrong") << answer << "|" << wrong;
  }
}

}  // namespace
}  // namespace gauntlet::compare
