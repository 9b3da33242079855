#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/base/path.h"
#include "core/config/node.h"
#include "gen/infer/regularity.h"

namespace gauntlet::gen {

// A description guessed from sample inputs.
struct Inference {
  // YAML text of the one key `input`, whose comments mark the guessed bounds. It accepts every
  // sample, once that has been through tidy_sample().
  std::string yaml;
  // One line for each variable, for people: "n: 1..1000 (samples: 3..5)".
  std::vector<std::string> guesses;
};

// An input as a strict reader wants it: no byte-order mark, LF line ends, single spaces between
// tokens, none around them, and no blank lines at the end.
std::string tidy_sample(const std::string& text);

// A file's text for inference. One that is empty, larger than 16 MiB or not ASCII is a UserError
// that names it.
std::string read_sample(const fs::path& file);

// The layout that some samples share, and what else they have in common. It is immutable and cheap
// to copy. Samples that share no layout give lines of any length.
class Inferrer {
 public:
  // What to do with a few among many samples that fit no layout of the others.
  enum class Misfits { kInclude, kSetAside };

  // The texts are ASCII and not blank. `corrections` maps names to bounds, as in {n: 1..5000} or
  // {a: {of: 0..9, sorted: true}}; one that makes no sense is a UserError.
  explicit Inferrer(const std::vector<std::string>& texts, const Node& corrections = Node::map(),
                    Misfits misfits = Misfits::kInclude);

  // What a problem file should start with: wide bounds, and the structure that is hardly chance.
  const Inference& usual() const;
  // Its bounds as corrections, on one line.
  const std::string& usual_corrections() const;

  const std::vector<Regularity>& regularities() const;
  // The `input` that keeps just these, where it can. With all, it is as close to the samples as can
  // be.
  Node description(const Claims& kept) const;
  // Those regularities among `kept` that no description can state, and that an input lacks.
  std::vector<Regularity> unstated_lacks(const std::string& input, const Claims& kept,
                                         std::size_t most = SIZE_MAX) const;
  // The corrections which state that these are no rules.
  std::string corrections_against(const std::vector<Regularity>& regularities) const;

  bool is_corrected() const;
  // Whether it is unknown what decides the length of some line.
  bool is_vague() const;
  std::size_t set_aside() const;
  // The first ones that were not, as the descriptions accept them.
  std::vector<std::string> some_samples(std::size_t most) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace gauntlet::gen
