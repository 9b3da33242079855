#include "judge/hunt/lanes.h"

#include <algorithm>
#include <array>

namespace gauntlet::judge {
namespace {

constexpr std::array<std::uint64_t, 10> kSmallScales{1, 2, 3, 4, 6, 8, 12, 16, 24, 32};
constexpr std::uint64_t kSmallWeight = 2;
constexpr std::uint64_t kLargestWeight = 3;
constexpr std::uint64_t kMutationWeight = 8;
constexpr std::uint64_t kGuidedWeight = 48;
constexpr std::uint64_t kFirstLapWeight = 24;  // until every plan has been tried once
constexpr std::uint64_t kPlanWeight = 3;
constexpr std::uint64_t kAddedWeight = 24;
constexpr std::uint64_t kPromisedFactor = 2;
constexpr std::uint64_t kCostWeight = 48;
constexpr std::uint64_t kProspectFactor = 3;

constexpr std::size_t kBytesInUnit = 16 << 10;
constexpr std::uint64_t kBatchCost = 64;
constexpr std::uint64_t kCommonMultiple = 144;  // of the weights
constexpr Duration kNoticeable = std::chrono::milliseconds(400);

}  // namespace

Lanes::Lanes(std::uint64_t largest_scale, std::size_t plans) : plans_(plans) {
  using enum Lane::Kind;
  for (const std::uint64_t scale : kSmallScales) {
    if (scale < largest_scale) lanes_.push_back({kSampled, scale, kSmallWeight});
  }
  for (std::uint64_t scale = 64; scale < std::min<std::uint64_t>(largest_scale, 1 << 20);
       scale *= 4) {
    lanes_.push_back({kSampled, scale, 1, 2});
  }
  lanes_.push_back({kSampled, largest_scale, kLargestWeight, 2});
  lanes_.push_back({kMutated, std::min(largest_scale, kSmallScales.back()), kMutationWeight});
  if (plans > 0) lanes_.push_back({kPlanned, largest_scale, kFirstLapWeight, 2});
}

std::uint64_t Lanes::cost_of(std::size_t bytes) { return 1 + bytes / kBytesInUnit; }

void Lanes::charge(std::uint64_t cost, Duration took) {
  Lane& lane = lanes_[current_];
  if (cost > 0) unit_ = std::clamp<Duration>(took / cost, Duration(1), unit_);
  const auto by_clock = static_cast<std::uint64_t>(took / unit_);
  if (took > kNoticeable && by_clock > 4 * cost) cost = by_clock;
  cost = std::max(cost, lane.batch);

  lane.drawn += lane.batch;
  lane.spent += cost * kCommonMultiple / lane.weight;
  // Plans and files differ too much in size for one batch to tell about the next.
  if (lane.kind != Lane::Kind::kPlanned && lane.kind != Lane::Kind::kKnown) {
    lane.batch = std::clamp<std::uint64_t>(kBatchCost * lane.batch / cost, 2, 2 * lane.batch);
  } else if (lane.kind == Lane::Kind::kPlanned && lane.drawn >= plans_) {
    lane.weight = kPlanWeight;
  }
  choose_next();
}

void Lanes::open(Lane::Kind kind, Prospect prospect) {
  auto lane = std::ranges::find(lanes_, kind, &Lane::kind);
  if (lane == lanes_.end()) {
    lane = lanes_.insert(lane, {.kind = kind, .batch = 2, .spent = current().spent});
  }
  lane->weight = kind == Lane::Kind::kCost ? kCostWeight : kAddedWeight;
  if (prospect == Prospect::kStale) lane->weight /= kProspectFactor;
  if (prospect == Prospect::kGood) lane->weight *= kProspectFactor;
}

void Lanes::open_promised(bool alone) {
  if (std::ranges::count(lanes_, Lane::Kind::kPromised, &Lane::kind) > 0) return;
  std::vector<Lane> added;
  for (const Lane& lane : lanes_) {
    if (lane.kind != Lane::Kind::kSampled) continue;
    added.push_back({Lane::Kind::kPromised, lane.scale, kPromisedFactor * lane.weight, 2});
    added.back().spent = current().spent;
  }
  if (alone) lanes_.clear();
  lanes_.insert(lanes_.end(), added.begin(), added.end());
}

void Lanes::close() {
  lanes_.erase(lanes_.begin() + static_cast<std::ptrdiff_t>(current_));
  choose_next();
}

void Lanes::choose_next() {
  current_ = std::ranges::min_element(lanes_, {}, &Lane::spent) - lanes_.begin();
}

void Lanes::favour_mutation() {
  for (Lane& lane : lanes_) {
    if (lane.kind == Lane::Kind::kMutated) lane.weight = kGuidedWeight;
  }
}

}  // namespace gauntlet::judge
