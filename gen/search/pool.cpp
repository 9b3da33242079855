#include "gen/search/pool.h"

#include <algorithm>

namespace gauntlet::gen {
namespace {

std::size_t bytes_of(const Found& found) {
  return found->input().text().size() + found->tried.answer.size();
}

}  // namespace

void Pool::add(const Found& found) {
  if (found->signals.empty() || found->input().text().size() > keeping_.longest_input) return;
  for (const Signal& signal : found->signals) {
    auto place = places_.find(signal.feature);
    if (place == places_.end()) {
      if (bytes_ >= keeping_.most_bytes || niches_.size() == keeping_.most_features) continue;
      place = places_.emplace(signal.feature, niches_.size()).first;
      niches_.push_back({signal.feature});
    }
    Niche& niche = niches_[place->second];
    if (signal.merit > niche.merit) {
      // A new height counts as rare, so that the search goes on from there.
      for (const Found& old : niche.held) bytes_ -= bytes_of(old);
      niche = {signal.feature, signal.merit};
    }
    if (signal.merit < niche.merit) continue;
    ++niche.hits;
    if (found->fresh) ++niche.fresh_hits;
    hold(niche, found);
  }
}

void Pool::hold(Niche& niche, const Found& found) {
  std::vector<Found>& held = niche.held;
  const std::string& text = found->input().text();
  const auto is_same = [&](const Found& other) { return other->input().text() == text; };
  if (std::ranges::any_of(held, is_same)) return;

  const bool room = bytes_ < keeping_.most_bytes;
  if (held.empty() || (room && held.size() < keeping_.per_feature)) {
    bytes_ += bytes_of(held.emplace_back(found));
    return;
  }
  const auto alike = std::ranges::find(held, found->signature, &Candidate::signature);
  const bool of_a_kind = alike != held.end() && !rng_.one_in(8);
  Found& old = of_a_kind ? *alike : held[rng_.below(held.size())];
  if (text.size() > old->input().text().size() && !(room && rng_.one_in(4))) return;
  bytes_ += bytes_of(found) - bytes_of(old);
  old = found;
}

const Pool::Niche* Pool::find(Feature feature) const {
  const auto place = places_.find(feature);
  return place == places_.end() ? nullptr : &niches_[place->second];
}

const Found& Pool::pick(Rng& rng) const {
  const Niche* rarest = &rng.pick(niches_);
  for (int rival = 1; rival < keeping_.rivals; ++rival) {
    const Niche& other = rng.pick(niches_);
    if (other.hits < rarest->hits) rarest = &other;
  }
  return rng.pick(rarest->held);
}

}  // namespace gauntlet::gen
