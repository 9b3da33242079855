#include "core/check/transcript.h"

namespace gauntlet {

void Transcript::add(Direction direction, std::string_view bytes) {
  for (const char c : bytes) {
    if (text_.size() >= kMostBytes) return;
    if (direction != direction_) end_line();
    direction_ = direction;
    if (text_.empty() || text_.back() == '\n') text_ += static_cast<char>(direction);
    text_ += c;
  }
}

void Transcript::start_next_pass() {
  if (text_.size() >= kMostBytes) return;
  end_line();
  text_ += "---\n";
}

std::string Transcript::text() const {
  Transcript whole = *this;
  whole.end_line();
  return text_.size() >= kMostBytes ? whole.text_ + "...\n" : whole.text_;
}

void Transcript::end_line() {
  if (!text_.empty() && text_.back() != '\n') text_ += '\n';
}

}  // namespace gauntlet
