// Most tests are taken greedily, each for the features that the earlier ones show least: its kind
// of answer together with one fact or two, and what sets it apart from a neighbour of another kind.
// That favours odd inputs, and some faults need merely an ordinary one, so the rest are random.
#include "gen/compose/choose.h"

#include <map>
#include <queue>
#include <set>
#include <unordered_map>

#include "gen/compose/facts.h"
#include "gen/edit/grow.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kMostSmallBytes = 2'000'000;
constexpr std::size_t kMostMiddleBytes = 3'000'000;
constexpr std::size_t kPackBytes = 32 << 10;

struct Option {
  Found found;
  std::string kind;  // empty if its answer is not known
  std::vector<Fact> facts;
  std::vector<std::pair<Feature, std::uint64_t>> features;  // with their weights
  bool at_edge = false;
  bool taken = false;
  std::string reason;
};

class Selection {
 public:
  Selection(const Survey& survey, std::initializer_list<Stage> stages, std::size_t bytes,
            const Means& means)
      : bytes_left_(bytes), rng_(derive_seed(means.seed, "choose", bytes)) {
    for (const Stage stage : stages) {
      for (const Found& found : survey[stage].found) {
        places_[found.get()] = options_.size();
        options_.push_back(
            {found, survey[stage].has_answers() ? survey.kinds.of(found->tried.answer) : ""});
      }
    }
    means.workers.for_each(options_.size(), [&](std::size_t i, Worker&) {
      options_[i].facts = facts_of(means.space.steering(), options_[i].found->tried);
      add_features(options_[i]);
    });
    for (const auto& [a, b] : survey.edges) {
      if (!places_.contains(a.get()) || !places_.contains(b.get())) continue;
      add_edge(options_[places_[a.get()]], options_[places_[b.get()]]);
      add_edge(options_[places_[b.get()]], options_[places_[a.get()]]);
    }
    for (const Found& found : survey.near_misses) {
      if (places_.contains(found.get())) near_misses_.push_back(&options_[places_[found.get()]]);
    }
    for (const auto& [id, influence] : survey.influences) {
      if (!influence.is_rare()) continue;
      std::set<const Candidate*> seen;
      for (const Found& found : influence.telling) {
        if (!places_.contains(found.get()) || !seen.insert(found.get()).second) continue;
        add_influence(options_[places_[found.get()]], id);
      }
    }
  }

  std::vector<Choice> take(std::size_t count, const std::string& word) {
    count_left_ = count;
    take_extremes();
    for (std::size_t i = 0; i < near_misses_.size() && i < count / 3; ++i) take(*near_misses_[i]);
    take_random(count_left_ / 3);
    take_greedily();
    std::set<std::string> kinds;
    for (const Option& option : options_) kinds.insert(option.kind);
    kinds.erase("");
    std::vector<Choice> choices;
    for (const Option& option : options_) {
      if (!option.taken) continue;
      std::string name = option.at_edge ? "edge" : word;
      if (kinds.size() > 1 && !option.kind.empty()) name += "-" + option.kind;
      choices.push_back(
          {option.reason.empty() ? name : word + "-" + option.reason, option.found->input()});
    }
    std::ranges::stable_sort(choices, {},
                             [](const Choice& one) { return one.input.text().size(); });
    return choices;
  }

  // Whether all have the same bare answer.
  bool is_dull() const {
    return std::ranges::all_of(options_, [&](const Option& option) {
      return option.kind == options_[0].kind && !option.kind.empty() &&
             AnswerKinds::is_bare(option.kind);
    });
  }

 private:
  static void add_features(Option& option) {
    constexpr std::uint64_t kPairings = 5;
    const Feature kind = derive_seed(0, option.kind, 0);
    option.features.emplace_back(kind, 64);
    for (const Fact& fact : option.facts) option.features.emplace_back(kind ^ fact.reply, 4);
    // All pairs would be too many, so each question meets a few others, the same in every input.
    std::vector<Fact> facts = option.facts;
    for (std::uint64_t round = 1; round <= kPairings; ++round) {
      std::ranges::stable_sort(facts, {},
                               [&](const Fact& fact) { return Rng(fact.question * round).next(); });
      for (std::size_t i = 1; i < facts.size(); i += 2) {
        option.features.emplace_back(kind ^ facts[i].reply ^ facts[i - 1].reply, 2);
      }
    }
  }

  static void add_edge(Option& own, const Option& other) {
    constexpr std::uint64_t kWeight = 96;
    if (own.kind == other.kind || std::exchange(own.at_edge, true)) return;
    const Feature edge = derive_seed(derive_seed(1, own.kind, 0), other.kind, 0);
    std::vector<Feature> changes;
    for (const Fact& fact : own.facts) {
      if (std::ranges::count(other.facts, fact.reply, &Fact::reply) == 0) {
        changes.push_back(edge ^ fact.reply);
      }
    }
    // The fewer facts an edit changes, the more each has to do with the answer.
    for (const Feature change : changes)
      own.features.emplace_back(change, 1 + kWeight / changes.size());
    for (const Fact& fact : own.facts) own.features.emplace_back(~edge ^ fact.reply, 1);
  }

  static void add_influence(Option& option, VarId id) {
    const Feature influence = derive_seed(2, option.kind, id);
    for (const Fact& fact : option.facts) option.features.emplace_back(influence ^ fact.reply, 2);
  }

  void take(Option& option, const std::string& reason = "") {
    const std::size_t size = option.found->input().text().size();
    if (option.taken || count_left_ == 0 || size > bytes_left_) return;
    option.taken = true;
    option.reason = reason;
    --count_left_;
    bytes_left_ -= size;
    for (const auto& [feature, weight] : option.features) ++shown_[feature];
  }

  void take_extremes() {
    constexpr std::size_t kMostRecords = 14;
    std::map<Feature, std::pair<std::int64_t, Option*>> holders;
    std::vector<Feature> order;
    for (Option& option : options_) {
      for (const auto [feature, merit] :
           records_of(derive_seed(0, option.kind, 0), option.found->tried)) {
        const auto [holder, is_new] = holders.try_emplace(feature, -INT64_MAX, nullptr);
        if (is_new) order.push_back(feature);
        if (merit > holder->second.first) holder->second = {merit, &option};
      }
    }
    for (std::size_t i = 0; i < std::min(order.size(), kMostRecords); ++i) {
      Option* holder = holders[order[i]].second;
      if (holder != nullptr)
        take(*holder, i == 0 ? "largest-answer" : i == 1 ? "smallest-answer" : "");
    }
  }

  // Of fresh inputs, each kind in turn; a kind that few have gets fewer turns.
  void take_random(std::size_t count) {
    std::vector<Option*> order;
    for (Option& option : options_) {
      if (option.found->fresh) order.push_back(&option);
    }
    rng_.shuffle(order);
    std::map<std::string, std::uint64_t> sizes;
    for (const Option* option : order) ++sizes[option->kind];
    std::map<std::string, std::uint64_t> turns;
    std::multimap<std::uint64_t, Option*> queue;
    for (Option* option : order) {
      const std::uint64_t turn = ++turns[option->kind];
      queue.emplace(turn * turn * order.size() / sizes[option->kind], option);
    }
    for (auto next = queue.begin(); next != queue.end() && count-- > 0; ++next) take(*next->second);
  }

  std::uint64_t gain(const Option& option) const {
    constexpr std::uint64_t kUnit = 1 << 20;
    std::uint64_t sum = 0;
    for (const auto& [feature, weight] : option.features) {
      const auto known = shown_.find(feature);
      const std::uint64_t times = 1 + (known == shown_.end() ? 0 : known->second);
      sum += weight * kUnit / (times * times);
    }
    return sum;
  }

  // Gains only fall, so one that is still the highest when worked out again is the best.
  void take_greedily() {
    std::priority_queue<std::pair<std::uint64_t, std::size_t>> queue;
    for (std::size_t i = 0; i < options_.size(); ++i) queue.emplace(UINT64_MAX, i);
    while (!queue.empty() && count_left_ > 0) {
      const std::size_t i = queue.top().second;
      queue.pop();
      const std::uint64_t now = gain(options_[i]);
      if (queue.empty() || now >= queue.top().first) {
        take(options_[i]);
      } else {
        queue.emplace(now, i);
      }
    }
  }

  std::vector<Option> options_;
  std::vector<Option*> near_misses_;
  std::unordered_map<const Candidate*, std::size_t> places_;
  std::unordered_map<Feature, std::uint64_t> shown_;
  std::size_t count_left_ = 0;
  std::size_t bytes_left_;
  Rng rng_;
};

// Where rows are sub-tests, those of all small candidates, in as few inputs as can hold them.
std::vector<Choice> packs(const Survey& survey, std::size_t most, const Means& means) {
  const Step* sub_tests = sole_repeat(*means.space.steering().grammar);
  if (!survey.answers_rows || sub_tests == nullptr) return {};
  const Step& repeat = *sub_tests;
  const Int most_rows = means.space.steering().box.of[repeat.variable].high;
  std::vector<Input> inputs;
  for (const Stage stage : {Stage::kLight, Stage::kWide}) {
    if (!survey[stage].has_answers()) continue;
    for (const Found& found : survey[stage].found) inputs.push_back(found->input());
  }
  Rng(means.seed).shuffle(inputs);

  std::vector<std::span<const Input>> groups;
  for (std::size_t first = 0, end = 0; first < inputs.size() && groups.size() < most; first = end) {
    Int rows = 0;
    for (std::size_t bytes = 0; end < inputs.size() && rows < most_rows && bytes < kPackBytes;
         ++end) {
      rows += inputs[end].tree()[repeat.slot].rows.size();
      bytes += inputs[end].text().size();
    }
    groups.push_back(std::span(inputs).subspan(first, end - first));
  }
  std::vector<Case> packed(groups.size());
  means.workers.for_each(groups.size(), [&](std::size_t i, Worker& worker) {
    if (const auto input = means.space.pack(groups[i]))
      packed[i] = means.oracle.validate(worker, *input);
  });
  std::vector<Choice> choices;
  for (const Case& one : packed) {
    if (one.ready()) choices.push_back({"packed", one.input});
  }
  return choices;
}

}  // namespace

std::vector<Choice> choose(const Survey& survey, std::size_t count, const Means& means) {
  const auto is_slow = [&](Stage stage) { return survey[stage].sight == Survey::Sight::kTooSlow; };
  // Every test costs a slow reference's time, and then every submission's.
  if (is_slow(Stage::kLight)) count /= 3;
  const std::vector<Choice> packed = packs(survey, count / 3, means);
  const std::size_t middle = count / (is_slow(Stage::kMiddle) ? 20 : survey.answers_rows ? 4 : 6);
  Selection middling(survey, {Stage::kMiddle}, kMostMiddleBytes, means);
  const std::vector<Choice> larger =
      middling.take(middling.is_dull() ? middle / 4 : middle, "middling");
  count -= larger.size() + packed.size();

  std::vector<Choice> choices;
  const auto append = [&](const std::vector<Choice>& more) {
    choices.insert(choices.end(), more.begin(), more.end());
  };
  if (survey[Stage::kWide].sight == survey[Stage::kLight].sight) {
    append(Selection(survey, {Stage::kLight, Stage::kWide}, kMostSmallBytes, means)
               .take(count, "small"));
  } else {
    const std::size_t wide = count / (is_slow(Stage::kWide) ? 10 : 5);
    append(
        Selection(survey, {Stage::kLight}, kMostSmallBytes / 2, means).take(count - wide, "small"));
    append(Selection(survey, {Stage::kWide}, kMostSmallBytes / 2, means).take(wide, "small"));
  }
  append(packed);
  append(larger);
  return choices;
}

}  // namespace gauntlet::gen
