#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "gen/grammar/grammar.h"
#include "gen/tree/sink.h"

namespace gauntlet::gen {

inline constexpr std::uint64_t kMostInputBytes = std::uint64_t{2} << 30;

// Writes an input's text. More than kMostInputBytes is a UserError.
class Printer final : public Sink {
 public:
  // Keeps the text for take().
  explicit Printer(const Grammar& grammar) : grammar_(grammar) {}
  // Hands it to `write` in pieces, and calls `on_restart` if those have to be dropped.
  Printer(const Grammar& grammar, std::function<void(std::string_view)> write,
          std::function<void()> on_restart);

  std::string take();
  void flush();

  void scalar(VarId id, Int value) override;
  void open(const Layout& layout, Int number) override;
  void items(std::span<const Int> block) override;
  void end_line() override;
  void literal(std::string_view text, Joints joints) override;
  void hide(bool hidden) override;
  void begin_rows() override {}
  void begin_row(std::size_t branch) override;
  void end_row() override;
  bool drop_row() override;
  std::optional<std::string_view> row_text() const override;
  void restart() override;

 private:
  struct Mark {
    std::uint64_t offset;
    bool line_open;
  };

  char* room(std::size_t bytes);
  void append(std::string_view text);
  void put(VarId id, Int value);
  void put_spelled(const Notation& notation, Int value);
  void put_integers(std::span<const Int> block);
  void put_letters(std::span<const Int> block);
  void flush_if_full();

  const Grammar& grammar_;
  std::function<void(std::string_view)> write_;
  std::function<void()> on_restart_;
  std::string buffer_;
  std::size_t used_ = 0;
  std::uint64_t written_ = 0;
  bool line_open_ = false;
  std::vector<Mark> rows_;
  std::optional<Mark> hidden_;  // where the text is to be cut back to
  Layout layout_;
  bool all_integers_ = false;
  std::size_t placed_ = 0;  // items of the open compound, counted from the start of their line
};

}  // namespace gauntlet::gen
