#include "solve/games/monominodomino.h"

#include <algorithm>

#include <fmt/core.h>

#include "solve/games/frames.h"
#include "solve/games/tokens.h"

namespace gauntlet::solve::monominodomino {
namespace {

// The statement allows 10,000 moves; a problem file of one's own may ask for more.
constexpr int kMostMoves = 100'000'000;
constexpr std::size_t kProbes = 30;

struct Move {
  int type = 1;
  int x = 0;
  int y = 0;

  Shape on_green() const {
    return std::array{Shape::kSingle, Shape::kFlat, Shape::kUpright}[type - 1];
  }
  Shape on_blue() const {
    return std::array{Shape::kSingle, Shape::kUpright, Shape::kFlat}[type - 1];
  }
};

template <typename Play>
void for_each_move(std::string_view input, Play play) {
  Tokens tokens(input);
  for (int left = tokens.integer("N", 1, kMostMoves); left > 0; --left) {
    Move move;
    move.type = tokens.integer("t", 1, 3);
    move.x = tokens.integer("x", 0, move.type == 3 ? 2 : 3);
    move.y = tokens.integer("y", 0, move.type == 2 ? 2 : 3);
    play(move);
  }
  tokens.expect_end();
}

// A board, and what the probes report of it.
class Watched {
 public:
  explicit Watched(Gravity gravity) : board_(gravity) {}

  const Effects& last() const { return last_; }
  int tiles() const { return board_.tiles(); }

  int play(Shape shape, int column) {
    if (last_.rounds + last_.points > earlier_ && tiles() > 0)
      earlier_ = last_.rounds + last_.points;
    last_ = board_.play(shape, column);
    column_ = column;
    return last_.points;
  }

  void report(const std::string& prefix, std::vector<Probe>& probes) const {
    const std::initializer_list<std::pair<std::string_view, int>> values{
        {"points", last_.points}, {"rounds", last_.rounds}, {"rows", last_.rows},
        {"top", last_.top},       {"bottom", last_.bottom}, {"hole", last_.hole},
        {"column", column_},      {"earlier", earlier_},    {"cuts", last_.cuts},
        {"fall", last_.fall},     {"hangs", last_.hangs},   {"overflow", last_.overflow}};
    for (const auto& [name, value] : values) probes.emplace_back(Probe{prefix, value}).name += name;
  }

 private:
  Board board_;
  Effects last_;
  int column_ = 0;
  int earlier_ = 0;
};

// On blue, pieces fall to the right, so a flat domino stands upright in the picture.
Frame draw_board(const Step& step, bool blue) {
  constexpr std::array kTitles{"lands", "clears", "spills"};
  const std::string_view symbols = blue ? ".o^v><" : ".o<>v^";
  Frame frame{fmt::format("{} {}", blue ? "blue" : "green", kTitles[static_cast<int>(step.kind)])};
  frame.rows.assign(blue ? kWidth : kHeight, std::vector<Glyph>(blue ? kHeight : kWidth));
  for (int level = 0; level < kHeight; ++level) {
    Colour colour = blue ? Colour::kBlue : Colour::kGreen;
    if (level >= kSafeHeight) colour = Colour::kRed;
    if (is_full(step.rows[level])) colour = Colour::kYellow;
    for (int column = 0; column < kWidth; ++column) {
      const Tile tile = step.rows[level][column];
      if (tile == Tile::kEmpty) continue;
      const int depth = kHeight - 1 - level;
      Glyph& glyph = blue ? frame.rows[column][depth] : frame.rows[depth][column];
      glyph = {symbols[static_cast<int>(tile)], colour};
    }
  }
  return frame;
}

}  // namespace

Answer solve(std::string_view input, Gravity gravity) {
  Watched green(gravity);
  Watched blue(gravity);
  int piece = 0;
  std::int64_t score = 0;
  for_each_move(input, [&](const Move& move) {
    score += green.play(move.on_green(), move.y) + blue.play(move.on_blue(), move.x);
    piece = move.type;
  });

  const int tiles = green.tiles() + blue.tiles();
  Answer answer{.text = fmt::format("{}\n{}\n", score, tiles)};
  answer.probes.reserve(kProbes);
  answer.probes = {{"answer", score},
                   {"tiles", tiles},
                   {"piece", piece},
                   {"points", green.last().points + blue.last().points},
                   {"rounds", std::max(green.last().rounds, blue.last().rounds)},
                   {"rows", std::max(green.last().rows, blue.last().rows)}};
  green.report("green_", answer.probes);
  blue.report("blue_", answer.probes);
  return answer;
}

std::string trace(std::string_view input, Gravity gravity, bool colour) {
  Board green(gravity);
  Board blue(gravity);
  std::string text;
  int number = 0;
  std::int64_t score = 0;
  for_each_move(input, [&](const Move& move) {
    std::vector<Step> on_green;
    std::vector<Step> on_blue;
    score += green.play(move.on_green(), move.y, &on_green).points;
    score += blue.play(move.on_blue(), move.x, &on_blue).points;

    std::vector<Frame> frames;
    frames.reserve(on_green.size() + on_blue.size());
    for (const Step& step : on_green) frames.push_back(draw_board(step, false));
    for (const Step& step : on_blue) frames.push_back(draw_board(step, true));
    const std::string heading =
        fmt::format("move {}: {} {} {} -> score {}, tiles {}", ++number, move.type, move.x, move.y,
                    score, green.tiles() + blue.tiles());
    text += painted(heading, Colour::kBold, colour) + '\n' + draw_frames(frames, colour);
  });
  return text;
}

}  // namespace gauntlet::solve::monominodomino
