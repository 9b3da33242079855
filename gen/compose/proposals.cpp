// What a Surveyor tries next.
#include <bit>
#include <set>

#include "gen/compose/clues.h"
#include "gen/compose/surveyor.h"

namespace gauntlet::gen {
namespace {

// Log-uniform.
std::uint64_t any_size(std::uint64_t least, std::uint64_t most, Rng& rng) {
  if (most <= least) return most;
  const std::uint64_t low = least << rng.below(std::bit_width((most - 1) / least));
  // Few different scopes, because each takes an analysis.
  return std::min(most, low + low * rng.below(3) / 2);
}

}  // namespace

Scope Surveyor::small_scope(Rng& rng) const {
  std::uint64_t scale = kSmallScales[rng.below(kSmallScales.size())];
  if (space().largest_scale() <= kSmallScales.back() && rng.one_in(2)) scale = kSmallScales.back();
  const std::uint64_t rows = rng.one_in(4) ? std::min(middle_, scale * scale / 2 + scale) : 0;
  return {scale, rows, stage_ == Stage::kLight};
}

Scope Surveyor::middle_scope(Rng& rng) const {
  constexpr std::uint64_t kMostRows = 2000;
  const bool light = rng.one_in(3);
  if (rng.below(4) >= (result.answers_rows ? 3U : 1U)) {
    return {any_size(16, middle_, rng), 0, light};
  }
  const std::uint64_t scale = any_size(3, 16, rng);
  if (result.answers_rows && rng.one_in(2)) return {scale, kMostRows, light};
  return {scale, any_size(32, result.answers_rows ? kMostRows : middle_, rng), light};
}

const Found* Surveyor::deep_parent(Rng& rng) const {
  const Survey::Influence* rarest = nullptr;
  std::uint64_t seen = 0;
  for (const auto& [id, influence] : result.influences) {
    if (influence.is_rare() && !influence.telling.empty() && rng.one_in(++seen))
      rarest = &influence;
  }
  return rarest != nullptr ? &rng.pick(rarest->telling) : nullptr;
}

const Found& Surveyor::rare_parent(Rng& rng) const {
  // From one edge, an edit of another variable finds a corner, where two conditions are tight.
  if (!result.edges.empty() && rng.one_in(3)) {
    const auto& [a, b] = rng.pick(result.edges);
    const auto count = [&](const Found& found) {
      const auto known = by_kind_.find(kind_of(found));
      return known == by_kind_.end() ? 0 : known->second.size();
    };
    return count(a) < count(b) ? a : b;
  }
  if (const Found* deep = rng.one_in(3) ? deep_parent(rng) : nullptr) return *deep;
  if (by_kind_.size() < 2 || rng.one_in(2)) return engine_.pool().pick(rng);
  const auto any = [&] { return &std::next(by_kind_.begin(), rng.below(by_kind_.size()))->second; };
  const std::vector<Found>* first = any();
  const std::vector<Found>* second = any();
  // A kind has no examples if its answers counted as another kind when they came.
  const std::vector<Found>& rarer = first->size() < second->size() ? *first : *second;
  return rarer.empty() ? engine_.pool().pick(rng) : rng.pick(rarer);
}

Candidate Surveyor::propose_new(bool breeds, Rng& rng) const {
  constexpr int kTries = 4;
  Candidate candidate = propose(breeds, rng);
  for (int i = 0; i < kTries && seen_.contains(candidate.input().text()); ++i) {
    // A known neighbour of another kind is still news.
    const Found parent = candidate.parent.lock();
    const Found& known = seen_.at(candidate.input().text());
    if (parent && known->tried.ready() && kind_of(parent) != kind_of(known) && rng.one_in(2)) break;
    if (i == 0) {
      candidate = propose(breeds, rng);
    } else {
      const Scope scope = small_scope(rng);
      candidate = {.tried = {space().sample_uniform(scope, rng)}, .scope = scope, .fresh = true};
    }
  }
  return candidate;
}

Candidate Surveyor::propose(bool breeds, Rng& rng) const {
  // Where a `where` refuses most of what is fresh, what it has taken is the better start.
  if (!means_->witnesses.empty() && 2 * result.refused > result.tried && !rng.one_in(4)) {
    const std::vector<Found>& met = result[stage_ == Stage::kMiddle ? stage_ : Stage::kLight].found;
    if (!met.empty()) {
      const Found& parent = rng.pick(met);
      return engine_.edited(parent, {std::max<std::uint64_t>(parent->scope.scale, 10)}, rng);
    }
  }
  if (stage_ == Stage::kMiddle) return propose_middle(rng);
  // While every answer is of one kind, edits have nothing to go by.
  if (!breeds || engine_.pool().empty() || rng.below(4) < (by_kind_.size() < 2 ? 3U : 2U)) {
    return engine_.fresh(small_scope(rng), rng);
  }
  const Found& parent = rare_parent(rng);
  const Scope scope{std::max<std::uint64_t>(parent->scope.scale, 10), parent->scope.rows,
                    stage_ == Stage::kLight};
  if (stage_ == Stage::kWide && parent->scope.light && rng.one_in(2)) {
    Candidate large = Engine::child(parent, space().magnify(parent->input(), rng));
    large.scope.light = false;
    large.parent.reset();
    if (large.input().text() != parent->input().text()) return large;
  }
  if (rng.one_in(2)) return Engine::child(parent, space().tweak(parent->input(), rng, scope));
  return engine_.edited(parent, scope, rng);
}

Candidate Surveyor::propose_middle(Rng& rng) const {
  Scope scope = middle_scope(rng);
  if (by_kind_.size() < 2 || rng.one_in(2)) return engine_.fresh(scope, rng);
  const Found& parent = rare_parent(rng);
  if (!parent->manner) {
    return {.tried = {space().tile(parent->input(), {scope.scale})}, .scope = scope};
  }
  scope.light = parent->scope.light;
  return {.tried = {space().sample(scope, *parent->manner, rng)},
          .scope = scope,
          .manner = parent->manner};
}

std::vector<VarId> Surveyor::integers() const {
  const Grammar& grammar = *space().steering().grammar;
  std::vector<VarId> ids;
  for (VarId id = 0; id < grammar.size(); ++id) {
    const Variable& variable = grammar[id];
    if (variable.is_free() && !variable.sizing &&
        variable.notation.form == Notation::Form::kInteger) {
      ids.push_back(id);
    }
  }
  return ids;
}

std::vector<Candidate> Surveyor::notable() const {
  const std::vector<Found>& bases = result[Stage::kLight].found;
  std::vector<VarId> ids = integers();
  if (bases.empty() || ids.empty()) return {};
  std::vector<Int> values;
  if (is_lone_number()) {
    values = notable_numbers(space().steering().box.of[ids[0]].high);
  }
  for (const Int clue : space().steering().clues.numbers) {
    values.insert(values.end(), {clue - 1, clue, clue + 1});
  }
  if (ids.size() > 1) ids.push_back(kNoVar);
  Rng rng(derive_seed(means_->seed, "notable", 0));
  std::vector<Candidate> candidates;
  for (const Int value : values) {
    for (const VarId id : ids) {
      if (id != kNoVar && !space().steering().box.of[id].contains(value)) continue;
      const Found& base = rng.pick(bases);
      candidates.push_back({.tried = {space().fill(base->input(), id, value)},
                            .scope = {base->scope.scale, base->scope.rows}});
    }
  }
  return candidates;
}

void Surveyor::try_factored(Fuse* fuse) {
  constexpr std::size_t kMostNumbers = 3;
  const std::vector<Found>& bases = result[Stage::kLight].found;
  const std::vector<VarId> ids = integers();
  if (bases.empty() || ids.size() > kMostNumbers || space().largest_scale() > 1) return;
  Rng rng(derive_seed(means_->seed, "factored", 0));
  std::vector<Candidate> candidates;
  for (const VarId id : ids) {
    for (const Int value : factored_numbers(space().steering().box.of[id].high)) {
      candidates.push_back(
          {.tried = {space().fill(rng.pick(bases)->input(), id, value)}, .scope = {1}});
    }
  }
  if (candidates.empty()) return;
  for (const Found& found : try_all(std::move(candidates), UINT64_MAX, fuse)) {
    if (found->tried.ready()) result.near_misses.push_back(found);
  }
}

void Surveyor::try_answers(std::uint64_t work, Fuse& fuse) {
  constexpr std::size_t kMostEdges = 16;
  if (!is_lone_number() || result[Stage::kWide].found.empty()) return;
  const VarId id = integers()[0];
  const Found base = result[Stage::kWide].found[0];
  const auto with = [&](Int value) {
    return Candidate{.tried = {space().fill(base->input(), id, value)}, .scope = {1}};
  };
  const auto is_own = [&](const Found& found) {
    const std::optional<std::int64_t> answer = value_of(found->tried.probes, kAnswerProbe);
    return answer && with(*answer).input().text() == found->input().text() &&
           space().steering().box.of[id].contains(*answer);
  };
  std::set<Int> answers;
  for (const Found& found : result[Stage::kWide].found) {
    const std::optional<std::int64_t> answer = value_of(found->tried.probes, kAnswerProbe);
    if (answer && space().steering().box.of[id].contains(*answer)) answers.insert(*answer);
  }
  std::vector<Candidate> candidates;
  candidates.reserve(answers.size());
  for (const Int answer : answers) candidates.push_back(with(answer));
  std::vector<Candidate> beside;
  for (const Found& found : try_all(std::move(candidates), std::min(work, 2 * kMostEdges), &fuse)) {
    if (!found->tried.ready() || !is_own(found) || beside.size() == 2 * kMostEdges) continue;
    result.near_misses.push_back(found);
    const Int value = value_of(found->tried.probes, kAnswerProbe).value_or(0);
    beside.insert(beside.end(), {with(value - 1), with(value + 1)});
  }
  for (const Found& found : try_all(std::move(beside), work, &fuse)) {
    if (found->tried.ready()) result.near_misses.push_back(found);
  }
}

}  // namespace gauntlet::gen
