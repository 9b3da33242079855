#include <numeric>
#include <utility>

#include "gen/sample/sampler.h"
#include "gen/sets/row_set.h"
#include "gen/tree/builder.h"

namespace gauntlet::gen {

// Keeps a repeat's rows distinct. While most keys are free, a row that collides is drawn again.
// Once that keeps failing there cannot be many keys in all, so the free ones are listed and dealt
// out.
class Sampler::DistinctRows {
 public:
  DistinctRows(Chooser& chooser, const Step& step)
      : chooser_(chooser), keys_(step.repeat.distinct), body_(step.blocks[0]) {}

  bool take_current() {
    chooser_.record().row_key(keys_, key_);
    return seen_.insert(key_);
  }

  // False if the keys cannot be listed.
  bool list_free(Int rows) {
    constexpr Int kLeastVisits = 100'000;
    fields_.clear();
    for (const Step& step : body_.steps) {
      if (step.kind == Step::Kind::kEndLine || step.kind == Step::Kind::kLiteral) continue;
      if (step.kind != Step::Kind::kScalar) break;
      fields_.push_back(&step);
    }
    while (!fields_.empty() && !is_key(*fields_.back())) fields_.pop_back();
    const auto keys =
        std::ranges::count_if(fields_, [&](const Step* step) { return is_key(*step); });
    if (static_cast<std::size_t>(keys) < keys_.size()) return false;
    visits_ = kLeastVisits + 16 * rows;
    visit(0);
    order_.resize(free_.size() / fields_.size());
    std::iota(order_.begin(), order_.end(), 0);
    chooser_.rng().shuffle(order_);
    return listed_ = true;
  }

  bool is_listed() const { return listed_; }

  // Hints for a row with a free key, or null if none is left.
  const Row* deal() {
    if (order_.empty()) return nullptr;
    hints_.assign(body_.slots, {});
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      hints_[fields_[i]->slot].number = free_[order_.back() * fields_.size() + i];
    }
    order_.pop_back();
    return &hints_;
  }

  int crowding = 0;  // what the last row that collided needed

 private:
  bool is_key(const Step& step) const { return std::ranges::count(keys_, step.variable) > 0; }

  void visit(std::size_t field) {
    if (field == fields_.size()) {
      chooser_.record().row_key(keys_, key_);
      if (seen_.contains(key_)) return;
      for (const Step* step : fields_) free_.push_back(chooser_[step->variable]);
      return;
    }
    const VarId id = fields_[field]->variable;
    const ValueSet set = chooser_.allowed(id);
    if (!is_key(*fields_[field])) {
      const std::optional<Int> value = set.empty() ? std::nullopt : chooser_.draw(id, set);
      chooser_.record().set(id, value.value_or(0));
      return visit(field + 1);
    }
    for (Int rank = 0; rank < set.size() && visits_-- > 0; ++rank) {
      ++chooser_.work;
      const Int value = set.at(rank);
      if (set.contains(value) && chooser_.record().propose(id, value) == nullptr) visit(field + 1);
    }
  }

  Chooser& chooser_;
  const std::vector<VarId>& keys_;
  const Block& body_;
  RowSet seen_;
  std::vector<Int> key_;
  std::vector<const Step*> fields_;  // the leading scalars, up to the last key
  Int visits_ = 0;
  bool listed_ = false;
  std::vector<Int> free_;
  std::vector<std::size_t> order_;
  Row hints_;
};

bool Sampler::repeat(const Step& step, const Value* old) {
  if (!chooser_.choose(step.variable, old != nullptr ? Int{old->rows.size()} : kFresh))
    return false;
  check_size(step.variable, record_[step.variable]);
  if (!(step.repeat.sorted.empty() ? rows(step, old, nullptr) : sorted_rows(step, old)))
    return false;
  if (step.repeat.until == RepeatRules::Until::kTerminator)
    sink_->literal(step.repeat.terminator, {});
  return true;
}

// The rows are made aside, sorted, and then made again from those.
bool Sampler::sorted_rows(const Step& step, const Value* old) {
  const RepeatRules& rules = step.repeat;
  chooser_.check_held(step.variable, record_[step.variable]);
  TreeBuilder aside;
  std::vector<std::pair<std::vector<Int>, std::size_t>> keys;
  const Chooser::Place place = chooser_.place();
  Sink* const sink = std::exchange(sink_, &aside);
  record_.save();
  const bool made = rows(step, old, [&] {
    keys.push_back({{}, keys.size()});
    record_.row_key(rules.sorted, keys.back().first);
    return true;
  });
  record_.restore();
  sink_ = sink;
  if (!made) return false;

  const auto before = [&](const std::vector<Int>& a, const std::vector<Int>& b) {
    return rules.descending ? b < a : a < b;
  };
  std::ranges::stable_sort(keys, before, &std::pair<std::vector<Int>, std::size_t>::first);
  Row unsorted = aside.take();
  Value sorted{.number = 0};
  for (const auto& entry : keys) sorted.rows.push_back(std::move(unsorted[0].rows[entry.second]));

  std::vector<Int> last;
  std::vector<Int> key;
  chooser_.stand_at(place);
  const bool fair = std::exchange(chooser_.fair, false);
  const bool in_order = rows(step, &sorted, [&] {
    record_.row_key(rules.sorted, key);
    if (!last.empty() && before(key, last)) {
      return chooser_.dead_end({rules.sorted[0], nullptr, "cannot be sorted within its bounds"});
    }
    last.swap(key);
    return true;
  });
  chooser_.fair = fair;
  return in_order;
}

bool Sampler::rows(const Step& step, const Value* old, const std::function<bool()>& accept) {
  const RepeatRules& rules = step.repeat;
  const Int count = record_[step.variable];
  std::vector<std::pair<VarId, std::vector<Int>>> shaped;
  for (const VarId id : rules.columns) {
    record_.forget(id);
    if (chooser_.steering().varied) chooser_.variety().begin(id);
    if (old != nullptr || chooser_.shape(id).empty()) continue;
    const ValueSet set(chooser_.outlook(step.variable).of[id]);
    const bool distinct = rules.distinct.size() == 1 && rules.distinct[0] == id;
    shaped.emplace_back(id, chooser_.shaped(id, count, set, distinct));
    suggested_.resize(grammar_.variables.size(), kFresh);
  }
  std::optional<DistinctRows> distinct;
  if (!rules.distinct.empty()) {
    chooser_.check_held(rules.distinct[0], count);
    distinct.emplace(chooser_, step);
  }

  record_.begin_rows(rules);
  sink_->begin_rows();
  const Chooser::Shares shares = chooser_.begin_shares(step.variable, count, false);
  const Interval outer = progress_;
  Int place = 0;
  for (; place < count; ++place) {
    const auto i = static_cast<std::size_t>(place);
    progress_ = {place, count};
    if (rules.separator && place > 0) sink_->literal(*rules.separator, {});
    record_.set(rules.index, grammar_[rules.index].start + place);
    for (const auto& [id, hints] : shaped) suggested_[id] = hints[i];
    const Row* was = old != nullptr && i < old->rows.size() ? &old->rows[i] : nullptr;
    if (!row(step, was, shares, place, distinct ? &*distinct : nullptr)) break;
    if (accept && !accept()) break;
    record_.end_row(rules);
  }
  for (const auto& column : shaped) suggested_[column.first] = kFresh;
  if (place < count && chooser_.guidance != Guidance::kOff) furthest_ = std::max(furthest_, place);
  progress_ = outer;
  chooser_.end_shares(shares);
  return place == count;
}

bool Sampler::row(const Step& step, const Row* old, const Chooser::Shares& shares, Int place,
                  DistinctRows* distinct) {
  constexpr Int kCollisionsBeforeListing = 24;
  constexpr Int kTriesForEachRow = 12;
  constexpr Int kMostJostles = 12;
  constexpr int kMostCrowding = 60;
  const RepeatRules& rules = step.repeat;
  const Effort outer = chooser_.effort;
  const std::uint64_t work_at_start = chooser_.work++;
  bool collided = false;
  const auto accept = [&] {
    if (rules.until == RepeatRules::Until::kTerminator &&
        sink_->row_text().value_or("").starts_with(rules.terminator)) {
      collided = true;
      return chooser_.dead_end({step.variable, nullptr, "cannot differ from their terminator"});
    }
    collided = distinct != nullptr && !distinct->take_current();
    return !collided || chooser_.dead_end({rules.distinct[0], nullptr,
                                           "has too few different values to be distinct"});
  };
  bool done = false;
  int failures = 0;
  Int collisions = 0;
  while (!done) {
    // A varied row that collides keeps its style, and moves aside about as far as the last one did.
    const bool jostles = chooser_.steering().varied && collisions > 0 &&
                         collisions <= kMostJostles && distinct != nullptr &&
                         !distinct->is_listed();
    if (jostles) {
      distinct->crowding =
          std::clamp(distinct->crowding + (collisions == 1 ? -1 : 1), 1, kMostCrowding);
    }
    chooser_.variety().crowding = jostles ? distinct->crowding : 0;
    const bool gives_way = collisions > 0 && !jostles;
    const bool retried = failures > 1 || gives_way;
    const int strain = std::max(failures, gives_way ? Effort::kDropsStyle : 0);
    chooser_.effort = {.look_ahead = failures > 0, .strain = std::max(outer.strain, strain)};
    const Row* hints = retried ? nullptr : old;
    if (hints == nullptr && distinct != nullptr && distinct->is_listed()) {
      hints = distinct->deal();
      if (hints == nullptr) break;
    }
    chooser_.allot(shares, place);
    collided = false;
    done = attempt(step.blocks[0], 0, hints, accept);
    if (done || must_restart_) break;
    if (!collided) {
      // A row that has never worked is more likely doomed by what came before it than unlucky.
      if (failures > kTriesForEachRow * (place + 1) + outer.strain) break;
      if (!may_retry(++failures, work_at_start)) break;
    } else if (++collisions == kCollisionsBeforeListing && distinct != nullptr &&
               !distinct->is_listed()) {
      distinct->list_free(record_[step.variable]);
    } else if (collisions > kCollisionsBeforeListing * (place + 2)) {
      break;
    }
  }
  if (done && failures > 0 && !grammar_.guided.empty())
    given_up_work_ += chooser_.work - work_at_start;
  chooser_.effort = outer;
  chooser_.variety().crowding = 0;
  return done;
}

}  // namespace gauntlet::gen
