#include "gen/description/description.h"

#include <cstdlib>
#include <set>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/config/yaml.h"
#include "gen/description/coverage.h"
#include "gen/read/scan.h"
#include "gen/read/scanner.h"
#include "gen/shrink/shrink.h"
#include "gen/tree/space.h"
#include "gen/tree/value.h"
#include "tests/support/workspace.h"

namespace gauntlet::gen {
namespace {

using ::testing::HasSubstr;

Node yaml(const std::string& text) { return parse_yaml(text, "test.yaml"); }

Description described(const std::string& input) { return {yaml(input), Node::map()}; }

std::vector<long long> numbers(const std::string& text) {
  std::vector<long long> found;
  for (const std::string& word : split_words(text)) found.push_back(std::atoll(word.c_str()));
  return found;
}

std::string fault_in(const Description& description, const std::string& text) {
  const std::optional<Violation> found = description.validate(text);
  return found ? fmt::format("{}:{}: {}", found->line, found->column, found->message) : "";
}

// Keeps the inputs small enough to check by the thousand.
class RandomDescription {
 public:
  explicit RandomDescription(std::uint64_t seed) : rng_(seed) {}

  std::string text() { return block(0, {}); }

 private:
  using Names = std::vector<std::string>;

  std::string any(const Names& choices) { return rng_.pick(choices); }
  std::string name() { return fmt::format("v{}", ++names_); }

  // Fills each {n} and {m} with a size that is in scope.
  std::string filled(const std::string& pattern, const Names& sizes) {
    const std::string n = any(sizes);
    return replace_all(replace_all(pattern, "{n}", n), "{m}", any(sizes));
  }

  std::string simple(const Names& sizes) {
    return filled(any({"1..{n}", "0..{n}-1", "-10^18..10^18", "0..2^64-1", "{m}..2*{n}+9", "0..1",
                       "[-1, 3..{n}+5]", "{prime: 2..200}", "{decimal: -1.5..2, places: 2}",
                       "{word: [add, del, q]}", "{char: a-f}", "-10^30..10^30", "7"}),
                  sizes);
  }

  std::string options(const Names& all) {
    std::string text;
    for (const std::string& option : all) text += rng_.one_in(3) ? ", " + option : "";
    return text;
  }

  std::string compound(const Names& sizes) {
    const std::string value = simple(sizes);
    std::string text = any({"{array: {n}, of: VALUE|distinct: true|sorted: true",
                            "{array: 0..{n}, of: VALUE|sorted: descending",
                            "{array: {n}, of: 0..i, index: i|from: 0|distinct: true",
                            "{array: 2*{n}, of: {string: 1..3, of: ab}|distinct: true|sorted: true",
                            "{array: {n}, of: {p: 0..9, q: p..9}|distinct: true",
                            "{permutation: {n}|from: 0",
                            "{string: {n}, of: a-z|distinct: true|sorted: true",
                            "{string: 0..9, of: 'a '",
                            "{string: 2*{n}, of: '()[]', balanced: true",
                            "{digits: 1..30|signed: true|zero: false",
                            "{matrix: [{n}, {m}], of: VALUE",
                            "{matrix: [{n}, {n}], of: 1..9|symmetric: true|diagonal: 0",
                            "{grid: [{n}+3, {m}+2], of: '.#'|once: SE|connected: .|border: '#'",
                            "{grid: [{n}, {m}], of: '.#', once: SE, connected: .SE",
                            "{grid: [{n}, {m}], of: RG, empty: '.', gravity: down|spaced: true",
                            "{tree: {n}|from: 0|weight: VALUE|directed: true|ordered: true",
                            "{tree: {n}, format: parents|from: 0|weight: VALUE|ordered: false",
                            "{graph: [{n}, {m}]|directed: true|acyclic: true|connected: true|"
                            "bipartite: true|loops: true|multi: true|ordered: true|weight: VALUE",
                            "{graph: [{n}, {m}], directed: true, connected: rooted|ordered: true",
                            "{graph: [{n}, {m}+2], directed: true, connected: strong|multi: true",
                            "{graph: [{n}, 3, {m}]|from: 0|weight: VALUE"});
    Names parts = split(text, '|');
    text = parts[0];
    parts.erase(parts.begin());
    return filled(replace_all(text + options(parts) + "}", "VALUE", value), sizes);
  }

  std::string statement(int depth, Names& sizes) {
    const std::string a = name();
    const std::string b = name();
    switch (rng_.below(depth < 2 ? 10 : 6)) {
      case 0:
        return fmt::format("{{line: {{{}: {}}}}}", a, simple(sizes));
      case 1:
        return filled(
            fmt::format("{{line: {{{0}: 1..{{n}}, {1}: 0..9}}}}, {{require: '{0} {2} {1}'}}", a, b,
                        any({"!=", "<", "== 9 -", "% 2 == 0 * ", "* 3 >="})),
            sizes);
      case 2:
        return filled(fmt::format("{{{0}: {{array: {{n}}, of: 1..9}}}}, {{require: '{1}'}}", a,
                                  replace_all(any({"sum(@) <= 12", "sum(@) == 9", "@ != 5",
                                                   "product(@) <= 100", "max(@) < 4"}),
                                              "@", a)),
                      sizes);
      case 6:
        return filled(fmt::format("{{repeat: {{n}}, line: {{{0}: 0..3, {1}: {0}..4}}{2}}}", a, b,
                                  options({"distinct: true", "sorted: true"})),
                      sizes);
      case 7: {
        const std::string body = block(depth + 1, sizes);
        return filled(fmt::format("{{repeat: {{n}}, do: [{{line: {{{0}: 1..9}}}}, {{do: {1}}}]}}, "
                                  "{{require: 'sum({0}) <= 20'}}",
                                  a, body),
                      sizes);
      }
      case 8: {
        const std::string body = block(depth + 1, sizes);
        return filled(
            fmt::format("{{repeat: {{n}}, one_of: {{pop: [{{require: {0} > 0}}, "
                        "{{line: {{{1}: 0}}}}, {{let: {{{0}: {0}-1}}}}], "
                        "push: [{{line: {{{1}: 0..2}}}}, {{let: {{{0}: {0}+1}}}}, {{do: {2}}}]}}}}",
                        a, b, body),
            sizes);
      }
      case 9:
        return fmt::format("{{repeat: 0..5, until: '0 0', line: {{{}: 0..1, {}: 0..1}}}}", a, b);
      default:
        return fmt::format("{{{}: {}}}", a, compound(sizes));
    }
  }

  std::string block(int depth, Names sizes) {
    const std::string n = name();
    const std::string m = name();
    sizes.insert(sizes.end(), {n, m});
    Names items = {
        fmt::format("{{line: {{{}: {}, {}: 0..8}}}}", n, any({"0..6", "1..7", "2..4"}), m)};
    for (std::uint64_t left = 1 + rng_.below(3 - depth); left > 0; --left) {
      items.push_back(statement(depth, sizes));
    }
    return "[" + join(items, ", ") + "]";
  }

  Rng rng_;
  int names_ = 0;
};

void expect_round_trip(const Description& description, const InputSpace& space,
                       const Input& input) {
  ASSERT_EQ(fault_in(description, input.text()), "") << input.text();
  const std::optional<Input> read = space.read(input.text());
  ASSERT_TRUE(read);
  ASSERT_TRUE(read->size() == input.size()) << input.text();
  const std::optional<Input> printed = space.repair(read->tree());
  ASSERT_TRUE(printed) << input.text();
  ASSERT_EQ(printed->text(), input.text());
}

void check_properties(const Description& description, std::uint64_t seed) {
  for (const Plan& plan : description.plan(Node::map())) {
    const std::string text = description.generate(plan, seed);
    ASSERT_EQ(fault_in(description, text), "") << plan.name << "\n" << text.substr(0, 2000);
  }
  const InputSpace space(description);
  Rng rng(seed);
  Input input = space.sample_uniform(6, rng);
  for (int step = 0; step < 40; ++step) {
    const Input fresh = space.sample(1 + step % 8, rng);
    ASSERT_NO_FATAL_FAILURE(expect_round_trip(description, space, fresh));
    input = step % 8 == 7 ? space.splice(input, fresh, rng, 8) : space.mutate(input, rng, 8);
    ASSERT_NO_FATAL_FAILURE(expect_round_trip(description, space, input));
  }
  ASSERT_EQ(fault_in(description, space.tile(input, 12).text()), "");
  int tried = 0;
  shrink(space, input, 1, [&](const std::vector<Input>& candidates) {
    EXPECT_EQ(fault_in(description, candidates[0].text()), "") << candidates[0].text();
    return Trial{rng.one_in(10) ? std::optional<std::size_t>(0) : std::nullopt, ++tried > 60};
  });
}

TEST(RandomDescriptions, GenerateMutateAndShrinkValidInputsThatReadBack) {
  const char* wanted = std::getenv("GAUNTLET_TEST_DESCRIPTIONS");
  const int count = wanted != nullptr ? std::atoi(wanted) : 150;
  int feasible = 0;
  for (int seed = 0; seed < count; ++seed) {
    const std::string text = RandomDescription(seed).text();
    SCOPED_TRACE(fmt::format("seed {}: {}", seed, text));
    try {
      check_properties(described(text), seed);
      ++feasible;
    } catch (const UserError& error) {
      EXPECT_THAT(error.what(), HasSubstr("no input fits"));
    }
  }
  EXPECT_GT(feasible, count * 3 / 4);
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

struct Shrunk {
  std::string text;
  int runs = 0;
};

// Shrinks a generated input on which `fails` holds.
Shrunk shrunk(const std::string& input, const std::string& with, std::size_t batch_size,
              const std::function<bool(const std::vector<long long>&)>& fails) {
  const Description description = described(input);
  const InputSpace space(description);
  const Plan plan = description.plan(yaml("{with: " + with + "}"))[0];
  std::string start;
  for (std::uint64_t seed = 1; start.empty() || !fails(numbers(start)); ++seed) {
    start = description.generate(plan, seed);
  }
  Shrunk result;
  result.text =
      shrink(space, space.read(start).value(), batch_size, [&](const std::vector<Input>& batch) {
        for (std::size_t i = 0; i < batch.size(); ++i) {
          ++result.runs;
          if (fails(numbers(batch[i].text()))) return Trial{i};
        }
        return Trial{};
      }).text();
  return result;
}

TEST(Shrinking, CutsAnOverflowToAFewElementsInFewRuns) {
  const auto overflows = [](const std::vector<long long>& values) {
    long long sum = 0;
    for (std::size_t i = 1; i < values.size(); ++i) sum += values[i];
    return sum > INT32_MAX;
  };
  const std::string input = "[{n: 1..2*10^5}, {a: {array: n, of: 1..10^9}}]";
  const Shrunk result = shrunk(input, "{n: 50000}", 1, overflows);
  const std::vector<long long> values = numbers(result.text);
  ASSERT_EQ(values.size(), 4);
  EXPECT_EQ(values[1] + values[2] + values[3], 1LL << 31);
  EXPECT_LT(result.runs, 300);
  EXPECT_EQ(shrunk(input, "{n: 50000}", 7, overflows).text, result.text);
}

TEST(Shrinking, ContractsATreeToThePathThatIsTooDeep) {
  const auto is_deep = [](const std::vector<long long>& values) {
    std::vector<int> depth(values[0] + 1);
    depth[1] = 1;
    for (int round = 1; round < 6; ++round) {
      for (std::size_t i = 1; i < values.size(); ++i) {
        const long long other = values[i % 2 == 1 ? i + 1 : i - 1];
        if (depth[values[i]] == round && depth[other] == 0) depth[other] = round + 1;
      }
    }
    return std::ranges::count(depth, 6) > 0;
  };
  EXPECT_EQ(numbers(shrunk("[{n: 1..10^5}, {e: {tree: n}}]", "{n: 2000}", 2, is_deep).text)[0], 6);
}

TEST(Shrinking, IsolatesASubTestAndRenumbersItsIndices) {
  const std::string input =
      "[{t: 1..100}, {repeat: t, do: [{line: {n: 1..50, q: 1..50}}, {a: {array: n, of: 0..99}},"
      " {repeat: q, line: {i: 1..n}}]}]";
  const auto asks_for_77 = [](const std::vector<long long>& values) {
    for (std::size_t at = 1; at < values.size(); at += 2 + values[at] + values[at + 1]) {
      for (long long query = 0; query < values[at + 1]; ++query) {
        if (values[at + 1 + values[at + 2 + values[at] + query]] == 77) return true;
      }
    }
    return false;
  };
  EXPECT_EQ(shrunk(input, "{t: max}", 1, asks_for_77).text, "1\n1 1\n77\n1\n");
}

TEST(Mutation, StaysWithinTheWithAndReachesEverySize) {
  const Description description = described("[{n: 1..1000}, {repeat: n, line: {x: 0..99}}]");
  const InputSpace space(description, yaml("{with: {n: 2..9, x: 10..20}}"));
  Rng rng(1);
  Input input = space.sample(5, rng);
  std::set<long long> seen;
  for (int step = 0; step < 2000; ++step) {
    input = space.mutate(input, rng);
    for (const long long value : numbers(input.text())) seen.insert(value);
  }
  EXPECT_EQ(seen.size(), 19);
  EXPECT_EQ(*seen.begin(), 2);
  EXPECT_EQ(*seen.rbegin(), 20);
  EXPECT_EQ(space.tile(space.read("2\n11\n12\n").value(), 5).text(), "5\n11\n12\n11\n12\n11\n");
}

}  // namespace
}  // namespace gauntlet::gen
