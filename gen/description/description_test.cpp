#include "gen/description/description.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/config/yaml.h"
#include "gen/description/coverage.h"
#include "gen/edit/space.h"
#include "gen/random/rng.h"
#include "gen/read/scan.h"
#include "gen/read/scanner.h"
#include "tests/support/workspace.h"

namespace gauntlet::gen {
namespace {

using ::testing::HasSubstr;

Node yaml(const std::string& text) { return parse_yaml(text, "test.yaml"); }

Description described(const std::string& input) { return {yaml(input), Node::map()}; }

std::string fault_in(const Description& description, const std::string& text) {
  const std::optional<Violation> found = description.validate(text);
  return found ? fmt::format("{}:{}: {}", found->line, found->column, found->message) : "";
}

TEST(LanguageReference, EveryExampleGeneratesInputsThatValidateAndReachTheirBounds) {
  const std::string page = read_text(test::source_path("docs/language.md"));
  int examples = 0;
  for (std::size_t at = page.find("```yaml\n"); at != std::string::npos; ++examples) {
    const std::string example = page.substr(at + 8, page.find("```", at + 8) - at - 8);
    SCOPED_TRACE(example);
    // The same structure at a hundredth of the size.
    const Node file = yaml(replace_all(replace_all(example, "10^5", "10^3"), "10^4", "10^2"));
    const Node* constants = file.find("constants");
    const Description description(file.get("input"),
                                  constants != nullptr ? *constants : Node::map());
    Coverage coverage(description);
    for (const Plan& plan : description.plan(yaml("{auto: bounds}"))) {
      EXPECT_FALSE(description.validate(description.generate(plan, 1), &coverage)) << plan.name;
    }
    EXPECT_THAT(coverage.unreached(), ::testing::IsEmpty());
    for (const Node& group :
         file.find("tests") != nullptr ? file.get("tests").items : std::vector<Node>()) {
      const Description within = description.within(group);
      for (const Plan& plan : within.plan(group))
        EXPECT_EQ(fault_in(within, within.generate(plan, 1)), "");
    }
    at = page.find("```yaml\n", at + 8);
  }
  EXPECT_GE(examples, 12);
}

// The cases are data, so that each is one line: see the file for its form.
TEST(LanguageCases, GiveTheExpectedTextOrMessage) {
  const Node cases = load_yaml(test::source_path("testdata/language/cases.yaml"));
  for (const Node& item : cases.items) {
    SCOPED_TRACE(item.at.to_string());
    std::string outcome;
    try {
      const Node* recipe = item.find("group");
      const Description whole(item.get("input"), Node::map());
      const Description description = recipe != nullptr ? whole.within(*recipe) : whole;
      if (const Node* text = item.find("read")) {
        outcome = fault_in(description, text->text);
        if (outcome.empty()) outcome = "valid";
      } else {
        for (const Plan& plan :
             description.plan(recipe != nullptr ? *recipe : yaml("{count: 5}"))) {
          const std::string made = description.generate(plan, derive_seed(1, plan.name, 0));
          EXPECT_EQ(fault_in(description, made), "");
          if (const Node* start = item.find("starts")) {
            EXPECT_THAT(made.substr(0, 200), ::testing::StartsWith(start->text));
          }
          if (const Node* check = item.find("meets")) {
            Node strict = Node::map();
            strict.set("require", *check);
            EXPECT_EQ(fault_in(whole.within(strict), made), "");
          }
        }
      }
    } catch (const UserError& error) {
      outcome = error.what();
    }
    const Node* says = item.find("says");
    if (says == nullptr) {
      EXPECT_EQ(outcome, "");
    } else {
      EXPECT_THAT(outcome, HasSubstr(says->text));
    }
  }
}

TEST(Generation, GivesTheSameBytesEverywhere) {
  const Node golden = load_yaml(test::source_path("testdata/language/golden.yaml"));
  const Description description(golden.get("input"), Node::map());
  Hasher hasher;
  for (const Plan& plan : description.plan(Node::map())) hasher.add(description.generate(plan, 1));
  EXPECT_EQ(hasher.finish(), golden.get("sha256").text);

  const InputSpace space(description);
  Hasher varied;
  Rng rng(1);
  for (std::uint64_t i = 0; i < 200; ++i) {
    const Scope scope{1 + i % 8, 0, i % 3 == 0};
    const Input input = space.sample(scope, rng);
    varied.add(input.text());
    varied.add(space.tweak(input, rng, scope).text());
    varied.add(space.magnify(input, rng).text());
  }
  EXPECT_EQ(varied.finish(), golden.get("varied_sha256").text);
}

TEST(Expressions, AreLimitedInDepthAndSize) {
  const auto refusal = [](const std::string& bound) -> std::string {
    try {
      described(fmt::format("[{{n: '1..{}'}}]", bound));
    } catch (const UserError& error) {
      return error.what();
    }
    return "";
  };
  EXPECT_EQ(refusal(std::string(60, '(') + "1" + std::string(60, ')')), "");
  EXPECT_THAT(refusal(std::string(4000, '(')), HasSubstr("depth of 64"));
  EXPECT_THAT(refusal(std::string(4000, '-')), HasSubstr("depth of 64"));
  EXPECT_THAT(refusal(join(std::vector<std::string>(1000, "1"), "+")), HasSubstr("512 terms"));
}

TEST(Scan, VectorAndPortablePathsAgreeWithStrtoll) {
  Rng rng(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (std::uint64_t left = rng.below(60); left > 0; --left) {
      const auto value = static_cast<std::int64_t>(rng.next()) >> rng.below(64);
      text += fmt::format(" {}", round % 2 == 0 ? value : value % 1'000'000'000);
    }
    text += "\n";
    if (rng.one_in(2)) text[rng.below(text.size())] = " 0-\n+x:/\xb5"[rng.below(9)];
    Scanner scanner{std::string_view(text)};
    const std::int64_t low = round % 3 == 0 ? -990'000'000 : INT64_MIN;
    std::vector<std::int64_t> fast(1 + rng.below(64));
    std::vector<std::int64_t> plain(fast.size());
    const Scanned a = scan_integers(scanner.ahead(text.size()), low, INT64_MAX, fast);
    const Scanned b = scan_integers_portably(scanner.ahead(text.size()), low, INT64_MAX, plain);
    ASSERT_EQ(a.bytes, b.bytes) << text;
    ASSERT_EQ(fast, plain) << text;
    std::string again;
    for (std::size_t i = 0; i < a.values; ++i) again += fmt::format(" {}", fast[i]);
    ASSERT_EQ(again, text.substr(0, a.bytes));
  }
}

}  // namespace
}  // namespace gauntlet::gen
