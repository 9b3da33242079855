#include "judge/hunt/scout.h"

#include <algorithm>
#include <atomic>

#include "core/base/files.h"
#include "gen/infer/infer.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kMostSupplied = 32;
constexpr std::size_t kLargestSupplied = 64 << 10;
constexpr std::size_t kLargestMutated = 2 << 10;
// Making and solving this many takes about as long as starting one program.
constexpr std::size_t kScreened = 32;
constexpr std::size_t kMostScreened = 256;
constexpr std::uint64_t kDrawsToExhaust = 30'000;

std::vector<gen::Input> supplied_inputs(const Arena& arena) {
  std::vector<gen::Input> inputs;
  for (const Group& group : arena.problem().groups) {
    for (const TestSource& test : group.tests) {
      if (inputs.size() == kMostSupplied) return inputs;
      if (test.generator || fs::file_size(test.input) > kLargestSupplied) continue;
      const std::string text = read_file(test.input);
      std::optional<gen::Input> input = arena.space().read(text);
      if (!input) input = arena.space().read(gen::tidy_sample(text));
      if (input) inputs.push_back(*input);
    }
  }
  return inputs;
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

Scout::Scout(const Arena& arena, std::uint64_t seed, Workers& workers)
    : arena_(arena),
      workers_(workers),
      seed_(seed),
      supplied_(supplied_inputs(arena)),
      plans_(adversarial_plans(arena)),
      lanes_(arena.space().largest_scale(), plans_.size()) {}

bool Scout::exhausted() const { return drawn_ - drawn_when_new_ > kDrawsToExhaust; }

std::optional<gen::Input> Scout::draw(std::size_t index) const {
  if (!supplied_.empty()) return supplied_[index];
  const gen::InputSpace& space = arena_.space();
  const Lane& lane = lanes_.current();
  gen::Rng rng(gen::derive_seed(seed_, "hunt", drawn_ + index));
  if (lane.kind == Lane::Kind::kPlanned) {
    const gen::Plan& plan = plans_[(lane.drawn + index) % plans_.size()];
    return space.read(arena_.description().generate(plan, rng.next()));
  }
  if (lane.kind == Lane::Kind::kSampled || guide_.empty() || rng.one_in(16)) {
    return rng.one_in(3) ? space.sample_uniform(lane.scale, rng) : space.sample(lane.scale, rng);
  }
  const gen::Input& parent = guide_.pick(rng);
  if (!rng.one_in(16)) return space.mutate(parent, rng, lane.scale);
  const gen::Input& other = guide_.pick(rng);
  return space.splice(parent, other, rng, lane.scale);
}

std::vector<Scout::Candidate> Scout::make_candidates(std::size_t count,
                                                     Clock::time_point deadline) {
  std::vector<Candidate> candidates(count);
  std::atomic<bool> timed_out = false;
  workers_.for_each(count, [&](std::size_t i, Worker& worker) {
    if (timed_out || Clock::now() > deadline) return;
    const std::optional<gen::Input> input = draw(i);
    if (!input) return;
    Candidate& candidate = candidates[i];
    candidate.hash = std::hash<std::string>()(input->text());
    if (tried_.contains(candidate.hash)) return;
    if (!arena_.solves_cheaply()) {
      candidate.bulk = {input->size().values, longest_number(input->text())};
      if (!ceiling_.allows(candidate.bulk)) return;
    }
    candidate.solved = arena_.solve(worker, *input, arena_.usual_patience());
    candidate.features = gen::features_of(candidate.solved.probes);
    if (candidate.solved.status == Case::Status::kTooSlow) timed_out = true;
  });
  drawn_ += count;
  return candidates;
}

void Scout::learn(const Candidate& candidate, Skips& skips) {
  const Case& solved = candidate.solved;
  if (solved.status == Case::Status::kUnsolved) return;
  const std::string& text = solved.input.text();
  if (solved.ready()) {
    ceiling_.solved(candidate.bulk);
    if (text.size() <= kLargestMutated) guide_.saw(solved.input, candidate.features);
    if (solved.probes.size() > 1) lanes_.favour_mutation();
    return;
  }
  tried_.insert(candidate.hash);
  turn_cost_ += Lanes::cost_of(text.size());
  if (solved.status == Case::Status::kRefused) skips.refused.add(text, solved.answer);
  if (solved.status == Case::Status::kFailed) skips.unsolved.add(text, solved.answer);
  if (solved.status == Case::Status::kTooSlow) {
    skips.too_slow.add(text, solved.answer);
    ceiling_.timed_out(candidate.bulk);
  }
}

std::vector<Case> Scout::next(std::size_t programs, Clock::time_point deadline, Skips& skips) {
  if (turn_started_) {
    const auto took = std::chrono::duration_cast<Duration>(Clock::now() - *turn_started_);
    lanes_.charge(turn_cost_, took);
  }
  turn_cost_ = 0;
  const bool own_files = !supplied_.empty();
  if (!own_files) turn_started_ = Clock::now();
  const Lane& lane = lanes_.current();
  const bool screens = !own_files && lane.kind == Lane::Kind::kMutated && arena_.solves_cheaply();
  const std::size_t rivals = screens ? std::min(kScreened * programs, kMostScreened) : 1;
  std::vector<Candidate> candidates =
      make_candidates(own_files ? supplied_.size() : lane.batch * rivals, deadline);
  supplied_.clear();
  for (const Candidate& candidate : candidates) learn(candidate, skips);

  std::vector<Case> cases;
  for (auto first = candidates.begin(); first != candidates.end(); first += rivals) {
    Candidate& chosen = *std::ranges::min_element(first, first + rivals, {}, [&](const auto& one) {
      return std::pair(!one.solved.ready(), guide_.familiarity(one.features));
    });
    if (!chosen.solved.ready() || !tried_.insert(chosen.hash).second) continue;
    guide_.tested(chosen.features);
    turn_cost_ += Lanes::cost_of(chosen.solved.input.text().size());
    drawn_when_new_ = drawn_;
    cases.push_back(std::move(chosen.solved));
  }
  return cases;
}

}  // namespace gauntlet::judge
