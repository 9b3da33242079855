#include "core/compare/line_ends.h"

#include "core/base/text.h"

namespace gauntlet::compare {
namespace {

bool holds_byte(Window& window, Offset from, char byte) {
  for (std::string_view part; !(part = window.load(from)).empty(); from += part.size()) {
    if (part.find(byte) != std::string_view::npos) return true;
  }
  return false;
}

}  // namespace

Fd with_lf_line_ends(const Text& text) {
  Window window(text.fd);
  if (!holds_byte(window, text.start, '\r') || holds_byte(window, text.start, '\0')) return {};
  const std::string_view line_end = holds_byte(window, text.start, '\n') ? "\r\n" : "\r";
  Fd file = temporary_file();
  Offset done = text.start;
  for (std::string_view part; !(part = window.load(done)).empty(); done += part.size()) {
    // The LF of a last CR may start the next part.
    if (part.size() == Window::kCapacity && part.ends_with('\r')) part.remove_suffix(1);
    write_all(file, replace_all(std::string(part), line_end, "\n"), "a temporary file");
  }
  return file;
}

}  // namespace gauntlet::compare
