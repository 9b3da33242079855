#include "gen/grammar/printer.h"

#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include <fmt/core.h>

#include "core/base/interrupt.h"
#include "core/base/units.h"

namespace gauntlet::gen {
namespace {

// Text is held back for longer inside a row, so that the row can still be dropped.
constexpr std::size_t kFlushBytes = 128 << 10;
constexpr std::size_t kFlushBytesInRow = 16 << 20;
constexpr std::size_t kIntegerBytes = 48;  // with a space, a sign and room to overshoot

// The digits of 0 .. 9999, the first in the lowest byte.
constexpr std::array<std::uint32_t, 10000> kFourDigits = [] {
  std::array<std::uint32_t, 10000> table{};
  for (std::uint32_t i = 0; i < table.size(); ++i) {
    table[i] = i / 1000 | i / 100 % 10 << 8 | i / 10 % 10 << 16 | i % 10 << 24;
  }
  return table;
}();

inline char* put_eight(char* out, std::uint32_t value, bool padded) {
  std::uint64_t digits = kFourDigits[value / 10000] | std::uint64_t{kFourDigits[value % 10000]}
                                                          << 32;
  const int zeros = padded ? 0 : std::countr_zero(digits | std::uint64_t{1} << 56) / 8;
  digits = (digits | 0x3030303030303030) >> (8 * zeros);
  if constexpr (std::endian::native == std::endian::big) digits = __builtin_bswap64(digits);
  std::memcpy(out, &digits, sizeof digits);
  return out + 8 - zeros;
}

// Not fmt::format_to(), whose symbol in fmt 9's library only g++ can link with.
[[gnu::noinline]] char* put_wide_integer(char* out, Int value) {
  const std::string digits = fmt::format("{}", value);
  return out + digits.copy(out, digits.size());
}

inline char* put_integer(char* out, Int value) {
  constexpr std::uint64_t kEight = 100'000'000;
  if (value != static_cast<std::int64_t>(value)) return put_wide_integer(out, value);
  const auto bits = static_cast<std::uint64_t>(value);
  const std::uint64_t negative = bits >> 63;
  const std::uint64_t size = (bits ^ -negative) + negative;
  *out = '-';
  out += negative;
  if (size < kEight) return put_eight(out, size, false);
  const std::uint64_t top = size / kEight;
  out = top < kEight ? put_eight(out, top, false)
                     : put_eight(put_eight(out, top / kEight, false), top % kEight, true);
  return put_eight(out, size % kEight, true);
}

}  // namespace

Printer::Printer(const Grammar& grammar, std::function<void(std::string_view)> write,
                 std::function<void()> on_restart)
    : grammar_(grammar), write_(std::move(write)), on_restart_(std::move(on_restart)) {}

std::string Printer::take() {
  buffer_.resize(used_);
  return std::move(buffer_);
}

void Printer::flush() {
  write_({buffer_.data(), used_});
  written_ += std::exchange(used_, 0);
}

void Printer::flush_if_full() {
  if (used_ < kFlushBytes) return;
  if (written_ + used_ > kMostInputBytes) {
    throw UserError(grammar_.at, fmt::format("a generated input is limited to {}; lower its sizes, "
                                             "or cap them with 'require: sum(n) <= ...'",
                                             to_string(Bytes{kMostInputBytes})));
  }
  if (!write_ || hidden_ || (!rows_.empty() && used_ < kFlushBytesInRow)) return;
  throw_if_interrupted();
  flush();
}

char* Printer::room(std::size_t bytes) {
  constexpr std::size_t kLeastBytes = 256;
  if (used_ + bytes > buffer_.size()) buffer_.resize(std::max(kLeastBytes, 2 * used_ + bytes));
  return buffer_.data() + used_;
}

void Printer::append(std::string_view text) {
  std::memcpy(room(text.size()), text.data(), text.size());
  used_ += text.size();
}

void Printer::put_spelled(const Notation& notation, Int value) {
  if (std::exchange(line_open_, true)) append(notation.spelling.separator);
  append(notation.write(value));
}

void Printer::put(VarId id, Int value) {
  if (id != kNoVar && grammar_[id].notation.spelled)
    return put_spelled(grammar_[id].notation, value);
  char* out = room(kIntegerBytes);
  *out = ' ';
  out += std::exchange(line_open_, true) ? 1 : 0;
  const bool is_integer = id == kNoVar || grammar_[id].notation.form == Notation::Form::kInteger;
  if (is_integer) out = put_integer(out, value);
  used_ = out - buffer_.data();
  if (!is_integer) append(grammar_[id].notation.write(value));
}

void Printer::scalar(VarId id, Int value) { put(id, value); }

void Printer::open(const Layout& layout, Int /*number*/) {
  layout_ = layout;
  placed_ = 0;
  all_integers_ = std::ranges::all_of(layout.columns, [&](VarId id) {
    return id == kNoVar || (grammar_[id].notation.form == Notation::Form::kInteger &&
                            !grammar_[id].notation.spelled);
  });
}

void Printer::put_integers(std::span<const Int> block) {
  char* out = room(block.size() * kIntegerBytes);
  const std::size_t per_line = layout_.per_line;
  std::size_t placed = placed_;
  bool open = line_open_;
  for (const Int value : block) {
    *out = ' ';
    out = put_integer(out + (open ? 1 : 0), value);
    open = ++placed != per_line;
    if (!open) {
      *out++ = '\n';
      placed = 0;
    }
  }
  placed_ = placed;
  line_open_ = open;
  used_ = out - buffer_.data();
}

void Printer::put_letters(std::span<const Int> block) {
  const char* alphabet = grammar_[layout_.columns[0]].notation.alphabet.data();
  char* out = room(2 * block.size() + 2);
  if (placed_ == 0 && line_open_) *out++ = ' ';
  if (placed_ == 0 && layout_.negative) *out++ = '-';
  const std::size_t per_line = layout_.per_line;
  std::size_t placed = placed_;
  for (const Int letter : block) {
    *out++ = alphabet[static_cast<std::size_t>(letter)];
    if (++placed == per_line) {
      *out++ = '\n';
      placed = 0;
    }
  }
  placed_ = placed;
  line_open_ = placed != 0;
  used_ = out - buffer_.data();
}

void Printer::items(std::span<const Int> block) {
  constexpr std::size_t kPiece = 1024;
  for (std::size_t at = 0; at < block.size(); at += kPiece) {
    const std::span<const Int> piece = block.subspan(at, std::min(kPiece, block.size() - at));
    if (!layout_.spaced) {
      put_letters(piece);
    } else if (all_integers_) {
      put_integers(piece);
    } else {
      for (const Int value : piece) {
        put(layout_.columns[placed_ % layout_.columns.size()], value);
        if (++placed_ != layout_.per_line) continue;
        end_line();
        placed_ = 0;
      }
    }
    flush_if_full();
  }
}

void Printer::end_line() {
  *room(1) = '\n';
  ++used_;
  line_open_ = false;
  flush_if_full();
}

void Printer::literal(std::string_view text, Joints joints) {
  if (std::exchange(line_open_, joints.after) && joints.before) append(" ");
  if (!text.empty()) append(text);
}

void Printer::hide(bool hidden) {
  if (hidden) {
    hidden_ = {written_ + used_, line_open_};
  } else if (const std::optional<Mark> mark = std::exchange(hidden_, std::nullopt)) {
    used_ = mark->offset - written_;
    line_open_ = mark->line_open;
  }
}

void Printer::begin_row(std::size_t /*branch*/) { rows_.push_back({written_ + used_, line_open_}); }

void Printer::end_row() {
  rows_.pop_back();
  flush_if_full();
}

bool Printer::drop_row() {
  const Mark mark = rows_.back();
  rows_.pop_back();
  if (mark.offset < written_) return false;
  used_ = mark.offset - written_;
  line_open_ = mark.line_open;
  return true;
}

std::optional<std::string_view> Printer::row_text() const {
  const std::uint64_t start = rows_.back().offset;
  if (start < written_) return std::nullopt;
  return std::string_view(buffer_.data(), used_).substr(start - written_);
}

void Printer::restart() {
  if (std::exchange(written_, 0) > 0) on_restart_();
  used_ = 0;
  line_open_ = false;
  rows_.clear();
}

}  // namespace gauntlet::gen
