#include "gen/grammar/grammar.h"

#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::gen {

Domain Domain::between(Int low, Int high, const Position& at) {
  return {{{Expr::constant(low, at), Expr::constant(high, at), low == high}},
          fmt::format("{}..{}", low, high),
          at};
}

Domain Domain::exactly(const Expr& expr) { return {{{expr, expr, true}}, expr.text, expr.at}; }

VarId Grammar::add(Variable variable) {
  if (variables.size() >= kMostVariables) {
    throw UserError(variable.at, fmt::format("a description is limited to {} values, sizes and "
                                             "branches; use an array or a repeat",
                                             kMostVariables));
  }
  variables.push_back(std::move(variable));
  return size() - 1;
}

bool Grammar::is_called(VarId id, std::string_view name) const {
  const Variable& variable = variables[id];
  for (const std::string& part : variable.path) {
    if (name != variable.name && name.starts_with(part + ".")) name.remove_prefix(part.size() + 1);
  }
  return name == variable.name;
}

std::string Grammar::label(VarId id) const {
  const Variable& variable = variables[id];
  const bool unique = std::ranges::count(variables, variable.name, &Variable::name) == 1;
  return unique || variable.path.empty() ? variable.name
                                         : join(variable.path, ".") + "." + variable.name;
}

}  // namespace gauntlet::gen
