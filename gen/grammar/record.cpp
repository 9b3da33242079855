#include "gen/grammar/record.h"

#include "core/base/text.h"

namespace gauntlet::gen {

Record::Record(const Grammar& grammar) : grammar_(grammar) {
  memory_.values.resize(grammar.variables.size());
  memory_.elements.resize(grammar.variables.size());
  memory_.namesakes.resize(grammar.variables.size());
  for (const VarId id : grammar.columns) memory_.namesakes[id] = grammar[id].namesakes;
}

bool Record::in_domain(VarId id, Int value) const {
  return std::ranges::any_of(grammar_[id].domain.ranges,
                             [&](const Range& range) { return evaluate(range).contains(value); });
}

void Record::mark_negative(VarId id) {
  if (grammar_[id].remembered) memory_.elements[id].push_back(-1);
}

void Record::clear() {
  gap_ = nullptr;
  for (const VarId id : grammar_.running) memory_.values[id] = grammar_[id].start;
  for (std::vector<Int>& elements : memory_.elements) elements.clear();
}

void Record::save() {
  for (const VarId id : grammar_.running) saved_.push_back(memory_.values[id]);
  for (const VarId id : grammar_.columns) saved_.push_back(memory_.elements[id].size());
}

void Record::restore() {
  std::size_t at = saved_.size() - grammar_.running.size() - grammar_.columns.size();
  for (const VarId id : grammar_.running) memory_.values[id] = saved_[at++];
  for (const VarId id : grammar_.columns) {
    memory_.elements[id].resize(static_cast<std::size_t>(saved_[at++]));
  }
  release();
}

void Record::swap_with_saved() {
  std::size_t at = saved_.size() - grammar_.running.size() - grammar_.columns.size();
  for (const VarId id : grammar_.running) std::swap(memory_.values[id], saved_[at++]);
}

void Record::row_key(const std::vector<VarId>& ids, std::vector<Int>& key) const {
  key.clear();
  for (const VarId id : ids) {
    if (grammar_[id].role == Role::kScalar) {
      key.push_back(memory_.values[id]);
    } else {
      key.insert(key.end(), memory_.elements[id].begin(), memory_.elements[id].end());
      key.push_back(-kInfinity);
    }
  }
}

std::string Record::describe(const Expr& expr) const {
  std::vector<std::string> parts;
  for (const Term& term : expr.terms) {
    if (term.op != Op::kVariable && term.op != Op::kRunning) continue;
    const Variable& variable = grammar_[term.variable];
    if (variable.name.empty()) continue;
    const bool stated = variable.role == Role::kExtent && variable.domain.is_exact();
    std::string part = (stated ? variable.domain.text : variable.name) + " = " +
                       variable.notation.write(memory_.values[term.variable]);
    if (std::ranges::count(parts, part) == 0) parts.push_back(std::move(part));
  }
  return join(parts, ", ");
}

}  // namespace gauntlet::gen
