#include "gen/grammar/prose.h"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "core/base/text.h"

namespace gauntlet::gen {
namespace {

// How tightly an operation binds, and its TeX.
struct Operator {
  int binding;
  const char* form;
};
constexpr int kAtom = 9;

Operator operator_of(Op op) {
  switch (op) {
    case Op::kOr:
      return {1, R"({} \text{{ or }} {})"};
    case Op::kAnd:
      return {2, R"({} \text{{ and }} {})"};
    case Op::kNot:
      return {3, R"(\text{{not }} {})"};
    case Op::kLess:
      return {4, "{} < {}"};
    case Op::kAtMost:
      return {4, R"({} \le {})"};
    case Op::kEqual:
      return {4, "{} = {}"};
    case Op::kUnequal:
      return {4, R"({} \ne {})"};
    case Op::kAdd:
      return {5, "{} + {}"};
    case Op::kSubtract:
      return {5, "{} - {}"};
    case Op::kMultiply:
      return {6, R"({} \cdot {})"};
    case Op::kModulo:
      return {6, R"({} \bmod {})"};
    case Op::kNegate:
      return {6, "-{}"};
    case Op::kPower:
      return {8, "{}^{{{}}}"};
    case Op::kDivide:
      return {kAtom, R"(\lfloor {} / {} \rfloor)"};
    default:
      return {kAtom, ""};
  }
}

std::string tex_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("\\^~$|<>`*").find(c) != std::string_view::npos) {
      escaped += fmt::format("\\char{}{{}}", int{c});
    } else {
      escaped += std::string_view("{}_%#&").find(c) != std::string_view::npos ? std::string{'\\', c}
                                                                              : std::string{c};
    }
  }
  return escaped;
}

std::string tex_number(Int number, int places) {
  constexpr std::size_t kLeastZeros = 4;
  std::string digits = Notation{.places = places}.write(number);
  const std::size_t zeros = digits.size() - 1 - digits.find_last_not_of('0');
  if (places > 0 || number <= 0 || zeros < kLeastZeros || digits.size() - zeros > 1) return digits;
  const std::string ten = fmt::format("10^{{{}}}", zeros);
  return digits[0] == '1' ? ten : fmt::format(R"({} \cdot {})", digits[0], ten);
}

}  // namespace

std::string Prose::symbol(std::string_view name) {
  const bool numbered = name.size() > 1 && is_number(name.substr(1));
  if (std::isalpha(static_cast<unsigned char>(name.empty() ? ' ' : name[0])) != 0) {
    if (name.size() == 1) return std::string(name);
    if (numbered) return fmt::format("{{{}_{{{}}}}}", name[0], name.substr(1));
  }
  return fmt::format(R"(\mathit{{{}}})", tex_text(name));
}

std::string Prose::tex(std::string_view expression) const {
  return tex(parse_expression(expression, grammar_.at), 0);
}

std::string Prose::call(const Syntax& syntax) const {
  const std::string& name = syntax.name;
  std::vector<std::string> parts;
  parts.reserve(syntax.operands.size());
  for (const Syntax& operand : syntax.operands) parts.push_back(tex(operand, 0));
  if (name == "abs" || name == "len") return fmt::format(R"(\lvert {} \rvert)", parts[0]);
  if (name == "if")
    return fmt::format(R"(({1} \text{{ if }} {0} \text{{, else }} {2}))", parts[0], parts[1],
                       parts[2]);
  if (name == "sum" || name == "product") {
    return fmt::format(R"(\{} {})", name == "sum" ? "sum" : "prod", tex(syntax.operands[0], 6));
  }
  return fmt::format(R"(\{}({}))", name, join(parts, ", "));
}

std::string Prose::tex(const Syntax& syntax, int least_binding) const {
  const std::vector<Syntax>& operands = syntax.operands;
  auto [binding, form] = operator_of(syntax.op);
  std::string text;
  if (syntax.op == Op::kConstant) {
    text = tex_number(syntax.number, syntax.places);
    if (text.find_first_of("-^") != std::string::npos) binding = 6;
  } else if (syntax.op == Op::kBound) {
    text = symbol(syntax.name);
  } else if (is_quantifier(syntax.op)) {
    const char* words = syntax.op == Op::kAll   ? R"({3} \text{{ for all }} {1} \le {0} \le {2})"
                        : syntax.op == Op::kAny ? R"({3} \text{{ for some }} {1} \le {0} \le {2})"
                        : syntax.op == Op::kCount
                            ? R"(\lvert \lbrace {1} \le {0} \le {2} : {3} \rbrace \rvert)"
                            : R"(\sum_{{{0} = {1}}}^{{{2}}} {3})";
    binding = syntax.op == Op::kCount ? kAtom : syntax.op == Op::kSum ? 5 : 0;
    text = fmt::format(fmt::runtime(words), symbol(syntax.name), tex(operands[0], 5),
                       tex(operands[1], 5), tex(operands[2], syntax.op == Op::kSum ? 6 : 0));
  } else if (syntax.op == Op::kVariable) {
    const auto constant = grammar_.constants.find(syntax.name);
    if (constant != grammar_.constants.end()) return tex(constant->second, least_binding);
    text = symbol(syntax.name);
  } else if (syntax.op == Op::kElement) {
    text = fmt::format("{}_{{{}{}}}", symbol(syntax.name), tex(operands[0], 0),
                       operands.size() > 1 ? "," + tex(operands[1], 0) : "");
  } else if (syntax.op == Op::kText) {
    text = syntax.name.empty() ? R"(\text{nothing})"
                               : fmt::format(R"(\texttt{{{}}})", tex_text(syntax.name));
  } else if (syntax.op == Op::kCall) {
    text = call(syntax);
    if (syntax.name == "sum" || syntax.name == "product") binding = 5;
  } else if (operands.size() == 1) {
    text = fmt::format(fmt::runtime(form), tex(operands[0], syntax.op == Op::kNot ? 5 : 6));
  } else {
    const bool is_power = syntax.op == Op::kPower;
    const int level = syntax.op == Op::kDivide ? 6 : binding;
    const bool associates = syntax.op == Op::kAnd || syntax.op == Op::kOr || syntax.op == Op::kAdd;
    text = fmt::format(fmt::runtime(form),
                       tex(operands[0], is_power || level == 4 ? level + 1 : level),
                       tex(operands[1], is_power     ? 0
                                        : associates ? level
                                                     : level + 1));
  }
  return binding < least_binding ? "(" + text + ")" : text;
}

std::string Prose::name(VarId id) const { return "$" + symbol(grammar_[id].name) + "$"; }

std::string Prose::size(VarId extent) const {
  if (grammar_[extent].usual) return "any number of";
  std::vector<std::string> parts;
  for (const Range& range : grammar_[extent].domain.ranges) {
    parts.push_back(range.exact
                        ? fmt::format("${}$", tex(range.low.text))
                        : fmt::format("${}$ to ${}$", tex(range.low.text), tex(range.high.text)));
  }
  return listed(parts, "or");
}

std::string Prose::count(VarId extent, std::string_view noun) const {
  const std::string number = size(extent);
  return fmt::format("{} {}{}", number, noun, number == "$1$" ? "" : "s");
}

std::string Prose::noun(VarId id) const {
  switch (grammar_[id].notation.form) {
    case Notation::Form::kInteger:
      return grammar_[id].prime ? "prime" : "integer";
    case Notation::Form::kDecimal:
      return "decimal number";
    case Notation::Form::kCharacter:
      return "character";
    default:
      return "word";
  }
}

std::string Prose::elements(VarId id) const {
  const Variable& element = grammar_[id];
  const Domain& length = grammar_[element.length].domain;
  const std::string own = symbol(element.name);
  const std::string start = fmt::format("{}_{{{}}}", own, element.start);
  if (!length.is_exact())
    return fmt::format(R"(${}, {}_{{{}}}, \dots$)", start, own, element.start + 1);
  const std::string last = "(" + length.ranges[0].low.text + (element.start == 0 ? ") - 1" : ")");
  return fmt::format(R"(${}, \dots, {}_{{{}}}$)", start, own, tex(last));
}

std::string Prose::listed(const std::vector<std::string>& parts, std::string_view last) {
  if (parts.size() < 2) return join(parts, "");
  return fmt::format("{} {} {}", join({parts.begin(), parts.end() - 1}, ", "), last, parts.back());
}

std::string Prose::code(std::string_view text) {
  std::string fence = "`";
  while (text.find(fence) != std::string_view::npos) fence += '`';
  const bool padded =
      fence.size() > 1 || (text.starts_with(' ') && text.ends_with(' ') && !trim(text).empty());
  return fmt::format("{0}{1}{2}{1}{0}", fence, padded ? " " : "", printable(text));
}

std::string Prose::letters(std::string alphabet) {
  std::ranges::sort(alphabet);
  std::vector<std::string> parts;
  for (std::size_t first = 0, end = 1; first < alphabet.size(); first = end++) {
    const auto runs_on = [&](std::size_t i) {
      return i < alphabet.size() && alphabet[i] == alphabet[i - 1] + 1;
    };
    if (alphabet[first] == ' ') {
      parts.emplace_back("space");
      continue;
    }
    if (runs_on(end) && runs_on(end + 1) && runs_on(end + 2)) {
      while (runs_on(end)) ++end;
    }
    parts.push_back(code(alphabet.substr(first, 1)) +
                    (end - first > 1 ? " to " + code(alphabet.substr(end - 1, 1)) : ""));
  }
  return listed(parts);
}

}  // namespace gauntlet::gen
