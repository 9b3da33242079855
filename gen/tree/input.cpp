#include "gen/tree/input.h"

#include <utility>

#include "gen/tree/value.h"

namespace gauntlet::gen {
namespace {

void add_weight(Int value, InputSize& size) {
  const UInt weight = 2 * static_cast<UInt>(magnitude(value)) + (value < 0 ? 1 : 0);
  size.magnitude = std::max(size.magnitude, size.magnitude + weight);
}

void measure(const Row& row, InputSize& size) {
  for (const Value& value : row) {
    size.values += 1 + value.items.size();
    add_weight(value.number, size);
    for (const Int item : value.items) add_weight(item, size);
    for (const Row& inner : value.rows) measure(inner, size);
  }
}

}  // namespace

struct Input::Data {
  Row tree;
  std::string text;
};

Input::Input(Row tree, std::string text)
    : data_(std::make_shared<const Data>(Data{std::move(tree), std::move(text)})) {}

const Row& Input::tree() const { return data_->tree; }

const std::string& Input::text() const { return data_->text; }

Input Input::planted_as(Planting planting) const {
  Input planted = *this;
  planted.planting_ = std::make_shared<const Planting>(std::move(planting));
  return planted;
}

InputSize Input::size() const {
  InputSize size;
  measure(data_->tree, size);
  return size;
}

}  // namespace gauntlet::gen
