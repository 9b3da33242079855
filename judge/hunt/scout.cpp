#include "judge/hunt/scout.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "judge/hunt/guide.h"

namespace gauntlet::judge {
namespace {

// A fault that one random input in thousands exposes is mostly tied to a rare event, and edits of
// an input with such an event have it, or a rarer one, far more often than random inputs do.
constexpr gen::Keeping kHunting{.rivals = 8, .longest_input = 2 << 10};
// Of answers that are no integers. Where nearly each is different, none is to seem rare.
constexpr std::uint64_t kWordsToldApart = 61;
// Making and solving this many takes about as long as starting one program.
constexpr std::size_t kScreened = 32;
constexpr std::size_t kMostScreened = 256;
constexpr std::uint64_t kDrawsToExhaust = 30'000;
// If those are also most of the inputs, the hunt searches for some that meet the `where`.
constexpr std::uint64_t kRefusalsToSearch = 64;
// For each input that the arena admits. An edit of such an input is far likelier to be one too.
constexpr std::uint64_t kFewNotAdmitted = 8;
constexpr std::uint64_t kMostNotAdmitted = 200;

std::size_t hash_of(const gen::Input& input) { return std::hash<std::string>()(input.text()); }

Bulk bulk_of(const gen::Input& input) {
  return {input.size().values, longest_number(input.text())};
}

std::vector<gen::Plan> adversarial_plans(const Arena& arena) {
  Node recipe = Node::map();
  recipe.set("auto", Node::scalar("bounds"));
  return arena.description().plan(recipe);
}

}  // namespace

void Skipped::add(const std::string& input, const std::string& why) {
  if (count++ > 0 && input.size() >= smallest.size()) return;
  smallest = input;
  reason = why;
}

Scout::Scout(const Arena& arena, const Leads& leads, std::uint64_t seed, Workers& workers)
    : arena_(arena),
      leads_(leads),
      seed_(seed),
      workers_(workers),
      engine_(arena.space(), kHunting, gen::derive_seed(seed, "hunt", 0), workers),
      known_(arena, leads),
      given_(known_.first()),
      plans_(adversarial_plans(arena)),
      lanes_(arena.space().largest_scale(), plans_.size()),
      tested_(kHunting.most_features) {
  if (arena.promise().has_plants()) lanes_.open_promised(arena.promise().is_only_planted());
  if (known_.has_more()) lanes_.open(Lane::Kind::kKnown);
}

Scout::~Scout() = default;

void Scout::start_following() {
  if (guide_ || leads_.host == nullptr || arena_.problem().checker.interactive()) return;
  if (arena_.promise().is_only_planted()) return;
  guide_ = std::make_unique<Guide>(arena_, leads_.sources, known_.first(), seed_, *leads_.host);
  lanes_.open(Lane::Kind::kCode);
  lanes_.open(Lane::Kind::kCost);
}

std::optional<Followed> Scout::followed(std::size_t program) const {
  return guide_ ? guide_->followed(program) : std::nullopt;
}

bool Scout::exhausted() const {
  return engine_.proposed() - proposed_when_new_ > kDrawsToExhaust ||
         not_admitted_ > kDrawsToExhaust + kMostNotAdmitted * tried_.size();
}

std::optional<gen::Candidate> Scout::propose(std::size_t index, gen::Rng& rng) const {
  if (!given_.empty()) return gen::Candidate{{given_[index]}};
  const Lane& lane = lanes_.current();
  if (lane.kind == Lane::Kind::kMutated) return engine_.bred({lane.scale}, rng);
  if (lane.kind == Lane::Kind::kPromised) return promised(lane.scale, rng);
  if (lane.kind == Lane::Kind::kSampled) {
    return engine_.fresh({lane.scale, rng.one_in(4) ? 4 * lane.scale : 0}, rng);
  }
  const gen::Plan& plan = plans_[(lane.drawn + index) % plans_.size()];
  const auto input = arena_.space().read(arena_.description().generate(plan, rng.next()));
  return input ? std::optional(gen::Candidate{{*input}}) : std::nullopt;
}

std::optional<gen::Candidate> Scout::promised(std::uint64_t scale, gen::Rng& rng) const {
  const gen::Planting* rare = !engine_.pool().empty() && rng.one_in(4)
                                  ? engine_.pool().pick(rng)->input().planting()
                                  : nullptr;
  const std::optional<gen::Input> input = rare != nullptr
                                              ? arena_.promise().edited(*rare, scale, rng)
                                              : arena_.promise().draw(scale, rng);
  return input ? std::optional(gen::Candidate{{*input}}) : std::nullopt;
}

bool Scout::is_worth_solving(const gen::Input& input) const {
  return !tried_.contains(hash_of(input)) &&
         (arena_.solves_cheaply() || ceiling_.allows(bulk_of(input)));
}

void Scout::observe(Worker& worker, gen::Candidate& candidate) const {
  if (!is_worth_solving(candidate.input())) return;
  candidate.tried = arena_.solve(worker, candidate.input(), arena_.usual_patience());
  if (!candidate.tried.ready()) return;
  const Case& solved = candidate.tried;
  for (const gen::Feature feature : gen::features_of(solved.probes)) {
    candidate.signals.push_back({feature});
  }
  const std::string_view word = gen::first_token(solved.answer);
  if (arena_.reference() != nullptr && !gen::value_of(solved.probes, gen::kAnswerProbe)) {
    candidate.signals.push_back({gen::derive_seed(0, word, 0) % kWordsToldApart});
  }
}

void Scout::learn(const Case& solved, Skips& skips) {
  if (solved.status == Case::Status::kUnsolved) {
    if (arena_.may_refuse() && is_worth_solving(solved.input) &&
        ++not_admitted_ > kFewNotAdmitted * (tried_.size() + kFewNotAdmitted)) {
      lanes_.favour_mutation();
    }
    return;
  }
  const std::string& text = solved.input.text();
  if (solved.ready()) {
    if (!arena_.solves_cheaply()) ceiling_.solved(bulk_of(solved.input));
    if (solved.probes.size() > 1) lanes_.favour_mutation();
    return;
  }
  if (!tried_.insert(hash_of(solved.input)).second) return;
  turn_cost_ += Lanes::cost_of(text.size());
  if (solved.status == Case::Status::kRefused) skips.refused.add(text, solved.answer);
  if (solved.status == Case::Status::kFailed) skips.unsolved.add(text, solved.answer);
  if (solved.status == Case::Status::kTooSlow) {
    skips.too_slow.add(text, solved.answer);
    ceiling_.timed_out(bulk_of(solved.input));
  }
}

std::uint32_t Scout::familiarity(const gen::Candidate& candidate) const {
  std::uint32_t least = UINT32_MAX;
  for (const gen::Signal& signal : candidate.signals) {
    least = std::min(least, tested_[signal.feature % tested_.size()]);
  }
  return least;
}

bool Scout::begin_turn(const std::vector<std::size_t>& standing, Clock::time_point deadline) {
  using enum Lane::Kind;
  const auto follows = [](Lane::Kind kind) { return kind == kCode || kind == kCost; };
  const auto has_work = [&](Lane::Kind kind) {
    return kind == kKnown ? known_.has_more() : !follows(kind) || guide_->prepare(kind, standing);
  };
  while (!has_work(lanes_.current().kind)) lanes_.close();
  turn_started_ = Clock::now();
  const Lane lane = lanes_.current();
  if (lane.kind == kKnown) given_ = known_.more(lane.batch);
  if (!follows(lane.kind)) return lane.kind == kKnown;
  Trail trail = guide_->turn(
      lane, [this](const gen::Input& input) { return is_worth_solving(input); }, deadline);
  lanes_.open(lane.kind, guide_->prospect(lane.kind));
  given_ = std::move(trail.promising);
  traced_ += trail.inputs - std::min<std::uint64_t>(trail.inputs, given_.size());
  turn_cost_ += trail.cost;
  return true;
}

std::vector<Case> Scout::next(const std::vector<std::size_t>& standing, Clock::time_point deadline,
                              Skips& skips) {
  if (turn_started_) {
    const auto took = std::chrono::duration_cast<Duration>(Clock::now() - *turn_started_);
    lanes_.charge(turn_cost_, took);
  }
  turn_cost_ = 0;
  if (skips.refused.count >= kRefusalsToSearch && 2 * skips.refused.count > tried_.size() &&
      arena_.promise().is_stated()) {
    arena_.promise().search(arena_.usual_patience(), seed_, workers_, deadline);
    lanes_.open_promised(false);
  }
  const bool given = !given_.empty() || begin_turn(standing, deadline);
  const Lane& lane = lanes_.current();
  const bool screens = !given && lane.kind == Lane::Kind::kMutated && arena_.solves_cheaply();
  const std::size_t rivals = screens ? std::min(kScreened * standing.size(), kMostScreened) : 1;
  std::atomic<bool> timed_out = false;
  const std::vector<gen::Found>& batch = engine_.batch(
      given ? given_.size() : lane.batch * rivals,
      [&](std::size_t index, gen::Rng& rng) {
        return timed_out || Clock::now() > deadline ? std::nullopt : propose(index, rng);
      },
      [&](Worker& worker, gen::Candidate& candidate) {
        observe(worker, candidate);
        if (candidate.tried.status == Case::Status::kTooSlow) timed_out = true;
      });
  given_.clear();
  for (const gen::Found& found : batch) {
    if (found) learn(found->tried, skips);
  }

  const auto staleness = [&](const gen::Found& found) {
    return found && found->tried.ready() ? std::uint64_t{familiarity(*found)} : UINT64_MAX;
  };
  std::vector<Case> cases;
  for (auto first = batch.begin(); first != batch.end(); first += rivals) {
    const gen::Found& chosen = *std::ranges::min_element(first, first + rivals, {}, staleness);
    if (staleness(chosen) == UINT64_MAX || !tried_.insert(hash_of(chosen->input())).second)
      continue;
    for (const gen::Signal& signal : chosen->signals) ++tested_[signal.feature % tested_.size()];
    turn_cost_ += Lanes::cost_of(chosen->input().text().size());
    proposed_when_new_ = engine_.proposed();
    cases.push_back(chosen->tried);
  }
  return cases;
}

}  // namespace gauntlet::judge
