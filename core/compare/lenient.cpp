// Nothing is ever dropped from the answer, so each of its items must be met. From the output only
// prompts are dropped, which start a line or follow another prompt:
//
//   question  "Enter 2 numbers (1-9):", or a whole line such as "Press Enter to exit"
//   label     other words up to a mark, as in "Sum:", with no number, symbol or word of denial
//
// A prompt that the answer has too is matched instead. No label is dropped after that, so a program
// gains nothing by printing both "Odd:" and "Even:".
#include "core/compare/lenient.h"

#include <algorithm>
#include <initializer_list>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/compare/prose.h"
#include "core/compare/token_rule.h"
#include "core/verdict/verdict.h"

namespace gauntlet::compare {
namespace {

constexpr std::size_t kLongestPrompt = 200;
constexpr std::size_t kMostPrompts = 10'000;

struct Prompt {
  std::size_t size = 0;  // 0 if there is none
  bool is_question = false;
};

bool is_any(const Item& item, std::initializer_list<std::string_view> words) {
  return item.kind == Item::Kind::kWord && std::ranges::count(words, item.meaning()) > 0;
}

// The bytes of the mark that `text` starts with; 0 if it is none.
std::size_t mark_size(std::string_view text) {
  for (const std::string_view mark : {":", "?", ">", "=", "：", "？"}) {
    if (text.starts_with(mark)) return mark.size();
  }
  return 0;
}

std::size_t first_mark(std::string_view line) {
  int depth = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '(' || line[i] == '[') ++depth;
    if (line[i] == ')' || line[i] == ']') --depth;
    if (depth <= 0 && mark_size(line.substr(i)) > 0) return i;
  }
  return line.npos;
}

bool is_label(std::string_view words, std::string_view marks, std::string_view rest) {
  if (trim(words).empty()) {
    const Item::Kind next = Prose(rest).next().kind;
    return rest.starts_with(' ') && (next == Item::Kind::kWord || next == Item::Kind::kNumber);
  }
  // "a > b" and "a != b" are statements.
  if (words.ends_with('!') || marks == "==" ||
      (marks.find('>') != marks.npos && (words.ends_with(' ') || !rest.starts_with(' ')))) {
    return false;
  }
  for (Prose prose(words);;) {
    const Item item = prose.next();
    if (item.kind != Item::Kind::kWord) return item.kind == Item::Kind::kEnd;
    if (is_any(item, {"not", "no", "non", "never", "isnt", "yes", "true", "false", "error",
                      "invalid", "wrong", "impossible", "minus", "negative"})) {
      return false;
    }
  }
}

Prompt prompt_at(std::string_view text) {
  std::string_view line = text.substr(0, kLongestPrompt);
  line = line.substr(0, line.find('\n'));
  const Item first = Prose(line).next();
  const bool commands = is_any(first, {"enter", "please", "press"});
  const std::size_t mark = first_mark(line);
  if (mark == line.npos) {
    if (!commands || line.size() == kLongestPrompt) return {};
    // A number at the end is more likely a result that was printed after the prompt.
    Prose prose(line);
    Item last;
    for (Item item; (item = prose.next()).kind != Item::Kind::kEnd;) last = item;
    return last.kind == Item::Kind::kNumber && !trim(line).ends_with(')')
               ? Prompt{}
               : Prompt{line.size(), true};
  }
  std::size_t end = mark;
  while (const std::size_t size = mark_size(line.substr(end))) end += size;
  if (commands || is_any(first, {"input", "type", "give", "insert", "provide", "choose", "select",
                                 "what", "which", "how"})) {
    return {end, true};
  }
  return {is_label(line.substr(0, mark), line.substr(mark, end - mark), line.substr(end)) ? end
                                                                                          : 0};
}

std::string without_spaces(std::string_view gap) {
  std::string kept(gap);
  std::erase_if(kept, [](char c) { return is_space(c); });
  return kept;
}

// How far the two texts agree. It is copied to look ahead.
struct Walk {
  const Comparison* comparison;
  Prose answer;
  Prose output;
  unsigned differences = 0;

  // Takes an item from each.
  bool step() {
    Item expected = answer.next();
    Item got = output.next();
    if (expected.kind != got.kind) return false;
    if (got.kind == Item::Kind::kNumber) {
      // The comma of 100,200 may part two numbers.
      if (got.text.starts_with(std::string(expected.text) + ",")) {
        output.give_back(got, expected.text.size());
      } else if (expected.text.starts_with(std::string(got.text) + ",")) {
        answer.give_back(expected, got.text.size());
      }
    }
    if (without_spaces(expected.gap) != without_spaces(got.gap)) differences |= kPunctuation;
    if (expected.text == got.text) return true;
    if (got.kind != Item::Kind::kNumber) {
      differences |= folded(got.text) == folded(expected.text) ? kLetterCase : kPunctuation;
      return expected.meaning() == got.meaning();
    }
    const auto plain = [](const Item& item) {
      return replace_all(std::string(item.text), ",", "");
    };
    if (tokens_agree(*comparison, plain(expected), plain(got), false) &&
        plain(expected) != plain(got)) {
      return true;
    }
    differences |= kNumberFormat;
    // The zeros of 00000101 are what was asked for.
    if (expected.text.size() > 2 && expected.text[0] == '0' && is_number(expected.text))
      return false;
    return expected.meaning() == got.meaning();
  }

  // Steps over the output's items before `end`, if there are any and all agree.
  bool step_to(const char* end) {
    Walk ahead = *this;
    while (Prose(ahead.output).next().text.data() < end) {
      if (!ahead.step()) return false;
    }
    if (ahead.output.offset() == output.offset()) return false;
    *this = ahead;
    return true;
  }
};

std::optional<std::string> whole(const Text& text, Offset most) {
  Window window(text.fd);
  std::string bytes;
  for (std::string_view part; !(part = window.load(text.start + bytes.size())).empty();) {
    bytes += part;
    if (bytes.size() > most) return std::nullopt;
  }
  return bytes;
}

}  // namespace

std::optional<unsigned> lenient_match(const Comparison& comparison, std::string_view answer,
                                      std::string_view output, Difference* first) {
  Walk walk{&comparison, Prose(answer), Prose(output)};
  std::size_t start = 0;  // where a prompt may begin, or npos
  bool matched_prompt = false;
  for (std::size_t dropped = 0; dropped <= kMostPrompts;) {
    const Item got = Prose(walk.output).next();
    if (const std::size_t line = got.gap.rfind('\n'); line != got.gap.npos) {
      start = walk.output.offset() + line + 1;
    }
    const Prompt prompt = start == output.npos ? Prompt{} : prompt_at(output.substr(start));
    const std::size_t end = start + prompt.size;
    if (prompt.size > 0 && walk.step_to(output.data() + end)) {
      matched_prompt = true;
      start = end;
    } else if (prompt.size > 0 && (prompt.is_question || !matched_prompt)) {
      ++dropped;
      walk.differences |= kPrompts;
      walk.output.skip_to(start = end);
    } else if (Prose before = walk.answer; !walk.step()) {
      if (first != nullptr) {
        *first = {.answer = static_cast<Offset>(before.next().text.data() - answer.data()),
                  .output = static_cast<Offset>(got.text.data() - output.data())};
      }
      return std::nullopt;
    } else if (got.kind == Item::Kind::kEnd) {
      return walk.differences != 0 ? walk.differences : unsigned{kPunctuation};
    } else {
      matched_prompt = false;
      start = output.npos;
    }
  }
  return std::nullopt;
}

std::optional<unsigned> lenient_match(const Comparison& comparison, const Text& answer,
                                      const Text& output, Offset most, Difference* first) {
  const std::optional<std::string> expected = whole(answer, most);
  const std::optional<std::string> got = expected ? whole(output, most) : std::nullopt;
  if (!got) return std::nullopt;
  Difference place;
  const std::optional<unsigned> found = lenient_match(comparison, *expected, *got, &place);
  if (first != nullptr && (place.answer > 0 || place.output > 0)) {
    *first = {.answer = answer.start + place.answer, .output = output.start + place.output};
  }
  return found;
}

}  // namespace gauntlet::compare
