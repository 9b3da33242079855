// Faults for C++, found from tokens alone. The two things that tokens do not tell are guessed: a
// '<' opens template arguments if only what can be part of a type stands before a matching '>', and
// a statement is an expression, not a declaration, if an operator follows its first name.

#include <map>
#include <set>

#include <fmt/core.h>

#include "judge/mutants/fault_list.h"

namespace gauntlet::judge {
namespace {

bool is_keyword_before_expression(const Token& token) {
  return token.is_any({"return", "else", "do", "case", "throw", "delete", "and", "or", "not"});
}

class CppScanner {
 public:
  explicit CppScanner(const Code& code) : code_(code), faults_(code) {}

  std::vector<Fault> scan() {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (starts_statement(i)) {
        const std::size_t end = end_of_expression_statement(i);
        if (end < code_.size() && leaves_output_alone(i, end)) {
          i = end;
          continue;
        }
        if (end < code_.size()) faults_.drop(i, end, ";");
      }
      visit(i);
    }
    return faults_.take();
  }

 private:
  void visit(std::size_t i) {
    const Token& token = code_[i];
    if (token.is("<")) mark_template_arguments(i);
    if (token.is("[")) mark_array_bound(i);
    if (token.is_any({"if", "for", "while"})) visit_control(i);
    if (!angle_brackets_.contains(i) && !code_[i - 1].is("operator")) faults_.change_comparison(i);
    // A larger array is no fault.
    if (!array_bounds_.contains(i)) faults_.change_constant(i, +1);
    faults_.change_constant(i, -1);
    narrow(i);
  }

  bool starts_statement(std::size_t i) const {
    return i == body_ || (i > body_ && code_[i - 1].is_any({";", "{", "}", "else", "do"}));
  }

  // Its ';', or the size of the code if something else starts here.
  std::size_t end_of_expression_statement(std::size_t i) const {
    if (code_[i].is_any({"break", "continue", "return"})) {
      return code_[i + 1].is(";") ? i + 1 : code_.size();
    }
    std::size_t name = code_[i].is_any({"++", "--", "*"}) ? i + 1 : i;
    while (code_[name + 1].is("::")) name += 2;
    const Token& next = code_[name + 1];
    const bool expression =
        code_[name].is_word() && !is_keyword_before_expression(code_[name]) &&
        !code_[name].is_any({"if", "for", "while", "switch", "catch", "auto"}) &&
        (next.is_any({"(", "[", ".", "->", "++", "--", "<<", ">>"}) ||
         (next.kind == Token::Kind::kSymbol && next.text.ends_with('=')) ||
         (name > i && next.is(";")));
    // A constructor, or a macro that stands for a loop, has a block before any ';'.
    const std::size_t end = expression ? code_.find(i, ";") : code_.size();
    for (std::size_t j = i; expression && j < end; ++j) {
      if (code_[j].is("{")) return code_[j - 1].is_any({"=", "(", ","}) ? end : code_.size();
    }
    return end;
  }

  // No test could tell a fault in a probe, a debugging line or the tuning of streams.
  bool leaves_output_alone(std::size_t first, std::size_t last) const {
    for (std::size_t i = first; i < last; ++i) {
      if (code_[i].is_any({"cerr", "clog", "stderr", "assert", "static_assert", "sync_with_stdio",
                           "reserve"}) ||
          (code_[i].is("tie") && code_[i - 1].is_any({".", "->"}))) {
        return true;
      }
    }
    return false;
  }

  void visit_control(std::size_t keyword) {
    if (!code_[keyword + 1].is("(")) return;
    const std::size_t close = code_.find(keyword + 2, ")");
    if (close == code_.size()) return;
    body_ = std::max(body_, close + 1);
    if (code_[keyword].is("if") || code_[close + 1].is(";")) return;
    // The switch gives the counter a scope and keeps the loop one statement, which an `if` would
    // not do before an `else`.
    const std::size_t before = code_[keyword].offset;
    const std::size_t after = code_[close].end();
    for (const int turns : {1, 2}) {
      faults_.cap_loop(
          keyword, turns,
          {{before, before, "switch (int mutant_turns = 0) default: "},
           {after, after, fmt::format(" if (mutant_turns++ == {}) break; else", turns)}});
    }
  }

  void mark_template_arguments(std::size_t open) {
    if (!code_[open - 1].is_word()) return;
    int depth = 0;
    int parentheses = 0;
    for (std::size_t i = open; i < code_.size() && parentheses >= 0; ++i) {
      const Token& token = code_[i];
      if (token.is_any({"<", ">", ">>"})) {
        depth += token.is("<") ? 1 : -static_cast<int>(token.text.size());
        if (depth > 0) continue;
        if (parentheses == 0) angle_brackets_.insert({open, i});
        return;
      }
      parentheses += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
      const bool in_type = (token.is_word() && !is_keyword_before_expression(token)) ||
                           token.kind == Token::Kind::kNumber ||
                           token.is_any({"::", ",", "*", "&", "+", "-", "(", ")", "."});
      if (!in_type) return;
    }
  }

  void mark_array_bound(std::size_t open) {
    const Token& type = code_[open - 2];
    const bool declared =
        code_[open - 1].is_word() &&
        ((type.is_word() && !is_keyword_before_expression(type)) ||
         angle_brackets_.contains(open - 2) || (type.is(",") && array_bounds_.contains(open - 3)));
    if (!declared && !array_bounds_.contains(open - 1)) return;
    const std::size_t close = code_.find(open + 1, "]");
    for (std::size_t i = open; i <= close && close < code_.size(); ++i) array_bounds_.insert(i);
  }

  void narrow(std::size_t i) {
    const Token& token = code_[i];
    if (token.kind == Token::Kind::kNumber && token.text.size() > 2 &&
        (token.text.ends_with("LL") || token.text.ends_with("ll"))) {
      faults_.replace(i, i, std::string(token.text.substr(0, token.text.size() - 2)));
    } else if (token.is("long") && !code_[i - 1].is("long") && !code_[i + 1].is("double")) {
      std::size_t last = code_[i + 1].is("long") ? i + 1 : i;
      if (code_[last + 1].is("int")) ++last;
      faults_.replace(i, last, "int");
      if (code_[i - 1].is("typedef")) narrower_[code_[last + 1].text] = "int";
      if (code_[i - 3].is("using")) narrower_[code_[i - 2].text] = "int";
    } else if (token.is("int") && declares_variable(i)) {
      faults_.replace(i, i, "short");
    } else if (narrower_.contains(token.text) && !code_[i - 1].is_any({"long", "int"})) {
      faults_.replace(i, i, narrower_.at(token.text));
    }
  }

  // Narrowing every `int` of a parameter or a loop counter would mostly add mutants that no input
  // can expose.
  bool declares_variable(std::size_t type) const {
    return starts_statement(type) && !code_[type + 2].is("(");
  }

  const Code& code_;
  FaultList faults_;
  std::size_t body_ = 0;  // the first token after the header of the latest if, for or while
  std::set<std::size_t> angle_brackets_;
  std::set<std::size_t> array_bounds_;
  std::map<std::string_view, std::string> narrower_{{"int64_t", "int32_t"},
                                                    {"uint64_t", "uint32_t"},
                                                    {"__int128", "long long"},
                                                    {"__int128_t", "int64_t"},
                                                    {"double", "float"}};
};

}  // namespace

std::vector<Fault> find_cpp_faults(const Code& code) { return CppScanner(code).scan(); }

}  // namespace gauntlet::judge
