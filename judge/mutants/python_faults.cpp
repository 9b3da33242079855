// Faults for Python, found one logical line at a time. Its integers cannot be made narrower.

#include <set>

#include <fmt/core.h>

#include "judge/mutants/fault_list.h"

namespace gauntlet::judge {
namespace {

class PythonScanner {
 public:
  explicit PythonScanner(const Code& code) : code_(code), faults_(code) {}

  std::vector<Fault> scan() {
    for (std::size_t first = 0; first < code_.size();) {
      std::size_t end = first;
      while (code_[end].kind != Token::Kind::kLineEnd) ++end;
      if (first < end && !leaves_output_alone(first, end)) visit_line(first, end);
      first = end + 1;
    }
    return faults_.take();
  }

 private:
  // No test could tell a fault in a probe, a debugging line or a docstring.
  bool leaves_output_alone(std::size_t first, std::size_t end) const {
    for (std::size_t i = first; i < end; ++i) {
      if (code_[i].is_any({"stderr", "assert", "import", "__name__"})) return true;
    }
    return first + 1 == end && code_[first].kind == Token::Kind::kQuoted;
  }

  void visit_line(std::size_t first, std::size_t end) {
    std::size_t body = first;
    if (code_[first].is_any({"if", "elif", "else", "for", "while", "def", "class", "try", "except",
                             "finally", "with", "async"}) ||
        code_[end - 1].is(":")) {
      const std::size_t colon = std::min(code_.find(first, ":"), end);
      if (colon < end) cap_loop(first, colon);
      body = colon + 1;
    }
    if (body < end && can_drop(body, end)) faults_.drop(body, end - 1, "pass");
    for (std::size_t i = first; i < end; ++i) {
      faults_.change_comparison(i);
      faults_.change_constant(i, +1);
      faults_.change_constant(i, -1);
      if (code_[i].is_word()) names_.insert(code_[i].text);
    }
  }

  // Without a name's first assignment the program would fail on any test at all.
  bool can_drop(std::size_t first, std::size_t end) const {
    const Token& head = code_[first];
    if (head.is_any({"pass", "global", "nonlocal", "@"})) return false;
    if (head.is("return")) return first + 1 == end;
    const bool assigns = code_[first + 1].is_any({"=", ",", ":"});
    return !assigns || names_.contains(head.text);
  }

  void cap_loop(std::size_t keyword, std::size_t colon) {
    const std::size_t in = code_.find(keyword, "in");
    const std::size_t end = code_[colon].offset;
    for (const int turns : {1, 2}) {
      if (code_[keyword].is("for") && in < colon) {
        const std::size_t start = code_[in].end();
        faults_.cap_loop(keyword, turns,
                         {{start, start, " __import__('itertools').islice(("},
                          {end, end, fmt::format("), {})", turns)}});
      } else if (code_[keyword].is("while") && !binds_a_name(keyword, colon)) {
        faults_.cap_loop(
            keyword, turns,
            {{code_[keyword].offset, code_[keyword].end(),
              "for mutant_turn in __import__('itertools').takewhile(lambda mutant_turn:"},
             {end, end, fmt::format(", range({}))", turns)}});
      }
    }
  }

  // Inside a lambda, := would bind the name where the loop's body cannot see it.
  bool binds_a_name(std::size_t first, std::size_t end) const {
    while (first < end && !code_[first].is(":=")) ++first;
    return first < end;
  }

  const Code& code_;
  FaultList faults_;
  std::set<std::string_view> names_;  // on the lines so far
};

}  // namespace

std::vector<Fault> find_python_faults(const Code& code) { return PythonScanner(code).scan(); }

}  // namespace gauntlet::judge
