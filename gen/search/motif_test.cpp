#include "gen/search/motif.h"

#include <gtest/gtest.h>

#include "core/config/yaml.h"

namespace gauntlet::gen {
namespace {

Description description_from(const std::string& input) {
  return {parse_yaml(input, "test"), Node::map()};
}

TEST(Motifs, GiveValidInputsOfAboutTheSizeForEveryKindOfList) {
  for (const char* input : {
           "[{line: {n: 1..999, k: 1..n}}, {line: {a: {array: n, of: -10^18..10^18}}}]",
           "[{line: {n: 2..999, m: 1..999}}, {edges: {graph: [n, m], weight: 0..9}}]",
           "[{line: {n: 1..999}}, {edges: {tree: n}}, {line: {p: {permutation: n}}}]",
           "[{line: {h: 1..99, w: 1..99}}, {g: {grid: [h, w], of: '.#'}}]",
           "[{line: {t: 1..99}}, {repeat: t, line: {s: {string: 1..999, of: a-z}}}]",
           "[{line: {q: 1..999}}, {repeat: q, index: i, one_of: {a: [{line: {t: 0, k: 0..i}}],"
           " b: [{line: {t: 1, l: 1..99, r: l..99}}]}}]",
       }) {
    const Description description = description_from(input);
    const Motifs motifs((InputSpace(description)));
    Rng rng(1);
    Motif motif;
    std::uint64_t most = 0;
    for (int i = 0; i < 24; ++i) {
      motif = i % 3 == 0 ? motifs.fresh(rng) : motifs.mutated(motif, rng);
      const std::optional<Input> drawn = motifs.at(motif, 20);
      if (!drawn) continue;
      EXPECT_FALSE(description.validate(drawn->text())) << drawn->text();
      most = std::max(most, drawn->size().values);
    }
    EXPECT_GE(most, 20U) << input;
    EXPECT_LE(most, 20U * 16) << input;
  }
}

TEST(Motifs, KeepTheirShapeAtAnySize) {
  const Description description =
      description_from("[{line: {q: 1..999}}, {repeat: q, line: {l: 0..100, r: l..100}}]");
  const Motifs motifs((InputSpace(description)));
  Rng rng(1);
  Motif motif = motifs.fresh(rng);
  motif.sizes.begin()->second = Motif::Share::kAll;
  const Formula inwards{.curve = Formula::Curve::kSweep, .halvings = 1};
  const Formula from_end{.from = Formula::From::kHigh, .curve = Formula::Curve::kLine};
  motif.lists.rbegin()->second = {{.lines = {{.formulas = {inwards, from_end}}}}};
  EXPECT_EQ(motifs.at(motif, 2).value_or(Input()).text(), "2\n0 100\n25 99\n");
  EXPECT_EQ(motifs.at(motif, 5).value_or(Input()).text(), "5\n0 100\n10 99\n20 98\n30 97\n40 96\n");
}

TEST(Motifs, DoNotExistWithoutAList) {
  EXPECT_FALSE(Motifs(InputSpace(description_from("[{line: {n: 1..10^9}}]"))).exist());
}

}  // namespace
}  // namespace gauntlet::gen
