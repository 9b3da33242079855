#include "gen/grammar/grammar.h"

namespace gauntlet::gen {
namespace {

std::vector<std::string> spellings_of(const Notation& notation) {
  std::vector<std::string> all = notation.words;
  for (const char letter : notation.alphabet) all.emplace_back(1, letter);
  return all;
}

}  // namespace

std::vector<Namesake> namesakes_of(const Grammar& grammar, VarId id) {
  const Variable& own = grammar[id];
  std::vector<Namesake> found;
  if (own.role != Role::kScalar) return found;
  // Words that only the others have get the places after its own.
  std::vector<std::string> spellings = spellings_of(own.notation);
  for (VarId other = 0; other < grammar.size(); ++other) {
    const Variable& variable = grammar[other];
    if (variable.role != Role::kScalar || variable.name != own.name ||
        variable.loops != own.loops || variable.branches == own.branches ||
        variable.notation.is_number() != own.notation.is_number() ||
        variable.notation.places > own.notation.places) {
      continue;
    }
    Namesake& namesake = found.emplace_back();
    namesake.variable = other;
    namesake.scale = power(10, own.notation.places - variable.notation.places);
    for (const std::string& spelling : spellings_of(variable.notation)) {
      if (std::ranges::count(spellings, spelling) == 0) spellings.push_back(spelling);
      namesake.codes.push_back(std::ranges::find(spellings, spelling) - spellings.begin());
    }
  }
  return found;
}

}  // namespace gauntlet::gen
