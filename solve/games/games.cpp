#include "solve/games/games.h"

#include <array>

#include "core/base/install.h"
#include "core/suite/suite.h"
#include "solve/games/monominodomino.h"
#include "solve/games/puyo.h"
#include "solve/games/tokens.h"

namespace gauntlet::solve {
namespace {

// Raise this when an answer or a probe changes, so that stored suites are made again.
constexpr std::string_view kRevision = "1";

// Both functions throw MalformedInput.
struct Rules {
  std::string_view name;
  Answer (*solve)(std::string_view input);
  std::string (*trace)(std::string_view input, bool colour);
};

template <monominodomino::Gravity kGravity>
constexpr Rules monominodomino_rules(std::string_view name) {
  return {name, [](std::string_view input) { return monominodomino::solve(input, kGravity); },
          [](std::string_view input, bool colour) {
            return monominodomino::trace(input, kGravity, colour);
          }};
}

constexpr std::array kGames{
    monominodomino_rules<monominodomino::Gravity::kPieces>("monominodomino"),
    monominodomino_rules<monominodomino::Gravity::kRows>("monominodomino2"),
    Rules{"puyo", puyo::solve, puyo::trace},
};

class BundledGame final : public Game {
 public:
  explicit BundledGame(const Rules& rules) : rules_(rules) {}

  Digest identity() const override { return key({}); }

  Digest key(const Test& test) const override {
    return hash_fields({"game", std::string(rules_.name), std::string(kRevision),
                        std::string(version()), test.input_digest});
  }

  Answer solve(std::string_view input) const override {
    try {
      return rules_.solve(input);
    } catch (const MalformedInput& fault) {
      return {.status = Answer::Status::kFailed, .text = fault.what()};
    }
  }

  std::optional<std::string> trace(std::string_view input, bool colour) const override {
    try {
      return rules_.trace(input, colour);
    } catch (const MalformedInput&) {
      return std::nullopt;
    }
  }

 private:
  Rules rules_;
};

}  // namespace

std::vector<std::string> game_names() {
  std::vector<std::string> names;
  names.reserve(kGames.size());
  for (const Rules& rules : kGames) names.emplace_back(rules.name);
  return names;
}

std::unique_ptr<Game> make_game(const std::string& name) {
  for (const Rules& rules : kGames) {
    if (rules.name == name) return std::make_unique<BundledGame>(rules);
  }
  return nullptr;
}

}  // namespace gauntlet::solve
