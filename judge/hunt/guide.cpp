#include "judge/hunt/guide.h"

#include <algorithm>
#include <array>

#include "core/base/files.h"
#include "core/host/host.h"
#include "core/run/building.h"
#include "core/run/execution.h"
#include "gen/compose/clues.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kMostFollowed = 8;
constexpr std::size_t kMostTextRead = 1 << 20;
// A brute force is given up on early here: it has the ordinary lanes to show what it can do.
constexpr Duration kTracedPatience = std::chrono::milliseconds(500);

void add_clues(const Source& source, gen::Clues& clues) {
  if (!fs::is_regular_file(source.path)) return;
  const gen::Clues more = gen::clues_in(read_file(source.path, kMostTextRead));
  clues.numbers.insert(clues.numbers.end(), more.numbers.begin(), more.numbers.end());
  clues.words.insert(clues.words.end(), more.words.begin(), more.words.end());
}

}  // namespace

struct Guide::Quarry {
  Quarry(const Guide& guide, Tracer traced, const gen::Clues& clues, std::uint64_t seed)
      : tracer(std::move(traced)),
        tracers{tracer, guide.reference_ ? &*guide.reference_ : nullptr},
        code(guide.arena_, tracers, clues, guide.known_, seed, guide.host_.workers),
        cost(guide.arena_, tracers, seed, guide.host_.workers) {}

  const Tracer tracer;
  const Tracers tracers;
  CodeFollower code;
  CostFollower cost;
};

Guide::Guide(const Arena& arena, const std::vector<Source>& sources, std::vector<gen::Input> known,
             std::uint64_t seed, Host& host)
    : arena_(arena), sources_(sources), known_(std::move(known)), seed_(seed), host_(host) {}

Guide::~Guide() = default;

Guide::Quarry* Guide::quarry_for(std::size_t program) {
  if (const auto found = quarries_.find(program); found != quarries_.end()) {
    return found->second.get();
  }
  const Problem& problem = arena_.problem();
  std::vector<const Source*> wanted{&sources_[program]};
  const std::optional<Source>& solution = problem.solution.source;
  if (quarries_.empty() && solution && arena_.reference() != nullptr) wanted.push_back(&*solution);

  // A build counts only if it gets through the smallest input and says what it did.
  gen::Rng rng(seed_);
  const gen::Input smallest = known_.empty() ? arena_.space().sample({1, 0, true}, rng) : known_[0];
  std::array<std::optional<Tracer>, 2> tracers;
  host_.workers.for_each(wanted.size(), [&](std::size_t i, Worker& worker) {
    const std::optional<Program> built =
        build_traced(problem, *wanted[i], host_.toolchains, worker);
    if (!built) return;
    const Limits limits = i == 0 ? built->effective(problem.limits)
                                 : solution_limits(problem, *built, kTracedPatience);
    const Tracer& tracer = tracers[i].emplace(problem, *built, limits, host_.workers.size());
    const TracedRun run = tracer.run(worker, smallest, worker.sandbox());
    if (!run.succeeded || !run.trace) tracers[i].reset();
  });
  if (auto& traced = tracers[1]) reference_.emplace(std::move(*traced));

  std::unique_ptr<Quarry>& quarry = quarries_[program];
  if (auto& traced = tracers[0]) {
    gen::Clues clues;
    add_clues(sources_[program], clues);
    if (solution) add_clues(*solution, clues);
    quarry = std::make_unique<Quarry>(*this, std::move(*traced), clues,
                                      gen::derive_seed(seed_, "program", program));
  }
  return quarry.get();
}

bool Guide::prepare(Lane::Kind kind, const std::vector<std::size_t>& standing) {
  std::vector<std::size_t> hopeful;
  for (const std::size_t program : standing) {
    const auto found = quarries_.find(program);
    if (found != quarries_.end() && !found->second) continue;
    if (hopeful.size() < kMostFollowed) hopeful.push_back(program);
  }
  if (hopeful.empty()) return false;
  current_ = quarry_for(hopeful[turns_[kind]++ % hopeful.size()]);
  if (current_ == nullptr) return prepare(kind, standing);
  return kind == Lane::Kind::kCode || current_->cost.applies();
}

Trail Guide::turn(const Lane& lane, const CodeFollower::Filter& worth_running,
                  Clock::time_point deadline) {
  return lane.kind == Lane::Kind::kCode ? current_->code.next(lane.batch, worth_running, deadline)
                                        : current_->cost.next(lane.batch, deadline);
}

Prospect Guide::prospect(Lane::Kind kind) const {
  if (kind == Lane::Kind::kCost) return current_->cost.prospect();
  return current_->code.is_stale() ? Prospect::kStale : Prospect::kUsual;
}

std::optional<Followed> Guide::followed(std::size_t program) const {
  const auto found = quarries_.find(program);
  if (found == quarries_.end() || !found->second) return std::nullopt;
  return Followed{found->second->code.blocks_reached(), found->second->cost.steepest()};
}

}  // namespace gauntlet::judge
