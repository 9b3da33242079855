#include "gen/shapes/arrays.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "gen/shapes/array_killers.h"

namespace gauntlet::gen::shapes {
namespace {

using Values = std::vector<Int>;

Values draw(std::size_t size, Interval from, Rng& rng) {
  Values values(size);
  for (Int& value : values) value = rng.between(from.low, from.high);
  return values;
}

Values draw_among(std::size_t size, const Values& choices, Rng& rng) {
  Values values(size);
  for (Int& value : values) value = rng.pick(choices);
  return values;
}

// A uniform subset, in ascending order.
Values draw_subset(std::size_t size, Interval from, Rng& rng) {
  Values values;
  if (from.count() <= Int{size} * 8) {
    for (Int value = from.low; values.size() < size; ++value) {
      if (rng.between(value, from.high) - value < Int{size - values.size()})
        values.push_back(value);
    }
    return values;
  }
  while (values.size() < size) {  // each round leaves at most an eighth to do, on average
    Values more = draw(size - values.size(), from, rng);
    std::sort(more.begin(), more.end());
    const auto middle = values.insert(values.end(), more.begin(), more.end());
    std::inplace_merge(values.begin(), middle, values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
  }
  return values;
}

// For shapes that may repeat values.
template <Values (*Make)(const ArraySpec&, Rng&)>
Values separated(const ArraySpec& spec, Rng& rng) {
  Values values = Make(spec, rng);
  if (spec.distinct) separate(values, spec.values);
  return values;
}

Values random_array(const ArraySpec& spec, Rng& rng) {
  if (!spec.distinct) return draw(spec.size, spec.values, rng);
  Values values = draw_subset(spec.size, spec.values, rng);
  rng.shuffle(values);
  return values;
}

Values sorted(const ArraySpec& spec, Rng& rng) {
  if (spec.distinct) return draw_subset(spec.size, spec.values, rng);
  Values values = draw(spec.size, spec.values, rng);
  std::sort(values.begin(), values.end());
  return values;
}

Values reversed(const ArraySpec& spec, Rng& rng) {
  Values values = sorted(spec, rng);
  std::reverse(values.begin(), values.end());
  return values;
}

Values organ_pipe(const ArraySpec& spec, Rng& rng) {
  const Values rising = sorted(spec, rng);
  Values values(spec.size);
  for (std::size_t i = 0; i < spec.size; ++i) {
    values[i % 2 == 0 ? i / 2 : spec.size - 1 - i / 2] = rising[i];
  }
  return values;
}

Values zigzag(const ArraySpec& spec, Rng& rng) {
  const Values rising = sorted(spec, rng);
  Values values(spec.size);
  for (std::size_t i = 0; i < spec.size; ++i) {
    values[i] = rising[i % 2 == 0 ? i / 2 : spec.size - 1 - i / 2];
  }
  return values;
}

Values equal(const ArraySpec& spec, Rng& rng) {
  return draw_among(spec.size, draw(1, spec.values, rng), rng);
}

Values few_distinct(const ArraySpec& spec, Rng& rng) {
  const Int kinds = std::min(rng.between(2, 5), spec.values.count());
  return draw_among(spec.size, draw_subset(static_cast<std::size_t>(kinds), spec.values, rng), rng);
}

Values extremes(const ArraySpec& spec, Rng& rng) {
  return draw_among(spec.size, {spec.values.low, spec.values.high}, rng);
}

Values powers_of_two(const ArraySpec& spec, Rng& rng) {
  Values near;
  for (int bit = 0; bit < 126; ++bit) {
    const Int power = Int{1} << bit;
    for (const Int value : {power - 1, power, power + 1, -power - 1, -power, -power + 1}) {
      if (spec.values.contains(value)) near.push_back(value);
    }
  }
  return near.empty() ? extremes(spec, rng) : draw_among(spec.size, near, rng);
}

// Equal values would let a quicksort split evenly.
Values strictly_rising(ArraySpec spec, Rng& rng) {
  spec.distinct = spec.values.count() >= Int{spec.size};
  return sorted(spec, rng);
}

Values anti_quicksort(const ArraySpec& spec, Rng& rng) {
  return anti_median_of_three(strictly_rising(spec, rng));
}

Values anti_quicksort_middle(const ArraySpec& spec, Rng& rng) {
  return anti_middle_pivot(strictly_rising(spec, rng));
}

constexpr auto kArrayShapes = std::to_array<ArrayShape>({
    {"random", random_array},
    {"equal", separated<equal>},
    {"sorted", sorted},
    {"reversed", reversed},
    {"organ_pipe", organ_pipe},
    {"zigzag", zigzag},
    {"few_distinct", separated<few_distinct>},
    {"extremes", separated<extremes>},
    {"powers_of_two", separated<powers_of_two>},
    {"anti_unordered_map", separated<anti_unordered_map>, true},
    {"anti_dict", separated<anti_dict>, true},
    {"anti_quicksort", anti_quicksort, true},
    {"anti_quicksort_middle", anti_quicksort_middle, true},
});

}  // namespace

void separate(std::vector<Int>& values, Interval within) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return values[a] < values[b]; });
  Int floor = within.low;
  Int ceiling = within.high + 1 - Int{values.size()};
  for (const std::size_t index : order) {
    values[index] = std::clamp(values[index], floor, ceiling++);
    floor = values[index] + 1;
  }
}

std::span<const ArrayShape> array_shapes() { return kArrayShapes; }

}  // namespace gauntlet::gen::shapes
