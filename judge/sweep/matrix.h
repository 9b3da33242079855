#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/path.h"
#include "core/config/node.h"

namespace gauntlet::judge::sweeps {

inline constexpr std::size_t kMostCells = 100'000;

// A value of the compiler or the flags axis, by the languages that it applies to.
using ByLanguage = std::map<std::string, Node>;

// A value of the size axis.
struct Size {
  Node variable;  // its key is the variable's name
  std::uint64_t value = 0;
  Node steering = Node::map();  // of other variables, as in a group's `with`
};

// The values of each axis. An empty value leaves the problem or the language as it is.
struct Matrix {
  std::vector<std::optional<std::uint64_t>> seeds = {std::nullopt};
  std::vector<Node> constants = {Node::map()};
  std::vector<std::optional<Size>> sizes = {std::nullopt};
  std::vector<Node> limits = {Node::map()};
  std::vector<ByLanguage> compilers = {ByLanguage()};
  std::vector<ByLanguage> flags = {ByLanguage()};

  // The number of combinations, or more than kMostCells if there are more than that.
  std::size_t combinations() const;
  Matrix first_combination() const;
};

std::vector<std::string> axis_names();

// `matrix` with the axes that the map `node` names replaced. Other keys are ignored.
Matrix read_axes(const Node& node, Matrix matrix = {});

}  // namespace gauntlet::judge::sweeps
