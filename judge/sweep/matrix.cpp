#include "judge/sweep/matrix.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::judge::sweeps {
namespace {

constexpr std::size_t kMostSizes = 64;

bool is_default(const Node& node) {
  return node.is_scalar() && (node.text == "default" || trim(node.text).empty());
}

void check_count(const Node& axis, std::size_t values) {
  if (values > kMostCells) {
    axis.fail(
        fmt::format("this axis has more than {} values, the most cells of a sweep", kMostCells));
  }
}

std::vector<Node> values_of(const Node& axis) {
  std::vector<Node> values = axis.as_list();
  if (values.empty()) axis.fail(fmt::format("'{}' has no values; leave it out", axis.key));
  return values;
}

// The ends of "LOW..HIGH"; nothing if the node is not written so.
std::optional<std::pair<std::uint64_t, std::uint64_t>> read_range(const Node& node) {
  const std::size_t dots = node.as_text().find("..");
  if (dots == std::string::npos) return std::nullopt;
  const std::uint64_t low = Node::scalar(node.text.substr(0, dots), node.at).as_count();
  const std::uint64_t high = Node::scalar(node.text.substr(dots + 2), node.at).as_count();
  if (low > high) node.fail(fmt::format("the range {} is empty", node.text));
  return std::pair(low, high);
}

std::vector<std::optional<std::uint64_t>> read_seeds(const Node& axis) {
  std::vector<std::optional<std::uint64_t>> seeds;
  for (const Node& value : values_of(axis)) {
    const auto range = read_range(value);
    const auto [low, high] = range ? *range : std::pair(value.as_count(), value.as_count());
    check_count(axis, seeds.size() + std::min<std::uint64_t>(high - low, kMostCells) + 1);
    for (std::uint64_t step = 0; step <= high - low; ++step) seeds.emplace_back(low + step);
  }
  return seeds;
}

// Maps of single values. A list in a map stands for each of its items in turn.
std::vector<Node> read_maps(const Node& axis) {
  std::vector<Node> maps;
  for (const Node& value : values_of(axis)) {
    std::vector<Node> made = {Node::map(value.at)};
    for (const Node& entry : is_default(value) ? std::vector<Node>() : value.entries()) {
      const std::vector<Node> choices = values_of(entry);
      check_count(axis, maps.size() + made.size() * choices.size());
      for (const Node& partial : std::exchange(made, {})) {
        for (Node choice : choices) {
          choice.key_at = entry.key_at;
          made.push_back(partial);
          if (choice.as_text() != "default") made.back().set(entry.key, choice);
        }
      }
    }
    maps.insert(maps.end(), made.begin(), made.end());
  }
  return maps;
}

std::vector<Node> read_limits(const Node& axis) {
  std::vector<Node> values = read_maps(axis);
  for (const Node& limits : values) {
    limits.allow_keys({"time", "memory", "output"});
    for (const Node& limit : limits.items) {
      if (limit.key == "time") {
        limit.as_duration();
      } else {
        limit.as_bytes();
      }
    }
  }
  return values;
}

// A range doubles from its low end, and stops at its high end.
std::set<std::uint64_t> read_size_values(const Node& variable) {
  std::set<std::uint64_t> sizes;
  for (const Node& value : values_of(variable)) {
    const auto range = read_range(value);
    const auto [low, high] = range ? *range : std::pair(value.as_count(), value.as_count());
    if (low == 0) value.fail("a size is at least 1");
    for (std::uint64_t size = low; size<high; size = size> high / 2 ? high : 2 * size) {
      sizes.insert(size);
    }
    sizes.insert(high);
  }
  if (sizes.size() > kMostSizes) {
    variable.fail(fmt::format("a variable takes at most {} sizes", kMostSizes));
  }
  return sizes;
}

std::vector<std::optional<Size>> read_sizes(const Node& axis) {
  std::vector<std::optional<Size>> sizes;
  for (const Node& value : values_of(axis)) {
    if (is_default(value)) {
      sizes.emplace_back();
      continue;
    }
    if (!value.is_map() || value.items.empty()) {
      value.fail("expected a variable and its sizes, such as {n: 1000..100000}");
    }
    Node steering = value;
    steering.items.erase(steering.items.begin());
    for (const std::uint64_t size : read_size_values(value.items.front())) {
      sizes.emplace_back(Size{value.items.front(), size, steering});
    }
    check_count(axis, sizes.size());
  }
  return sizes;
}

// The words of a text, or of a list of texts, as one text.
Node read_words(const Node& node) {
  Node words = Node::scalar(join(split_words(join(node.as_texts(), " ")), " "), node.at);
  words.key_at = node.key_at;
  return words;
}

void check_flags(const Node& flags) {
  if (flags.text.starts_with('-') || split_words(flags.text).front() == "sanitize") return;
  flags.fail(fmt::format(
      "'{}' is not a flag; put flags that hold a comma in quotes: \"-fsanitize=address,undefined\"",
      flags.text));
}

std::vector<ByLanguage> read_tools(const Node& axis) {
  std::vector<ByLanguage> values;
  for (const Node& value : values_of(axis)) {
    ByLanguage& choice = values.emplace_back();
    if (value.is_map()) {
      for (const Node& entry : value.items) choice[entry.key] = read_words(entry);
    } else {
      choice["c"] = choice["cpp"] = read_words(value);
    }
    std::erase_if(choice, [](const auto& entry) { return is_default(entry.second); });
    for (const auto& [language, words] : choice) {
      if (axis.key == "flags") check_flags(words);
    }
  }
  return values;
}

}  // namespace

std::size_t Matrix::combinations() const {
  std::size_t product = 1;
  for (const std::size_t values : {seeds.size(), constants.size(), sizes.size(), limits.size(),
                                   compilers.size(), flags.size()}) {
    product = std::min(product * values, kMostCells + 1);
  }
  return product;
}

Matrix Matrix::first_combination() const {
  return {{seeds.front()},  {constants.front()}, {sizes.front()},
          {limits.front()}, {compilers.front()}, {flags.front()}};
}

std::vector<std::string> axis_names() {
  return {"seed", "compiler", "flags", "limits", "constants", "size"};
}

Matrix read_axes(const Node& node, Matrix matrix) {
  if (const Node* axis = node.find("seed")) matrix.seeds = read_seeds(*axis);
  if (const Node* axis = node.find("constants")) matrix.constants = read_maps(*axis);
  if (const Node* axis = node.find("size")) matrix.sizes = read_sizes(*axis);
  if (const Node* axis = node.find("limits")) matrix.limits = read_limits(*axis);
  if (const Node* axis = node.find("compiler")) matrix.compilers = read_tools(*axis);
  if (const Node* axis = node.find("flags")) matrix.flags = read_tools(*axis);
  if (matrix.combinations() > kMostCells) {
    node.fail(fmt::format("this matrix has more than {} cells, the most of a sweep", kMostCells));
  }
  return matrix;
}

}  // namespace gauntlet::judge::sweeps
