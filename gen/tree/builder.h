#pragma once

#include "gen/tree/sink.h"
#include "gen/tree/value.h"

namespace gauntlet::gen {

// Builds the value tree, and passes everything on to `next` if there is one.
class TreeBuilder final : public Sink {
 public:
  explicit TreeBuilder(Sink* next = nullptr) : next_(next) {}

  Row take() { return std::move(root_); }

  void scalar(VarId id, Int value) override;
  void open(const Layout& layout, Int number) override;
  void items(std::span<const Int> block) override;
  void end_line() override;
  void literal(std::string_view text, Joints joints) override;
  void hide(bool hidden) override;
  void begin_rows() override;
  void begin_row(std::size_t branch) override;
  void end_row() override;
  bool drop_row() override;
  std::optional<std::string_view> row_text() const override;
  void restart() override;

 private:
  Row& current() { return open_.empty() ? root_ : *open_.back(); }

  Sink* next_;
  Row root_;
  std::vector<Row*> open_;
};

}  // namespace gauntlet::gen
