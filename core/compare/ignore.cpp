#include "core/compare/ignore.h"

#include <re2/re2.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"

namespace gauntlet::compare {
namespace {

RE2::Options options(bool ignore_case, bool longest_match = true) {
  RE2::Options result;
  result.set_log_errors(false);
  result.set_longest_match(longest_match);
  result.set_case_sensitive(!ignore_case);
  return result;
}

// The longest match would make ".*?" take all that ".*" does.
bool has_lazy_repeat(const std::string& pattern) {
  return RE2::PartialMatch(pattern, R"((^|[^\\])[*+?}]\?)");
}

}  // namespace

std::optional<std::string> pattern_error(const std::string& pattern) {
  const RE2 compiled(pattern, options(false));
  return compiled.ok() ? std::nullopt : std::optional(compiled.error());
}

IgnoreFilter::IgnoreFilter(const Comparison& comparison)
    : keeps_emptied_lines_(comparison.spacing == Comparison::Spacing::kAny) {
  std::vector<std::string> choices;
  for (const std::string& pattern : comparison.ignore) {
    choices.insert(choices.begin(), RE2::QuoteMeta(pattern));
    choices.push_back("(?:" + pattern + ")");
  }
  const bool longest = std::ranges::none_of(comparison.ignore, has_lazy_repeat);
  patterns_ = std::make_unique<RE2>(join(choices, "|"), options(comparison.ignore_case, longest));
  if (!patterns_->ok()) throw UserError("cannot use the ignore patterns: " + patterns_->error());
}

IgnoreFilter::~IgnoreFilter() = default;

Fd IgnoreFilter::apply(const Text& text) const {
  Fd file = temporary_file();
  Window window(text.fd);
  std::string line;
  for (Offset done = text.start;;) {
    std::string_view part = window.load(done);
    if (part.empty()) return file;
    // A line that is longer than the window is taken in parts.
    if (const std::size_t last = part.rfind('\n'); last != std::string::npos) {
      part = part.substr(0, last + 1);
    }
    done += part.size();
    std::string kept;
    while (!part.empty()) {
      std::size_t end = std::min(part.find('\n'), part.size());
      const std::size_t next = std::min(end + 1, part.size());
      if (end > 0 && part[end - 1] == '\r') --end;
      line = part.substr(0, end);
      RE2::GlobalReplace(&line, *patterns_, "");
      const bool emptied = line.size() < end && trim(line).empty();
      if (!emptied || keeps_emptied_lines_) kept.append(line).append(part.substr(end, next - end));
      part.remove_prefix(next);
    }
    write_all(file, kept, "a temporary file");
  }
}

}  // namespace gauntlet::compare
