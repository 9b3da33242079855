#include "judge/counterexamples/hidden_tests.h"

#include <algorithm>
#include <cstring>

#include "core/base/files.h"
#include "core/base/text.h"

namespace gauntlet::judge {
namespace {

// Any large test holds most shorter runs of values. It counts the blanks between them.
constexpr std::size_t kLeastTelling = 8;

// The values with one blank between them, and a line feed before and after every line.
std::string evenly_spaced(std::string_view text) {
  std::string even = "\n";
  for (const char c : without_byte_order_mark(text)) {
    const bool ends_line = c == '\n' || c == '\r';
    if (!ends_line && c != ' ' && c != '\t') {
      even += c;
    } else if (even.back() != ' ' && even.back() != '\n') {
      even += ends_line ? '\n' : ' ';
    } else if (ends_line) {
      even.back() = '\n';
    }
  }
  if (even.back() == ' ') even.pop_back();
  if (even.back() != '\n') even += '\n';
  return even;
}

std::string on_one_line(std::string even) {
  std::ranges::replace(even, '\n', ' ');
  return even;
}

// memmem() takes linear time, also on a test that repeats one value.
bool holds(std::string_view text, std::string_view part) {
  return ::memmem(text.data(), text.size(), part.data(), part.size()) != nullptr;
}

}  // namespace

Problem without_hidden_tests(Problem problem) {
  for (Group& group : problem.groups) {
    if (!group.is_public) group.tests.clear();
  }
  problem.kept_folder.clear();
  return problem;
}

void HiddenTests::add(std::string_view input, bool is_public) {
  if (is_public) {
    public_.insert(evenly_spaced(input));
  } else {
    lines_.push_back(evenly_spaced(input));
    values_.push_back(on_one_line(lines_.back()));
  }
}

bool HiddenTests::given_away_by(std::string_view input) const {
  const std::string lines = evenly_spaced(input);
  if (public_.contains(lines)) return false;
  const std::string values = on_one_line(lines);
  // An empty input is a piece of nothing.
  if (lines.size() == 1) return std::ranges::count(lines_, lines) > 0;
  const auto is_telling = [](std::string_view run) { return trim(run).size() >= kLeastTelling; };
  const std::string_view body = std::string_view(values).substr(lines.find('\n', 1));
  const std::string_view run = is_telling(body) ? body : std::string_view(values);
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    if (values_[i] == values || holds(lines_[i], lines)) return true;
    if (is_telling(run) && holds(values_[i], run)) return true;
  }
  return false;
}

HiddenTests read_hidden_tests(const Problem& problem, const Suite& suite) {
  HiddenTests tests;
  for (const Test& test : suite.tests) {
    tests.add(read_file(test.input), problem.groups[test.group].is_public);
  }
  return tests;
}

}  // namespace gauntlet::judge
