#include "core/base/terminal.h"

#include <locale.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include <boost/locale/utf.hpp>
#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

bool is_capable_terminal(std::FILE* stream) {
  const char* term = std::getenv("TERM");
  return ::isatty(::fileno(stream)) != 0 && (term == nullptr || std::string_view(term) != "dumb");
}

std::size_t character_width(boost::locale::utf::code_point c) {
  if (c < 0x300) return 1;
  static const auto kUtf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const auto previous = ::uselocale(kUtf8);
  const int width = ::wcwidth(static_cast<wchar_t>(c));
  ::uselocale(previous);
  return width < 0 ? 1 : width;
}

}  // namespace

bool use_colour(std::FILE* stream) {
  const char* refused = std::getenv("NO_COLOR");
  return is_capable_terminal(stream) && (refused == nullptr || *refused == '\0');
}

std::string painted(std::string_view text, Colour colour, bool enabled) {
  constexpr std::array kCodes = {0, 1, 2, 31, 32, 33, 34, 35, 36};
  if (!enabled || colour == Colour::kPlain) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(colour)), text);
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (auto next = text.begin(); next != text.end();) {
    width += character_width(boost::locale::utf::utf_traits<char>::decode(next, text.end()));
  }
  return width;
}

std::string format_table(const std::vector<std::vector<Cell>>& rows, bool colour) {
  std::vector<std::size_t> widths;
  for (const std::vector<Cell>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(printable_line(row[i].text)));
    }
  }
  std::string table;
  for (const std::vector<Cell>& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string text = printable_line(row[i].text);
      const std::string padding(widths[i] - display_width(text), ' ');
      const std::string shown = painted(text, row[i].colour, colour && !text.empty());
      line += (row[i].right_aligned ? padding + shown : shown + padding) + "  ";
    }
    table += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return table;
}

void note(std::string_view message) {
  fmt::print(stderr, "{}{}\n", is_capable_terminal(stderr) ? kEraseLine : "", printable(message));
}

Progress::Progress(std::string label, std::size_t total)
    : label_(std::move(label)), total_(total), visible_(is_capable_terminal(stderr)) {}

Progress::~Progress() {
  if (drawn_ != start_) std::fputs(kEraseLine.data(), stderr);
}

void Progress::advance(std::size_t steps) {
  if (!visible_) return;
  const std::lock_guard lock(mutex_);
  done_ = std::min(done_ + steps, total_);
  if (done_ == 0 || !due()) return;
  constexpr std::size_t kWidth = 24;
  const std::size_t filled = kWidth * done_ / total_;
  const double spent = std::chrono::duration<double>(drawn_ - start_).count();
  const auto left = static_cast<long>(spent * static_cast<double>(total_ - done_) / done_);
  draw(fmt::format("[{}{}] {}/{}, {}:{:02} left", std::string(filled, '#'),
                   std::string(kWidth - filled, '.'), done_, total_, left / 60, left % 60));
}

void Progress::show(std::string_view status) {
  if (!visible_) return;
  const std::lock_guard lock(mutex_);
  if (due()) draw(status);
}

bool Progress::due() {
  const Clock::time_point now = Clock::now();
  if (now - drawn_ < std::chrono::milliseconds(100)) return false;
  drawn_ = now;
  return true;
}

void Progress::draw(std::string_view status) {
  winsize size{};
  ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  const std::size_t most = size.ws_col > 8 ? size.ws_col - 4 : 76;
  fmt::print(stderr, "{}{}", kEraseLine, printable_line(label_ + " " + std::string(status), most));
}

}  // namespace gauntlet
