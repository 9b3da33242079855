#pragma once

// An input of no particular size. Each list in it (an array, the rows of a repeat, the edges of a
// graph) is a few stretches; a stretch repeats a few rows; and each value of such a row is a
// formula of how far the stretch has come. So what a search learns about a motif at a few hundred
// rows holds at the bounds too: a chain whose every link also feeds one hub, ranges that nest, two
// versions that are asked for in turn.

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "gen/edit/space.h"
#include "gen/grammar/grammar.h"

namespace gauntlet::gen {

// Of a value, on round j of its stretch.
struct Formula {
  enum class From { kLow, kHigh, kMiddle };  // of its range; it moves away from that end
  enum class Curve {
    kFlat,
    kWalk,     // the stretch's stride for each round, so that the rows of a round can meet
    kEarlier,  // anywhere that the walk has been
    kLine,     // `slope` for each round
    kSlow,     // one for every `slope` + 1 rounds
    kCycle,    // of `slope` + 1 values
    kSweep,    // across its reach
    kSquare,   // likewise, as a parabola
    kHalving,  // from its reach down to nothing, again and again
    kRandom,   // within its reach
  };

  From from = From::kLow;
  Curve curve = Curve::kFlat;
  std::uint64_t offset = 0;
  std::uint64_t slope = 1;
  int halvings = 0;  // that make its range its reach
  std::uint64_t noise = 0;
};

struct Motif {
  // Of the size that is asked for.
  enum class Share { kAll, kHalf, kEighth, kRoot, kLeast };
  struct Line {
    std::uint64_t seed = 0;
    std::uint64_t branch = 0;
    std::vector<Formula> formulas;  // by column
  };
  struct Stretch {
    std::uint64_t weight = 1;
    std::uint64_t stride = 1;
    std::vector<Line> lines;
  };

  std::map<VarId, Share> sizes;
  // By the variable of the list. The values that are in none are the one line of kNoVar.
  std::map<VarId, std::vector<Stretch>> lists;
};

// The motifs of one space. Any thread may call it.
class Motifs {
 public:
  explicit Motifs(InputSpace space);

  // False if no input has a list.
  bool exist() const { return columns_.size() > 1; }
  Motif fresh(Rng& rng) const;
  Motif mutated(Motif motif, Rng& rng) const;
  // The valid input that comes closest, with lists of at most `size` rows. Nothing if there is
  // none, or if lists of lists make it far larger.
  std::optional<Input> at(const Motif& motif, std::uint64_t size) const;

 private:
  // Whether each column of a list is a vertex or another position, rather than an amount.
  using Columns = std::vector<bool>;
  class Drawing;

  void survey(const Block& block, VarId list);
  void mutate_list(VarId list, std::vector<Motif::Stretch>& stretches, Rng& rng) const;

  InputSpace space_;
  std::vector<VarId> sizes_;
  std::map<VarId, Columns> columns_;
  std::vector<std::size_t> column_of_;  // by scalar
};

}  // namespace gauntlet::gen
