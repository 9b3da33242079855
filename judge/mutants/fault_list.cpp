#include "judge/mutants/fault_list.h"

#include <array>
#include <charconv>
#include <cstdint>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::judge {

std::string FaultList::quote(std::size_t first, std::size_t last) const {
  constexpr std::size_t kMostShown = 40;
  std::string text;
  for (std::size_t i = first; i <= last; ++i) {
    if (i > first && code_[i].offset > code_[i - 1].end()) text += ' ';
    text += code_[i].text;
  }
  return '\'' + printable_line(text, kMostShown) + '\'';
}

void FaultList::replace(std::size_t first, std::size_t last, const std::string& text) {
  faults_.push_back({code_[first].line,
                     fmt::format("{} became '{}'", quote(first, last), text),
                     {{code_[first].offset, code_[last].end(), text}}});
}

void FaultList::change_comparison(std::size_t i) {
  constexpr std::array<std::pair<const char*, const char*>, 3> kConfused{
      {{"<", "<="}, {">", ">="}, {"==", "!="}}};
  for (const auto& [one, other] : kConfused) {
    if (code_[i].is(one)) replace(i, i, other);
    if (code_[i].is(other)) replace(i, i, one);
  }
}

void FaultList::change_constant(std::size_t i, int step) {
  if (code_[i].kind != Token::Kind::kNumber) return;
  std::string text(code_[i].text);
  std::erase_if(text, [](char c) { return c == '\'' || c == '_'; });
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const std::string suffix = text.substr(end - text.data());
  const bool octal = text[0] == '0' && value != 0;
  const bool integer = suffix.find_first_not_of("uUlL") == std::string::npos;
  if (error != std::errc{} || octal || !integer || value == INT64_MAX) return;
  value += step;
  replace(i, i, value < 0 ? fmt::format("({}{})", value, suffix) : std::to_string(value) + suffix);
}

void FaultList::drop(std::size_t first, std::size_t last, const std::string& empty_statement) {
  faults_.push_back({code_[first].line,
                     quote(first, last) + " is dropped",
                     {{code_[first].offset, code_[last].end(), empty_statement}}});
}

void FaultList::cap_loop(std::size_t keyword, int turns, std::vector<Fault::Edit> edits) {
  faults_.push_back({code_[keyword].line,
                     fmt::format("the {} loop runs at most {}", quote(keyword, keyword),
                                 turns == 1 ? "once" : "twice"),
                     std::move(edits)});
}

}  // namespace gauntlet::judge
