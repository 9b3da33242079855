#include "core/dataset/rows.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/dataset/byte_stream.h"

namespace gauntlet {
namespace {

constexpr int kNoByte = -1;
constexpr std::size_t kFurthestLook = 4096;

bool is_blank_byte(int c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

// Finds the end of a value that may span lines, piece by piece.
class Nesting {
 public:
  // How much of `text` is the value's, if it ends there.
  std::optional<std::size_t> operator()(std::string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      const char c = text[i];
      if (std::exchange(escaped_, false)) continue;
      if (c == '"') quoted_ = !quoted_;
      if (quoted_) {
        escaped_ = c == '\\';
      } else if (c == '{' || c == '[') {
        ++depth_;
      } else if (depth_ == 0 && (c == ',' || c == ']')) {
        return i;
      } else if ((c == '}' || c == ']') && --depth_ <= 0) {
        return i + 1;
      }
    }
    return std::nullopt;
  }

 private:
  std::int64_t depth_ = 0;
  bool quoted_ = false;
  bool escaped_ = false;
};

std::optional<std::size_t> end_of_line(std::string_view text) {
  const std::size_t end = text.find('\n');
  return end == text.npos ? std::nullopt : std::optional(end);
}

}  // namespace

struct RowReader::State {
  State(const fs::path& file, Bytes most, std::function<void()> idle)
      : bytes(file, std::move(idle)), largest(most) {}

  ByteStream bytes;
  const Bytes largest;
  std::string buffer;
  std::size_t at = 0;
  std::uint64_t offset = 0;
  std::size_t line = 1;
  bool in_array = false;
  bool ended = false;

  int peek(std::size_t ahead = 0) {
    while (at + ahead >= buffer.size()) {
      buffer.erase(0, std::exchange(at, 0));
      ended = ended || !bytes.read(buffer);
      if (ended) return kNoByte;
    }
    return static_cast<unsigned char>(buffer[at + ahead]);
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = std::string_view(buffer).substr(at, count);
    line += std::ranges::count(taken, '\n');
    at += count;
    offset += count;
    return taken;
  }

  std::size_t blanks_from(std::size_t ahead) {
    while (ahead < kFurthestLook && is_blank_byte(peek(ahead))) ++ahead;
    return ahead;
  }

  void skip_to_row() {
    for (int c = peek(); c != kNoByte; c = peek()) {
      if (c == 0xef && peek(1) == 0xbb && peek(2) == 0xbf) {
        take(kByteOrderMark.size());
        continue;
      }
      if (c == '[' && !in_array) {
        // Anything else is a malformed row, which must not take the next ones with it.
        const int first = peek(blanks_from(1));
        if (first != '{' && first != ']') return;
        in_array = true;
      } else if (c == ']' && in_array) {
        in_array = false;
      } else if (!is_blank_byte(c) && !(c == ',' && in_array)) {
        return;
      }
      take(1);
    }
  }

  // As jq and json.dump(indent=2) write a row: a lone brace, and then an indented key.
  bool is_spread_out() {
    if (peek() != '{') return false;
    const std::size_t newline = peek(1) == '\r' ? 2 : 1;
    return peek(newline) == '\n' && peek(blanks_from(newline)) == '"';
  }

  template <typename FindEnd>
  void read_until(FindEnd find_end, Row& row) {
    for (std::optional<std::size_t> end; !end && peek() != kNoByte;) {
      const std::string_view rest = std::string_view(buffer).substr(at);
      end = find_end(rest);
      const std::string_view piece = take(end.value_or(rest.size()));
      if (offset - row.offset <= largest.count) {
        row.text += piece;
      } else if (row.fault.empty()) {
        row.text = std::string();
        row.fault = fmt::format("the row is larger than the limit of {}", to_string(largest));
      }
    }
  }
};

bool is_rows_file(const fs::path& path) {
  const auto ends_in = [](const fs::path& name, std::string_view extensions) {
    return std::ranges::count(split_words(extensions), extension_of(name)) > 0;
  };
  return !fs::is_directory(path) &&
         ends_in(ends_in(path, ".gz .zst .zstd .xz .bz2 .zip") ? path.stem() : path,
                 ".jsonl .ndjson .json");
}

RowReader::RowReader(const fs::path& file, Bytes largest, std::function<void()> idle)
    : state_(std::make_unique<State>(file, largest, std::move(idle))) {}

RowReader::~RowReader() = default;

bool RowReader::is_plain_file() const { return state_->bytes.is_plain_file(); }

std::optional<Row> RowReader::next() {
  State& state = *state_;
  try {
    state.skip_to_row();
    if (state.peek() == kNoByte) {
      if (state.in_array) throw UserError("the file ends before its array does");
      return std::nullopt;
    }
    Row row{.line = state.line, .offset = state.offset};
    if (state.in_array || state.is_spread_out()) {
      state.read_until(Nesting(), row);
    } else {
      state.read_until(end_of_line, row);
    }
    return row;
  } catch (const UserError& error) {
    state.ended = true;
    state.in_array = false;
    state.at = state.buffer.size();
    return Row{.line = state.line, .fault = error.what()};
  }
}

}  // namespace gauntlet
