#include "gen/tree/builder.h"

namespace gauntlet::gen {

void TreeBuilder::scalar(VarId id, Int value) {
  current().emplace_back().number = value;
  if (next_ != nullptr) next_->scalar(id, value);
}

void TreeBuilder::open(const Layout& layout, Int number) {
  current().emplace_back().number = number;
  if (next_ != nullptr) next_->open(layout, number);
}

void TreeBuilder::items(std::span<const Int> block) {
  std::vector<Int>& items = current().back().items;
  items.insert(items.end(), block.begin(), block.end());
  if (next_ != nullptr) next_->items(block);
}

void TreeBuilder::end_line() {
  if (next_ != nullptr) next_->end_line();
}

void TreeBuilder::literal(std::string_view text, Joints joints) {
  if (next_ != nullptr) next_->literal(text, joints);
}

void TreeBuilder::hide(bool hidden) {
  if (next_ != nullptr) next_->hide(hidden);
}

void TreeBuilder::begin_rows() {
  current().emplace_back().number = 0;
  if (next_ != nullptr) next_->begin_rows();
}

void TreeBuilder::begin_row(std::size_t branch) {
  constexpr std::size_t kUsualSlots = 4;
  Value& value = current().back();
  const std::size_t slots = value.rows.empty() ? kUsualSlots : value.rows.back().size();
  value.number = branch;
  open_.push_back(&value.rows.emplace_back());
  open_.back()->reserve(slots);
  if (next_ != nullptr) next_->begin_row(branch);
}

void TreeBuilder::end_row() {
  open_.pop_back();
  if (next_ != nullptr) next_->end_row();
}

bool TreeBuilder::drop_row() {
  open_.pop_back();
  current().back().rows.pop_back();
  return next_ == nullptr || next_->drop_row();
}

std::optional<std::string_view> TreeBuilder::row_text() const {
  return next_ != nullptr ? next_->row_text() : std::nullopt;
}

void TreeBuilder::restart() {
  root_.clear();
  open_.clear();
  if (next_ != nullptr) next_->restart();
}

}  // namespace gauntlet::gen
