#include <array>
#include <utility>

#include <fmt/core.h>

#include "gen/grammar/prose.h"
#include "gen/readers.h"
#include "gen/values/simple/simple.h"
#include "gen/values/table/grid.h"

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

std::vector<std::string> grid_shape_names() {
  return {"random", "sparse", "dense", "checkerboard", "snake"};
}

}  // namespace

ReaderCall Grid::reader_call() const {
  std::vector<Int> open;
  for (std::size_t letter = 0; letter < passable.size(); ++letter) {
    if (passable[letter]) open.push_back(letter);
  }
  return {"read_grid",
          {{"spaced", spaced},
           {"common", Int{common}},
           {"once", std::vector<Int>(once.begin(), once.end())},
           {"border", Int{border.value_or(-1)}},
           {"passable", open},
           {"gravity", gravity}}};
}

std::string Grid::explain(const Prose& prose) const {
  const std::string& alphabet = prose[variable].notation.alphabet;
  std::string text =
      fmt::format("The next {} contain {} each{}: the grid {}.", prose.count(extents[0], "line"),
                  prose.count(extents[1], "character"), spaced ? ", separated by spaces" : "",
                  prose.name(variable));
  std::string singles;
  std::string ends;
  std::string open;
  for (std::size_t letter = 0; letter < alphabet.size(); ++letter) {
    const bool crosses = !passable.empty() && passable[letter];
    if (is_once(letter)) singles += alphabet[letter];
    if (is_once(letter) && crosses) ends += alphabet[letter];
    if (crosses) open += alphabet[letter];
  }
  if (!once.empty())
    text += fmt::format(" {} {} exactly once.", Prose::letters(singles),
                        once.size() > 1 ? "each appear" : "appears");
  if (border) {
    text +=
        fmt::format(" The outermost cells{} are {}.", *border >= common ? ", and no others," : "",
                    Prose::letters({alphabet[*border]}));
  }
  if (gravity)
    text += fmt::format(" An empty cell is {}, and none lies below a full one.",
                        Prose::letters({alphabet[0]}));
  if (ends.size() > 1)
    return text + fmt::format(" {} are joined by steps up, down, left and right over {}.",
                              Prose::letters(ends), Prose::letters(open));
  return open.empty()
             ? text
             : text + fmt::format(" The cells of {} form one region.", Prose::letters(open));
}

namespace {

void compile_grid(Compiler& compiler, const Node& named) {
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
  letter.shapes = grid_shape_names();
  compiler.make_visible(grid->variable);
  compiler.add(grid);
}

constexpr auto kGridOptions = std::to_array<Option>({
    {"grid",
     R"("type": "array", "items": {"type": ["string", "number"]}, "minItems": 2, "maxItems": 2)",
     "[rows, columns]"},
    {"of", Option::kText, "The alphabet: characters, and ranges such as a-z."},
    {"once", Option::kText, "Each of these characters stands in exactly one cell."},
    {"connected", Option::kText,
     "Cells of these characters join the once cells, or form one region."},
    {"empty", Option::kText, "The character of an empty cell."},
    {"gravity", R"("enum": ["down"])", "No empty cell lies below a full one."},
    {"border", Option::kText, "The character of the outermost cells."},
    {"spaced", Option::kFlag, "Cells are parted by spaces."},
});

}  // namespace

constexpr Kind kGridKind(kGridOptions, Kind::Takes::kLines, Kind::Size::kStated, compile_grid,
                         grid_shape_names, assets::read_tables_py);

}  // namespace gauntlet::gen
