#include <utility>

#include <fmt/core.h>

#include "gen/values/grid.h"
#include "gen/values/kinds.h"

namespace gauntlet::gen {
namespace {

std::string characters(const Node& named, std::string_view key, bool single) {
  const Node* option = named.find(key);
  if (option == nullptr) return "";
  std::string text = parse_alphabet(*option);
  if (single && text.size() != 1) option->fail(fmt::format("'{}' is one character", key));
  return text;
}

void append_new(std::string& alphabet, std::string_view more) {
  for (const char c : more) {
    if (alphabet.find(c) == std::string::npos) alphabet += c;
  }
}

}  // namespace

void compile_grid(Compiler& compiler, const Node& named) {
  named.allow_keys({"grid", "of", "once", "connected", "empty", "gravity", "border", "spaced"});
  const auto grid = std::make_shared<Grid>();
  grid->declare(compiler, named, named.get("grid"));
  grid->spaced = flag(named, "spaced");
  const std::string once = characters(named, "once", false);
  const std::string border = characters(named, "border", true);
  std::string alphabet = characters(named, "empty", true);
  if (const Node* gravity = named.find("gravity")) {
    gravity->as_choice({"down"});
    if (alphabet.empty()) gravity->fail("'gravity' needs 'empty', the character of an empty cell");
    if (!border.empty()) gravity->fail("a grid has gravity or a border, not both");
    grid->gravity = true;
  }
  if (once.find_first_of(alphabet + border) != std::string::npos) {
    named.get("once").fail("a character that appears once is neither 'empty' nor the 'border'");
  }
  append_new(alphabet, parse_alphabet(named.get("of")));
  std::erase_if(alphabet, [&](char c) { return once.find(c) != std::string::npos; });
  if (alphabet.empty()) named.get("of").fail("'of' needs a character beside those of 'once'");
  grid->common = static_cast<int>(alphabet.size());
  append_new(alphabet, border + once);
  if (grid->spaced && alphabet.find(' ') != std::string::npos) {
    named.fail("a spaced grid cannot hold spaces");
  }
  if (!border.empty()) grid->border = static_cast<int>(alphabet.find(border));
  for (const char c : once) grid->once.push_back(static_cast<int>(alphabet.find(c)));
  for (const char c : characters(named, "connected", false)) {
    if (alphabet.find(c) == std::string::npos) {
      named.get("connected")
          .fail(fmt::format(
              "'connected' lists the characters that a path may cross, and '{}' is not in the grid",
              c));
    }
    grid->passable.resize(alphabet.size());
    grid->passable[alphabet.find(c)] = true;
  }
  if (!once.empty()) {
    grid->needs.push_back(
        compiler.formula(fmt::format("n > {0} and m > {0} and (n-{0}) * (m-{0}) >= {1}",
                                     2 * border.size(), once.size()),
                         {{"n", grid->extents[0]}, {"m", grid->extents[1]}},
                         fmt::format("{} has room for {}", named.key, once), named.at));
  }
  Variable& letter = compiler[grid->variable];
  define_letters(letter, std::move(alphabet));
  letter.shapes = {"random", "sparse", "dense", "checkerboard", "snake"};
  compiler.make_visible(grid->variable);
  compiler.add(grid);
}

}  // namespace gauntlet::gen
