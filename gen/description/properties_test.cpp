// GAUNTLET_TEST_DESCRIPTIONS sets how many descriptions are tried.
#include <cstdlib>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/config/yaml.h"
#include "gen/shrink/shrink.h"
#include "tests/support/workspace.h"

namespace gauntlet::gen {
namespace {

std::string fault(const Description& description, const std::string& text) {
  return description.validate(text).value_or(Violation{}).message;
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
  ASSERT_EQ(fault(description, input.text()), "") << input.text();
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
    ASSERT_EQ(fault(description, text), "") << plan.name << "\n" << text.substr(0, 2000);
  }
  const InputSpace space(description);
  Rng rng(seed);
  Input input = space.sample_uniform({6}, rng);
  for (int step = 0; step < 40; ++step) {
    const Input fresh = space.sample({static_cast<std::uint64_t>(1 + step % 8)}, rng);
    ASSERT_NO_FATAL_FAILURE(expect_round_trip(description, space, fresh));
    input = step % 8 == 7 ? space.splice(input, fresh, rng, {8}) : space.mutate(input, rng, {8});
    if (step % 8 == 3) input = space.tweak(input, rng, {.scale = 8, .light = true});
    if (step % 8 == 5) input = space.approach(space.magnify(input, rng), input, rng);
    ASSERT_NO_FATAL_FAILURE(expect_round_trip(description, space, input));
  }
  ASSERT_EQ(fault(description, space.tile(input, {12}).text()), "");
  int tried = 0;
  shrink(space, input, 1, [&](const std::vector<Input>& candidates) {
    EXPECT_EQ(fault(description, candidates[0].text()), "") << candidates[0].text();
    return Trial{rng.one_in(10) ? std::optional<std::size_t>(0) : std::nullopt, ++tried > 60};
  });
}

TEST(RowsOfBranches, AreIndexedAlikeInGeneratingMutatingAndShrinking) {
  const Description description(parse_yaml(R"(
    - line: {n: 2..12}
    - repeat: n
      one_of: {a: [line: {t: 0}], b: [line: {t: 1, x: 10..19}], c: [line: {t: 2, x: 20..29}]}
    - line: {j: 1..n, y: "x[j]"})",
                                           "test.yaml"),
                                Node::map());
  const InputSpace space(description);
  Rng rng(1);
  Input input = space.sample({6}, rng);
  for (int step = 0; step < 100; ++step) {
    input = space.mutate(input, rng, {8});
    const std::vector<std::string> lines = split_lines(input.text());
    const std::vector<std::string> last = split_words(lines.back());
    ASSERT_EQ(split_words(lines.at(std::stoul(last[0]))).back(), last[1]) << input.text();
  }
  for (int seed = 0; seed < 5; ++seed) check_properties(description, seed);
}

// Templates, patterns, pools, quantifiers and geometry, a description to a line.
TEST(Features, GenerateMutateAndShrinkValidInputsThatReadBack) {
  const char* wanted = std::getenv("GAUNTLET_TEST_DESCRIPTIONS");
  for (const std::string& text :
       split_lines(read_text(test::source_path("testdata/language/features.txt")))) {
    SCOPED_TRACE(text);
    for (int seed = 0; seed < (wanted != nullptr ? std::atoi(wanted) / 100 + 1 : 1); ++seed) {
      EXPECT_NO_THROW(
          check_properties(Description(parse_yaml(text, "test.yaml"), Node::map()), seed));
    }
  }
}

TEST(RandomDescriptions, GenerateMutateAndShrinkValidInputsThatReadBack) {
  const char* wanted = std::getenv("GAUNTLET_TEST_DESCRIPTIONS");
  const int count = wanted != nullptr ? std::atoi(wanted) : 150;
  int feasible = 0;
  for (int seed = 0; seed < count; ++seed) {
    const std::string text = RandomDescription(seed).text();
    SCOPED_TRACE(fmt::format("seed {}: {}", seed, text));
    try {
      check_properties(Description(parse_yaml(text, "test.yaml"), Node::map()), seed);
      ++feasible;
    } catch (const UserError& error) {
      EXPECT_THAT(error.what(), ::testing::HasSubstr("no input fits"));
    }
  }
  EXPECT_GT(feasible, count * 3 / 4);
}

}  // namespace
}  // namespace gauntlet::gen
