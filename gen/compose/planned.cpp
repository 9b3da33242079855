#include "gen/compose/planned.h"

#include <map>
#include <set>
#include <utility>

#include "core/base/text.h"
#include "gen/grammar/printer.h"
#include "gen/sample/sampler.h"
#include "gen/steer/large.h"
#include "gen/steer/manners.h"

namespace gauntlet::gen {
namespace {

constexpr Int kMostSmallBulk = 200;
constexpr std::size_t kMostSmall = 40;
constexpr std::size_t kMostMiddling = 32;
constexpr std::size_t kMostMiddlingBytes = 2'500'000;
constexpr std::size_t kMostLarge = 36;
constexpr std::size_t kLargeBytes = 22'000'000;
// Where each takes many megabytes, so many are kept all the same, within twice the bytes.
constexpr std::size_t kLeastLarge = 6;
constexpr std::size_t kMostCarried = 3;
constexpr std::uint64_t kVariedLarge = 4;

struct Wish {
  PlannedTest test;
  Worth worth = Worth::kSpare;
  std::optional<Steering> twin;  // the same at a middling size
};

Int bulk_of(const Steering& steering) {
  return bulk_of(*steering.grammar,
                 steering.preferred.of.empty() ? steering.box : steering.preferred);
}

// Drawing stops once there are more than `most`.
std::size_t bytes_of(const Recipe& recipe, std::uint64_t seed, std::size_t most = SIZE_MAX) {
  struct Enough {};
  if (const auto* text = std::get_if<std::string>(&recipe)) return text->size();
  const auto& steering = std::get<Steering>(recipe);
  std::size_t bytes = 0;
  Rng rng(seed);
  const auto count = [&](std::string_view piece) {
    bytes += piece.size();
    if (bytes > most) throw Enough();
  };
  Printer printer(*steering.grammar, count, [&] { bytes = 0; });
  try {
    Sampler::sample(steering, rng, printer);
    printer.flush();
  } catch (const Enough&) {
    return bytes;
  }
  return bytes;
}

std::vector<NamedSteering> all_plans(const Steerer& base, std::uint64_t seed) {
  std::vector<NamedSteering> plans = bounds_tests(base);
  for (NamedSteering& plan : structure_tests(base)) plans.push_back(std::move(plan));
  const Steering layout = largest_layout(base);
  for (std::uint64_t i = 0; i < kVariedLarge; ++i) {
    plans.push_back({"max-varied" + std::to_string(i + 1), layout, Worth::kSpare});
    vary(plans.back().steering, largest_extent(layout), derive_seed(seed, "varied", i));
  }
  const auto fallback = std::make_shared<const Steering>(base.steering());
  for (NamedSteering& plan : plans) {
    if (bulk_of(plan.steering) > kMostSmallBulk) aim_at_ends(plan.steering);
    plan.steering.fallback = fallback;
    plan.steering.varied = true;
  }
  return plans;
}

class Planner {
 public:
  Planner(const Means& means, const Survey& survey)
      : means_(means), survey_(survey), base_(means.space.steering()) {
    std::map<std::string, Steering> twins;
    const Int middle = middle_scale(base_);
    if (middle < largest_extent(base_)) {
      for (NamedSteering& plan : all_plans(within_scale(base_, middle), means.seed)) {
        twins.emplace(plan.name, std::move(plan.steering));
      }
    }
    for (NamedSteering& plan : all_plans(Steerer(base_), means.seed)) {
      if (bulk_of(plan.steering) <= kMostSmallBulk && tests_.small.size() < kMostSmall) {
        note_sizes(plan.steering);
        tests_.small.push_back({plan.name, std::move(plan.steering)});
        continue;
      }
      Wish& wish = wishes_.emplace_back(Wish{{plan.name, plan.steering}, plan.worth, {}});
      if (note_sizes(plan.steering)) wish.worth = Worth::kEssential;
      if (const auto twin = twins.find(plan.name); twin != twins.end()) wish.twin = twin->second;
    }
    std::ranges::stable_sort(wishes_, {}, &Wish::worth);
  }

  PlannedTests run() && {
    if (survey_[Stage::kMiddle].has_answers() && largest_extent(base_) > 1) {
      const std::vector<Wish> blind = wishes_;
      Fuse fuse(means_.oracle, means_.allowance, means_.solution_time);
      fuse.expect(1, 2);
      look_at_answers(fuse);
      tests_.too_slow = fuse.blown();
      if (fuse.blown()) wishes_ = blind;
    }
    take_large();
    take_middling();
    return std::move(tests_);
  }

 private:
  // Whether it takes some size to an upper bound that none before it has reached.
  bool note_sizes(const Steering& steering) {
    bool is_new = false;
    for (VarId id = 0; id < steering.grammar->size(); ++id) {
      const Variable& variable = (*steering.grammar)[id];
      if (!variable.is_free() || !same(steering.box.of[id], point(base_.box.of[id].high))) continue;
      // Only a value that needs a large size cannot reach its bound in a smaller test.
      if (variable.sizing || variable.link.source != kNoVar) is_new |= at_top_.insert(id).second;
    }
    return is_new;
  }

  void look_at_answers(Fuse& fuse) {
    Extremes extremes(means_, survey_, fuse);
    std::vector<Steering> twins;
    for (const Wish& wish : wishes_) {
      if (wish.twin) twins.push_back(*wish.twin);
    }
    const std::vector<Case> previews = extremes.preview(twins);
    std::set<std::string> kinds;
    std::set<std::string> essential_kinds;
    auto preview = previews.begin();
    for (Wish& wish : wishes_) {
      if (!wish.twin) continue;
      const Case& solved = *preview++;
      const std::string kind = solved.ready() ? survey_.kinds.of(solved.answer) : "";
      if (wish.worth == Worth::kEssential) essential_kinds.insert(kind);
      // A program can give up early on one more "impossible", unless it is what a killer is after.
      const bool repeats = !kinds.insert(kind).second && AnswerKinds::is_bare(kind);
      if (repeats && wish.worth > Worth::kKiller) wish.worth = Worth::kTrivial;
    }

    for (const End end : {End::kHigh, End::kLow}) {
      if (!has_numbers(end)) continue;
      if (std::optional<Steering> steering = extremes.climb(end)) {
        const std::string word = end == End::kHigh ? "largest" : "smallest";
        wishes_.push_back({{"max-" + word + "-answer", std::move(*steering)},
                           end == End::kHigh ? Worth::kEssential : Worth::kUseful,
                           {}});
      }
    }
    if (!twins.empty()) carry_kinds(extremes, essential_kinds);
    std::ranges::stable_sort(wishes_, {}, &Wish::worth);
  }

  template <typename Visit>
  void for_each_answer(const Visit& visit) const {
    for (const Survey::Part& part : survey_.parts) {
      for (const Found& found : part.found) {
        if (part.has_answers()) visit(found->tried.answer);
      }
    }
  }

  // Whether some answer has a number beyond 1 on that side.
  bool has_numbers(End end) const {
    const std::int64_t one = order_key("1").value_or(0);
    bool any = false;
    for_each_answer([&](const std::string& answer) {
      const NumberSpan span = numbers_in(answer);
      any |= end == End::kHigh ? span.greatest > one : span.least < -one;
    });
    return any;
  }

  // The commonest kinds that say something which no essential test's answer says.
  void carry_kinds(Extremes& extremes, const std::set<std::string>& present) {
    std::set<std::string> said;
    for (const std::string& kind : present) {
      for (const std::string& part : split(kind, '+')) said.insert(part);
    }
    std::map<std::string, std::size_t> counts;
    for_each_answer([&](const std::string& answer) { ++counts[survey_.kinds.of(answer)]; });
    std::vector<std::pair<std::string, std::size_t>> kinds(counts.begin(), counts.end());
    std::ranges::stable_sort(kinds, std::greater(), &std::pair<std::string, std::size_t>::second);
    std::size_t tried = 0;
    for (const auto& [kind, count] : kinds) {
      const std::vector<std::string> parts = split(kind, '+');
      const auto is_said = [&](const std::string& part) { return said.contains(part); };
      if (kind == "empty" || std::ranges::all_of(parts, is_said) || tried++ >= kMostCarried)
        continue;
      if (std::optional<std::string> text = extremes.carry(kind)) {
        said.insert(parts.begin(), parts.end());
        const bool slight = kind == "zero";
        wishes_.push_back({{"max-answer-" + kind, std::move(*text)},
                           slight ? Worth::kUseful : Worth::kEssential,
                           {}});
      }
    }
  }

  // Sizes are measured a few at a time, and not at all where the twin's shows that there is no
  // room.
  void take_large() {
    constexpr std::size_t kAtOnce = 4;
    std::size_t bytes = 0;
    const auto room_for = [&](const Wish& wish) -> std::size_t {
      if (wish.worth == Worth::kEssential) return SIZE_MAX;
      const std::size_t most = tests_.large.size() < kLeastLarge ? 2 * kLargeBytes : kLargeBytes;
      return most - std::min(most, bytes);
    };
    const auto fits = [&](const Wish& wish, std::size_t size) {
      return tests_.large.size() < kMostLarge && room_for(wish) > 0 && size <= room_for(wish);
    };
    const auto least_bytes = [&](const Wish& wish) -> std::size_t {
      const auto* steering = std::get_if<Steering>(&wish.test.recipe);
      if (steering == nullptr || !wish.twin || !steering->grammar->caps.empty()) return 0;
      return static_cast<std::size_t>(bulk_of(*steering) / bulk_of(*wish.twin)) *
             bytes_of(*wish.twin, means_.seed);
    };
    for (auto next = wishes_.begin(); next != wishes_.end();) {
      std::vector<Wish*> some;
      for (; next != wishes_.end() && some.size() < kAtOnce; ++next) {
        if (fits(*next, least_bytes(*next))) some.push_back(&*next);
      }
      means_.workers.for_each(some.size(), [&](std::size_t i, Worker&) {
        some[i]->test.bytes = bytes_of(some[i]->test.recipe, means_.seed, room_for(*some[i]));
      });
      for (Wish* wish : some) {
        if (!fits(*wish, wish->test.bytes)) continue;
        bytes += wish->test.bytes;
        tests_.large.push_back(std::move(wish->test));
        wish->twin.reset();
      }
    }
  }

  void take_middling() {
    std::size_t bytes = 0;
    for (Wish& wish : wishes_) {
      if (!wish.twin || tests_.middling.size() == kMostMiddling) continue;
      const std::size_t size = bytes_of(*wish.twin, means_.seed);
      if (bytes + size > kMostMiddlingBytes) continue;
      bytes += size;
      const std::string& name = wish.test.name;
      tests_.middling.push_back({"middling-" + (name.starts_with("max-") ? name.substr(4) : name),
                                 std::move(*wish.twin), size});
    }
  }

  const Means& means_;
  const Survey& survey_;
  const Steering& base_;
  std::set<VarId> at_top_;
  std::vector<Wish> wishes_;  // for large tests, in the order of their worth
  PlannedTests tests_;
};

}  // namespace

PlannedTests plan_tests(const Means& means, const Survey& survey) {
  return Planner(means, survey).run();
}

}  // namespace gauntlet::gen
