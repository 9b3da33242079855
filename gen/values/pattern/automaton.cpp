#include "gen/values/pattern/automaton.h"

#include <re2/re2.h>

#include <algorithm>
#include <bitset>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kMostNodes = 20'000;
constexpr std::size_t kMostStates = 4096;
constexpr int kUnbounded = -1;

using ByteSet = std::bitset<128>;

struct Regex {
  enum class Form { kSet, kSequence, kChoice, kRepeat };

  Form form = Form::kSequence;
  std::size_t set = 0;
  std::vector<Regex> parts;
  int least = 0;
  int most = 0;
};

[[noreturn]] void fail_too_large(const Node& pattern) {
  pattern.fail("this pattern is too intricate; for a long text use * or + and give its 'length'");
}

// Takes apart an expression that RE2 has accepted.
class RegexParser {
 public:
  explicit RegexParser(const Node& pattern) : pattern_(pattern), rest_(pattern.as_text()) {
    if (std::ranges::any_of(rest_, [](char c) { return c < ' ' || c > '~'; })) {
      pattern.fail("a pattern holds printable ASCII; for other text use {word: [...]}");
    }
    const RE2 whole(pattern.text, RE2::Quiet);
    if (!whole.ok()) pattern.fail("this is no regular expression: " + printable(whole.error()));
    accept("^");
  }

  Regex choice() {
    Regex all{.form = Regex::Form::kChoice};
    do {
      Regex& sequence = all.parts.emplace_back();
      while (!rest_.empty() && rest_ != "$" && rest_[0] != '|' && rest_[0] != ')')
        sequence.parts.push_back(repeated(atom()));
    } while (accept("|"));
    return all;
  }

  std::vector<ByteSet> sets;

 private:
  bool accept(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  Regex repeated(Regex part) {
    static const RE2 kCounts(R"(\{(0|[1-9]\d{0,3})(,(0|[1-9]\d{0,3})?)?\})");
    Regex repeat{.form = Regex::Form::kRepeat, .most = kUnbounded};
    re2::StringPiece text(rest_.data(), rest_.size());
    std::string comma;
    std::string most;
    if (RE2::Consume(&text, kCounts, &repeat.least, &comma, &most)) {
      rest_.remove_prefix(rest_.size() - text.size());
      repeat.most = comma.empty() ? repeat.least : most.empty() ? kUnbounded : std::stoi(most);
    } else if (accept("+")) {
      repeat.least = 1;
    } else if (accept("?")) {
      repeat.most = 1;
    } else if (!accept("*")) {
      return part;
    }
    accept("?");
    repeat.parts.push_back(std::move(part));
    return repeat;
  }

  Regex atom() {
    static const RE2 kAtom(
        R"((\[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]])*\]|\\[pPx]\{[^}]*\}|\\x..|\\[pP].|\\.|.))");
    if (accept("(")) {
      if (!accept("?:") && rest_.starts_with('?'))
        pattern_.fail("a pattern takes no flags or named groups");
      Regex inner = choice();
      if (!accept(")"))
        pattern_.fail("'$' can only end a pattern, which always matches the whole value");
      return inner;
    }
    re2::StringPiece rest(rest_.data(), rest_.size());
    std::string text;
    RE2::Consume(&rest, kAtom, &text);
    rest_.remove_prefix(text.size());
    const auto [known, is_new] = known_.emplace(text, sets.size());
    if (is_new) {
      const RE2 one(text, RE2::Quiet);
      ByteSet& set = sets.emplace_back();
      for (char c = ' '; c <= '~' && one.ok(); ++c) set[c] = RE2::FullMatch(std::string(1, c), one);
      if (set.none())
        pattern_.fail(fmt::format("in this pattern, '{}' stands for no printable character", text));
    }
    return {.form = Regex::Form::kSet, .set = known->second};
  }

  const Node& pattern_;
  std::string_view rest_;
  std::map<std::string, std::size_t> known_;
};

// Thompson's construction, from the end backwards. Node 0 accepts.
class Paths {
 public:
  struct Point {
    std::optional<std::size_t> set;  // of the letter that leads on; with none, the ways are free
    std::vector<int> ways;
  };

  explicit Paths(const Node& pattern) : pattern_(pattern) {}

  int build(const Regex& regex, int next) {
    if (++parts_ > 4 * kMostNodes) fail_too_large(pattern_);
    if (regex.form == Regex::Form::kSet) return add({regex.set, {next}});
    if (regex.form == Regex::Form::kSequence) {
      for (auto part = regex.parts.rbegin(); part != regex.parts.rend(); ++part)
        next = build(*part, next);
      return next;
    }
    if (regex.form == Regex::Form::kChoice) {
      Point fork;
      for (const Regex& part : regex.parts) fork.ways.push_back(build(part, next));
      return add(std::move(fork));
    }
    int start = regex.most == kUnbounded ? add({}) : next;
    if (regex.most == kUnbounded) {
      const int again = build(regex.parts[0], start);
      points[start].ways = {again, next};
    }
    for (int i = regex.least; i < regex.most; ++i)
      start = add({{}, {build(regex.parts[0], start), next}});
    for (int i = 0; i < regex.least; ++i) start = build(regex.parts[0], start);
    return start;
  }

  // The points that take a letter or accept, and that free ways lead to from these.
  std::vector<int> closure(std::vector<int> pending) {
    ++visit_;
    visited_.resize(points.size());
    std::vector<int> found;
    while (!pending.empty()) {
      if (++work_ > kMostNodes * kMostStates / 4) fail_too_large(pattern_);
      const int at = pending.back();
      pending.pop_back();
      if (std::exchange(visited_[at], visit_) == visit_) continue;
      if (at == 0 || points[at].set) {
        found.push_back(at);
      } else {
        pending.insert(pending.end(), points[at].ways.begin(), points[at].ways.end());
      }
    }
    std::ranges::sort(found);
    return found;
  }

  std::vector<Point> points = {{}};

 private:
  int add(Point point) {
    if (points.size() == kMostNodes) fail_too_large(pattern_);
    points.push_back(std::move(point));
    return static_cast<int>(points.size()) - 1;
  }

  const Node& pattern_;
  std::size_t parts_ = 0;
  std::size_t work_ = 0;
  std::size_t visit_ = 0;
  std::vector<std::size_t> visited_;
};

}  // namespace

Automaton::Automaton(const Node& pattern) {
  RegexParser parser(pattern);
  Paths paths(pattern);
  const int start = paths.build(parser.choice(), 0);

  std::vector<std::vector<bool>> classes;  // each by the sets that hold it
  for (char c = ' '; c <= '~'; ++c) {
    std::vector<bool> holders;
    holders.reserve(parser.sets.size());
    for (const ByteSet& set : parser.sets) holders.push_back(set[c]);
    if (std::find(holders.begin(), holders.end(), true) == holders.end()) continue;
    alphabet_ += c;
    classes_.push_back(static_cast<int>(std::ranges::find(classes, holders) - classes.begin()));
    if (std::cmp_equal(classes_.back(), classes.size())) classes.push_back(std::move(holders));
  }
  if (alphabet_.empty()) pattern.fail("a pattern needs at least one character");

  std::vector<std::vector<int>> subsets = {paths.closure({start})};
  std::map<std::vector<int>, int> numbers = {{subsets[0], 0}};
  std::vector<bool> accepting;
  for (std::size_t state = 0; state < subsets.size(); ++state) {
    if (subsets.size() > kMostStates) fail_too_large(pattern);
    accepting.push_back(subsets[state][0] == 0);
    std::vector<int>& steps = steps_.emplace_back();
    for (const std::vector<bool>& holders : classes) {
      std::vector<int> moved;
      for (const int at : subsets[state]) {
        const Paths::Point& point = paths.points[at];
        if (point.set && holders[*point.set]) moved.push_back(point.ways[0]);
      }
      if (moved.empty()) {
        steps.push_back(kStuck);
        continue;
      }
      const auto [known, is_new] = numbers.emplace(paths.closure(std::move(moved)), subsets.size());
      if (is_new) subsets.push_back(known->first);
      steps.push_back(known->second);
    }
  }
  find_lengths(pattern, std::move(accepting));
}

void Automaton::find_lengths(const Node& pattern, std::vector<bool> accepting) {
  std::unordered_map<std::vector<bool>, std::size_t> seen;
  std::vector<bool> now = std::move(accepting);
  while (seen.emplace(now, finishing_.size()).second) {
    if (finishing_.size() > kMostStates) fail_too_large(pattern);
    finishing_.push_back(now);
    for (std::size_t state = 0; state < steps_.size(); ++state) {
      now[state] = std::ranges::any_of(
          steps_[state], [&](int to) { return to != kStuck && finishing_.back()[to]; });
    }
  }
  settled_ = seen[now];
}

const std::vector<bool>& Automaton::finishing(Int letters) const {
  if (letters >= Int{finishing_.size()})
    letters = settled_ + (period() == 1 ? 0 : (letters - settled_) % period());
  return finishing_[static_cast<std::size_t>(letters)];
}

}  // namespace gauntlet::gen
