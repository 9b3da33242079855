#include "gen/compose/survey.h"

#include "gen/compose/facts.h"
#include "gen/compose/surveyor.h"
#include "gen/grammar/grammar.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kBatch = 32;
constexpr std::size_t kHalvedAtOnce = 6;
// The last leaves about as many runs as it takes to answer a suite that is drawn blind.
constexpr std::array<std::uint64_t, 3> kShortenings = {1, 8, 24};
constexpr std::uint64_t kLeastAnswersTried = 24;
constexpr std::uint64_t kBlindDraws = 1200;
constexpr Int kMostSurveyedBulk = 20'000;
constexpr std::size_t kLongestCandidate = 1 << 18;

std::uint64_t share_of(std::uint64_t runs, Stage stage) {
  return runs * (stage == Stage::kLight ? 7 : stage == Stage::kWide ? 6 : 2) / 15;
}

// In starts of a program.
std::uint64_t work_of(const Input& input) { return 1 + input.text().size() / (8 << 10); }

}  // namespace

bool Surveyor::run(Stage stage, std::uint64_t work, Fuse* fuse, Progress& progress) {
  stage_ = stage;
  if (stage == Stage::kMiddle && space().largest_scale() <= kSmallScales.back()) return true;
  const bool wide = stage == Stage::kWide && fuse != nullptr;
  if (wide) fuse->expect(1, 3);
  if (fuse != nullptr && !means_->witnesses.empty()) try_all(witnesses(), work, fuse);
  if (stage == Stage::kWide) try_factored(fuse);
  for (std::uint64_t done = wide ? try_all(notable(), work / 3, fuse).size() : 0; done < work;) {
    // The first fifth is all fresh, and the last eighth only finishes the halving that is under
    // way.
    const bool breeds = fuse != nullptr && stage != Stage::kMiddle && done > work / 5;
    const std::vector<Input> halfway = breeds ? halve() : std::vector<Input>();
    const std::size_t count = std::min<std::uint64_t>(kBatch, work - done);
    const bool finishing = stage == Stage::kWide && done > work - work / 8 && !halfway.empty();
    if (fuse != nullptr) fuse->expect(done + count, work);
    const std::vector<Found> batch = engine_.batch(
        finishing ? halfway.size() : std::max(count, halfway.size()),
        [&](std::size_t i, Rng& rng) {
          return i < halfway.size() ? Engine::child(open_[i].first, halfway[i])
                                    : propose_new(breeds, rng);
        },
        [&](Worker& worker, Candidate& candidate) { observe(worker, candidate, fuse); });
    if (fuse != nullptr && fuse->blown()) return false;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      learn(batch[i], fuse != nullptr, i < halfway.size() ? &open_[i] : nullptr);
      done += work_of(batch[i]->input());
    }
    progress.advance(batch.size());
  }
  if (fuse == nullptr) return true;
  if (stage == Stage::kLight) result.answers_rows = answers_rows();
  if (wide) {
    try_answers(std::max(work / 8, kLeastAnswersTried), *fuse);
    sweep(work / 4, *fuse);
  }
  return !fuse->blown();
}

std::vector<Candidate> Surveyor::witnesses() const {
  constexpr std::uint64_t kMostSmallValues = 100;
  std::vector<Candidate> candidates;
  for (const Input& input : means_->witnesses) {
    const bool is_small = input.size().values <= kMostSmallValues;
    if (stage_ == (is_small ? Stage::kLight : Stage::kMiddle))
      candidates.push_back({.tried = {input}, .scope = {is_small ? kSmallScales.back() : middle_}});
  }
  return candidates;
}

std::vector<std::string> Surveyor::rare_kinds() const {
  constexpr std::size_t kRarity = 16;
  std::map<std::string, std::size_t> fresh;
  std::size_t all = 0;
  for (const Stage stage : {Stage::kLight, Stage::kWide}) {
    for (const Found& found : result[stage].found) {
      fresh[kind_of(found)] += found->fresh ? 1 : 0;
      all += found->fresh ? 1 : 0;
    }
  }
  // Among numbers, a rare 0 is seldom more than an input with nothing in it.
  const bool has_numbers = fresh.contains("positive");
  std::vector<std::string> kinds;
  for (const auto& [kind, count] : fresh) {
    if (count * kRarity < all && !(has_numbers && (kind == "zero" || kind == "empty"))) {
      kinds.push_back(kind);
    }
  }
  std::ranges::stable_sort(kinds, {}, [&](const std::string& kind) { return fresh[kind]; });
  return kinds;
}

std::vector<Found> Surveyor::try_all(std::vector<Candidate> candidates, std::uint64_t most,
                                     Fuse* fuse) {
  Rng(derive_seed(means_->seed, "some", engine_.proposed())).shuffle(candidates);
  std::vector<Found> batch = engine_.batch(
      std::min<std::uint64_t>(candidates.size(), most),
      [&](std::size_t i, Rng&) { return candidates[i]; },
      [&](Worker& worker, Candidate& candidate) { observe(worker, candidate, fuse); });
  for (Found& found : batch) found = learn(found, fuse != nullptr, nullptr);
  return batch;
}

void Surveyor::sweep(std::uint64_t work, Fuse& fuse) {
  constexpr std::size_t kMostSwept = 3;
  constexpr std::uint64_t kMostSmallValues = 24;
  const std::vector<std::string> kinds = rare_kinds();
  Rng rng(derive_seed(means_->seed, "sweep", 0));
  for (std::size_t turn = 0; turn < kMostSwept && !kinds.empty(); ++turn) {
    const std::string& kind = kinds[turn % kinds.size()];
    std::vector<Found> examples = by_kind_[kind];
    std::erase_if(examples, [&](const Found& found) {
      return found->input().size().values > kMostSmallValues || kind_of(found) != kind;
    });
    if (examples.empty()) continue;
    // Of two, the longer has more ways to go wrong.
    Found centre = rng.pick(examples);
    const Found& rival = rng.pick(examples);
    if (rival->input().size().values > centre->input().size().values) centre = rival;
    std::vector<Candidate> around;
    for (const Input& input : space().neighbours(centre->input(), {.light = centre->scope.light})) {
      around.push_back(Engine::child(centre, input));
    }
    for (const Found& found : try_all(std::move(around), work, &fuse)) {
      --work;
      if (found->tried.ready() && kind_of(found) != kind) result.near_misses.push_back(found);
    }
  }
}

void Surveyor::observe(Worker& worker, Candidate& candidate, Fuse* fuse) const {
  const std::string& text = candidate.input().text();
  if (text.size() > kLongestCandidate) return;
  if (seen_.contains(text)) return;
  candidate.tried = fuse != nullptr ? fuse->solve(worker, candidate.input())
                                    : means_->oracle.validate(worker, candidate.input());
  if (fuse == nullptr || !candidate.tried.ready() || stage_ == Stage::kMiddle) return;
  const Feature kind = derive_seed(0, result.kinds.of(candidate.tried.answer), 0);
  for (const Fact& fact : facts_of(space().steering(), candidate.tried)) {
    candidate.signals.push_back({kind ^ fact.reply});
  }
  for (const Signal& record : records_of(kind, candidate.tried))
    candidate.signals.push_back(record);
}

Found Surveyor::learn(Found found, bool answered, Pair* halved) {
  const bool asked = found->tried.status != Case::Status::kUnsolved;
  const auto known = seen_.find(found->input().text());
  const Found parent = found->parent.lock();
  if (known != seen_.end()) {
    found = known->second;
  } else if (asked) {
    seen_.emplace(found->input().text(), found);
    record(found, answered);
    if (parent && found->tried.ready()) note_influence(parent, found);
  }
  if (!answered || !found->tried.ready()) {
    if (halved != nullptr) *halved = {};
  } else if (halved != nullptr) {
    (kind_of(found) == kind_of(halved->first) ? halved->first : halved->second) = found;
  } else if (parent && kind_of(parent) != kind_of(found)) {
    result.edges.emplace_back(parent, found);
    waiting_.emplace_back(parent, found);
  }
  return found;
}

void Surveyor::note_influence(const Found& parent, const Found& child) {
  const VarId id = sole_difference(*space().steering().grammar, parent->input(), child->input());
  if (id == kNoVar) return;
  Survey::Influence& influence = result.influences[id];
  ++influence.edits;
  if (parent->tried.answer == child->tried.answer) return;
  influence.telling.insert(influence.telling.end(), {parent, child});
}

void Surveyor::record(const Found& found, bool answered) {
  const Case& tried = found->tried;
  ++result.tried;
  if (tried.status == Case::Status::kRefused) ++result.refused;
  if (tried.status == Case::Status::kFailed &&
      (result.failures++ == 0 ||
       tried.input.text().size() < result.smallest_failure.input.text().size())) {
    result.smallest_failure = tried;
  }
  if (!tried.ready()) return;
  result[stage_].found.push_back(found);
  if (!answered) return;
  result.kinds.learn(tried.answer);
  if (stage_ != Stage::kMiddle) by_kind_[kind_of(found)].push_back(found);
}

std::vector<Input> Surveyor::halve() {
  std::vector<Pair> pairs = std::exchange(open_, {});
  std::erase_if(pairs, [](const Pair& pair) { return !pair.first; });
  std::vector<Input> halfway;
  Rng rng(derive_seed(means_->seed, "halve", engine_.proposed()));
  const auto go_on = [&](const Pair& pair) {
    Input between = space().approach(pair.first->input(), pair.second->input(), rng);
    if (between.text() == pair.first->input().text()) return false;
    halfway.push_back(std::move(between));
    open_.push_back(pair);
    return true;
  };
  for (const Pair& pair : pairs) {
    if (!go_on(pair)) result.edges.push_back(pair);
  }
  for (; open_.size() < kHalvedAtOnce && !waiting_.empty(); waiting_.pop_back()) {
    go_on(waiting_.back());
  }
  return halfway;
}

bool Surveyor::answers_rows() const {
  constexpr std::size_t kMany = 8;
  const std::vector<Step>& steps = space().steering().grammar->root.steps;
  const auto repeat =
      std::ranges::find(steps.rbegin(), steps.rend(), Step::Kind::kRepeat, &Step::kind);
  if (repeat == steps.rend()) return false;
  std::size_t long_inputs = 0;
  std::size_t long_answers = 0;
  for (const Found& found : result[Stage::kLight].found) {
    if (found->input().tree()[repeat->slot].rows.size() < kMany) continue;
    ++long_inputs;
    if (std::ranges::count(found->tried.answer, '\n') > 2) ++long_answers;
  }
  return 2 * long_answers > long_inputs;
}

Survey survey(const Means& means) {
  const Steering& steering = means.space.steering();
  if (bulk_of(*steering.grammar, scaled_box(steering, 1)) > kMostSurveyedBulk) return {};
  using enum Survey::Sight;
  Progress progress("looking at answers", std::max(means.runs, kBlindDraws));
  std::optional<Surveyor> surveyor(std::in_place, means);
  std::uint64_t least = 1;  // what is slow on the lightest inputs is slow on all
  for (const Stage stage : kStages) {
    const std::uint64_t work = share_of(means.runs, stage);
    Survey::Sight sight = means.runs > 0 ? kTooSlow : kBlind;
    Duration usual_run{};
    for (const std::uint64_t shortening : kShortenings) {
      if (sight != kTooSlow || shortening < least ||
          usual_run * (work / shortening) > means.allowance.value_or(Duration::max())) {
        continue;
      }
      Surveyor trial = *surveyor;
      Fuse fuse(means.oracle, means.allowance, means.solution_time);
      if (trial.run(stage, work / shortening, &fuse, progress)) {
        surveyor.emplace(std::move(trial));
        surveyor->result[stage].shortening = shortening;
        sight = shortening == 1 ? kFull : kShortened;
      }
      usual_run = fuse.usual_run();
    }
    Survey::Part& part = surveyor->result[stage];
    part.sight = sight;
    if (stage == Stage::kLight) least = part.has_answers() ? part.shortening : UINT64_MAX;
    if (!part.has_answers()) surveyor->run(stage, share_of(kBlindDraws, stage), nullptr, progress);
  }
  return std::move(surveyor->result);
}

}  // namespace gauntlet::gen
