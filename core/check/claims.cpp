#include "core/check/claims.h"

#include <algorithm>

#include <pugixml.hpp>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compare/real.h"

namespace gauntlet {
namespace {

constexpr std::string_view kPartly = "partially correct (";
constexpr std::string_view kPointsWord = "points ";
constexpr std::string_view kAfterReport = "See file to check exit message";
constexpr std::string_view kBlanks = " \t\r\n";

// With which testlib starts the message that goes with an exit code.
std::string_view verdict_words(int code) {
  switch (code) {
    case kOk:
      return "ok ";
    case kWrong:
      return "wrong answer ";
    case kBadFormat:
    case kDirt:
      return "wrong output format ";
    case kFail:
      return "FAIL ";
    case kPoints:
      return kPointsWord;
    case kEof:
      return "unexpected eof ";
    default:
      return kPartly;
  }
}

// The start and the end of stderr, without what they share.
std::string all_errors(const RunResult& run) {
  if (run.error_head == run.error_tail) return run.error_head;
  const std::string_view head = run.error_head;
  const std::string_view tail = run.error_tail;
  for (std::size_t shared = std::min(head.size(), tail.size()); shared > 0; --shared) {
    if (head.ends_with(tail.substr(0, shared)))
      return run.error_head + run.error_tail.substr(shared);
  }
  return run.error_head + "\n" + run.error_tail;
}

// Whether a file holds `words`, however it spaces them.
bool file_holds(const fs::path& file, std::string_view words) {
  const auto append_solid = [](std::string& to, std::string_view text) {
    std::ranges::copy_if(text, std::back_inserter(to),
                         [](char c) { return static_cast<unsigned char>(c) > ' '; });
  };
  std::string wanted;
  append_solid(wanted, words);
  std::string near;
  bool found = false;
  read_blocks(file, [&](std::string_view block) {
    if (found) return;
    near.erase(0, near.size() - std::min(near.size(), wanted.size()));
    append_solid(near, block);
    found = near.find(wanted) != std::string::npos;
  });
  return found;
}

bool is_score(std::optional<double> score, std::optional<double> most) {
  return score && *score >= 0 && (!most || *score <= *most * (1 + 1e-9));
}

// Keeps the items that are `wanted`, if any is.
template <typename Item, typename Predicate>
void prefer(std::vector<Item>& items, const Predicate& wanted) {
  std::vector<Item> kept;
  std::ranges::copy_if(items, std::back_inserter(kept), wanted);
  if (!kept.empty()) items = std::move(kept);
}

// One "points X" on stderr.
struct Mention {
  std::size_t line = 0;
  std::size_t column = 0;
  std::string_view words;
  double score = 0;
};

std::vector<Mention> mentions_of_points(const std::vector<std::string>& lines) {
  std::vector<Mention> mentions;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    for (std::size_t at = 0; (at = line.find(kPointsWord, at)) != std::string_view::npos; ++at) {
      const std::string_view rest = trim(line.substr(at + kPointsWord.size()));
      const std::string_view number = rest.substr(0, rest.find_first_of(kBlanks));
      if (const std::optional<double> score = compare::parse_real(number)) {
        mentions.push_back({i, at, {line.data() + at, number.data() + number.size()}, *score});
      }
    }
  }
  return mentions;
}

}  // namespace

bool is_built_with_testlib(const Program& program) {
  return !program.folder.empty() &&
         std::ranges::any_of(list_files(program.folder), [](const fs::path& file) {
           return read_file(file, 4) == "\177ELF" && file_holds(file, kAfterReport);
         });
}

Claim read_report(const fs::path& report) {
  pugi::xml_document document;
  document.load_file(report.c_str(), pugi::parse_default, pugi::encoding_utf8);
  const pugi::xml_node result = document.child("result");
  std::string text = result.text().get();
  if (const pugi::xml_attribute share = result.attribute("pctype")) {
    return Claim{compare::parse_real(share.value()), text};
  }
  const pugi::xml_attribute points = result.attribute("points");
  if (!points) return Claim{std::nullopt, text};
  text.erase(0, text.find(' '));  // It starts with the score again.
  return Claim{compare::parse_real(points.value()), text};
}

TestlibWords::TestlibWords(const RunResult& run, fs::path output)
    : code_(run.code),
      output_(std::move(output)),
      text_(trim(replace_all(all_errors(run), kAfterReport, ""))),
      lines_(split_lines(text_)) {}

bool TestlibWords::may_be_quoted(std::string_view words) const {
  return !output_.empty() && file_holds(output_, words);
}

bool TestlibWords::is_verdict_line(std::string_view line) const {
  return line.starts_with(verdict_words(code_)) || line == trim(verdict_words(code_));
}

std::optional<Claim> TestlibWords::claim(std::optional<double> most) const {
  if (std::optional<Claim> partly = partly_correct()) return partly;
  return code_ == kPoints ? std::optional(points(most)) : std::nullopt;
}

// _pc(n) exits with n or 50 + n, which can be any other verdict's code. Where it is in doubt, a
// contestant who prints these words must not gain by them.
std::optional<Claim> TestlibWords::partly_correct() const {
  const std::string_view other = verdict_words(code_);
  const bool shares_code = other != kPartly;
  if (text_.find(kPartly) == std::string::npos) return std::nullopt;
  const bool in_output = may_be_quoted(kPartly);
  for (auto line = lines_.rbegin(); line != lines_.rend(); ++line) {
    for (const int n : {code_, code_ - 50}) {
      const std::string words = std::string(kPartly) + std::to_string(n) + ")";
      const std::size_t at = n < 0 ? std::string::npos : line->find(words);
      if (at == std::string::npos) continue;
      if (shares_code) {
        const bool quoted = output_.empty() ? at > 0 : in_output;
        const bool after_verdict = text_.find(other) < text_.rfind(words);
        const bool doubted = code_ == kOk      ? quoted && is_verdict_line(*line)
                             : output_.empty() ? after_verdict || (quoted && code_ != kFail)
                                               : quoted;
        if (doubted) continue;
      }
      return Claim{n, line->substr(at + words.size())};
    }
    if (shares_code && line == lines_.rbegin() && is_verdict_line(*line)) break;
  }
  return std::nullopt;
}

Claim TestlibWords::points(std::optional<double> most) const {
  std::vector<Mention> mentions = mentions_of_points(lines_);
  if (mentions.empty()) return {};
  const auto agree = [&] {
    return std::ranges::all_of(mentions,
                               [&](const Mention& one) { return one.score == mentions[0].score; });
  };
  prefer(mentions, [&](const Mention& one) { return is_score(one.score, most); });
  // Each look reads the contestant's output, so a flood of mentions is left undecided.
  constexpr std::size_t kMostLooks = 16;
  if (!agree() && mentions.size() <= kMostLooks) {
    prefer(mentions, [&](const Mention& one) { return !may_be_quoted(one.words); });
  }
  // What follows a line's opening score is its message.
  std::size_t opened = SIZE_MAX;
  std::erase_if(mentions, [&](const Mention& one) {
    if (one.column == 0) opened = one.line;
    return one.column > 0 && one.line == opened;
  });
  const Mention& last = mentions.back();
  const bool has_last_word = last.line + 1 == lines_.size() && last.column == 0;
  if (!agree() && (!has_last_word || may_be_quoted(last.words))) return {};
  return {last.score, lines_[last.line].substr(last.column + last.words.size())};
}

std::string TestlibWords::message(const std::string& reported) const {
  const auto verdict =
      std::ranges::find_if(lines_, [&](const std::string& line) { return is_verdict_line(line); });
  if (verdict != lines_.end()) return join({verdict, lines_.end()}, "\n");
  return reported.empty() ? text_ : reported;
}

bool TestlibWords::shows(std::string_view mark) const {
  return ("\n" + text_).find(mark) != std::string::npos && !is_verdict_line(lines_.back()) &&
         !may_be_quoted(mark);
}

std::optional<double> cms_score(const fs::path& printed, std::optional<double> most) {
  const std::string whole = read_file(printed);
  const std::string_view text = trim(whole);
  const std::optional<double> first = compare::parse_real(trim(text.substr(0, text.find('\n'))));
  if (is_score(first, most)) return first;
  std::optional<double> found;
  bool agreed = true;
  const auto consider = [&](std::string_view word) {
    const std::optional<double> score = compare::parse_real(trim(word));
    if (!is_score(score, most)) return;
    agreed = agreed && (!found || found == score);
    found = score;
  };
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find('\n', at), text.size());
    consider(text.substr(at, end - at));
  }
  if (!found && !first) {
    consider(text.substr(0, text.find_first_of(kBlanks)));
    consider(text.substr(text.find_last_of(kBlanks) + 1));
  }
  if (!found) return first;
  return agreed ? found : std::nullopt;
}

}  // namespace gauntlet
