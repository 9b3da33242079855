#include "gen/description/constraints.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"

namespace gauntlet::gen {

void Constraints::note(const std::string& fact, const std::string& within) {
  const std::string line = fmt::format("- {}{}\n", fact, within.empty() ? "" : ", " + within);
  if (std::ranges::count(lines_, line) == 0) lines_.push_back(line);
}

std::string Constraints::bounds(VarId id) const {
  const Variable& variable = grammar_[id];
  const Notation& notation = variable.notation;
  std::string own = Prose::symbol(variable.name);
  if (variable.role == Role::kElement && !variable.is_text) {
    const bool is_table = variable.length == kNoVar && variable.path.empty();
    if (variable.length != kNoVar || is_table)
      own += is_table ? "_{i,j}" : "_{" + index_of(variable) + "}";
  }
  if (notation.form == Notation::Form::kCharacter) {
    return variable.role == Role::kScalar
               ? fmt::format("${}$ is one of {}", own, Prose::letters(notation.alphabet))
               : fmt::format("{} consists of {}", prose_.name(id),
                             Prose::letters(notation.alphabet));
  }
  std::vector<std::string> parts;
  parts.reserve(notation.words.size());
  for (const std::string& word : notation.words) parts.push_back(Prose::code(word));
  if (!parts.empty()) return fmt::format("${}$ is {}", own, Prose::listed(parts, "or"));
  for (const Range& range : variable.domain.ranges) {
    const std::string low = prose_.tex(range.low.text);
    parts.push_back(
        range.exact ? fmt::format("${} = {}$", own, low)
                    : fmt::format(R"(${} \le {} \le {}$)", low, own, prose_.tex(range.high.text)));
  }
  std::string text = Prose::listed(parts, "or");
  if (notation.places == 0) return text;
  return fmt::format("{}, with {} {} after the point", text,
                     notation.least_places == notation.places ? "exactly"
                     : notation.least_places == 0             ? "at most"
                                                  : fmt::format("{} to", notation.least_places),
                     counted(notation.places, "digit"));
}

std::string Constraints::index_of(const Variable& element) const {
  const std::string& name = grammar_[element.index].written_name;
  return name.empty() ? "i" : Prose::symbol(name);
}

void Constraints::note_value(VarId id, const std::string& within) {
  const Variable& variable = grammar_[id];
  if (!variable.is_picked) note(bounds(id), within);
  if (variable.notation.spelling.width > 1) {
    note(fmt::format("{} is filled with zeros to {} digits", prose_.name(id),
                     variable.notation.spelling.width),
         within);
  }
  std::string value = prose_.name(id);
  if (!variable.tuple.empty()) {
    std::vector<std::string> parts;
    parts.reserve(variable.tuple.size());
    for (const VarId part : variable.tuple) parts.push_back(Prose::symbol(grammar_[part].name));
    value = fmt::format("$({})$", join(parts, ", "));
  }
  const auto pool_name = [&](std::size_t pool) {
    return "$" + Prose::symbol(grammar_.pools[pool].name) + "$";
  };
  for (const std::size_t pool : variable.fills) {
    if (grammar_.pools[pool].unordered)
      note("The order within a tuple of " + pool_name(pool) + " does not matter", "");
    if (grammar_.pools[pool].name != variable.name)
      note(fmt::format("{} is added to {}", value, pool_name(pool)), within);
  }
  if (!variable.pool) return;
  const PoolRule& rule = *variable.pool;
  const std::string pool = pool_name(rule.pool);
  if (rule.most < kInfinity)
    note(fmt::format("{} has at most ${}$ different values", pool, rule.most),
         std::ranges::count(grammar_.root.pools, rule.pool) > 0 ? "" : within);
  if (rule.demand == PoolRule::Demand::kNew)
    note(fmt::format("{} is not yet in {}", value, pool), within);
  if (rule.picks()) {
    note(fmt::format(
             "{} is one of the values of {} so far{}", value, pool,
             rule.demand == PoolRule::Demand::kTakenOut ? ", and is then removed from them" : ""),
         within);
  }
}

}  // namespace gauntlet::gen
