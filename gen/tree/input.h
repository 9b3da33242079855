#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace gauntlet::gen {

struct Planting;
struct Value;

// How big an input is. Shrinking lowers it, field by field in this order.
struct InputSize {
  std::uint64_t values = 0;         // numbers, letters and cells
  unsigned __int128 magnitude = 0;  // grows with their distance from 0, or from the first letter

  auto operator<=>(const InputSize&) const = default;
};

// A valid input, as a value tree and as text. It is immutable and cheap to copy.
class Input {
 public:
  Input() = default;  // only to be assigned to
  Input(std::vector<Value> tree, std::string text);

  const std::vector<Value>& tree() const;
  const std::string& text() const;
  InputSize size() const;  // takes a walk over the tree

  // Null unless a group's own `input` drew it. An edit of it has none.
  const Planting* planting() const { return planting_.get(); }
  Input planted_as(Planting planting) const;

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
  std::shared_ptr<const Planting> planting_;
};

// An input as a group's own description has it, hidden values and all.
struct Planting {
  std::size_t group = 0;  // among those that plant
  Input drawn;
};

}  // namespace gauntlet::gen
