// Traits of the integers on lines that are not repeated.

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "gen/expression/interval.h"
#include "gen/infer/trait_list.h"

namespace gauntlet::gen::infer {
namespace {

using enum Trait::Promised;

constexpr std::size_t kMostSummedHeaders = 5;

// `first` and `second` are neighbours.
void add_header_sums(TraitList& list, const Header& first, const Header& second,
                     const Header& other) {
  const auto add = [&](Trait::Promised promised, const std::string& claim, auto test) {
    return list.consider(promised,
                         fmt::format(fmt::runtime(claim), first.name, second.name, other.name),
                         [=](const Case& seen) {
                           return test(Int{stated_in(seen, first)}, Int{stated_in(seen, second)},
                                       Int{stated_in(seen, other)});
                         });
  };
  if (!add(kSeldom, "{} + {} == {}", [](Int a, Int b, Int c) { return a + b == c; })) {
    add(other.variable < first.variable ? kSometimes : kSeldom, "{} + {} <= {}",
        [](Int a, Int b, Int c) { return a + b <= c; });
  }
  if (second.variable < other.variable) {
    add(kSeldom, "{2} <= {0} * {1}", [](Int a, Int b, Int c) { return c <= a * b; });
  }
}

// As when things are paired off.
void add_halves(TraitList& list, const Header& whole, const Header& part) {
  const auto excess_in = [=](const Case& seen) {
    return 2 * Int{stated_in(seen, part)} - stated_in(seen, whole);
  };
  // Samples tend to touch a bound, or all but.
  const auto is_near = [&](const Case& seen) { return magnitude(excess_in(seen)) <= 1; };
  if (std::ranges::none_of(list.layout.cases, is_near)) return;
  list.consider(kByHabit, fmt::format("2 * {} <= {}", part.name, whole.name),
                [=](const Case& seen) { return excess_in(seen) <= 0; });
  list.consider(kByHabit, fmt::format("2 * {} >= {}", part.name, whole.name),
                [=](const Case& seen) { return excess_in(seen) >= 0; });
}

// As when one of all pairs or triples is asked for by its rank. Samples tend to come near the last.
void add_rank_bounds(TraitList& list, std::size_t at) {
  const Header& rank = list.headers[at];
  const auto add = [&](const std::string& bound, auto bound_in) {
    const auto is_near = [&](const Case& seen) {
      const Int stated = stated_in(seen, rank);
      return stated > stated_in(seen, list.headers[at - 1]) && 4 * stated >= 3 * bound_in(seen);
    };
    return std::ranges::any_of(list.layout.cases, is_near) &&
           list.consider(kByHabit, fmt::format("{} <= {}", rank.name, bound),
                         [=](const Case& seen) { return stated_in(seen, rank) <= bound_in(seen); });
  };
  // Three such factors fit an Int.
  const auto size_in = [headers = list.headers, at](const Case& seen, std::size_t back) {
    return Int{std::clamp<std::int64_t>(stated_in(seen, headers[at - back]), 0, INT32_MAX)};
  };
  const auto name = [&](std::size_t back) { return list.headers[at - back].name; };
  if (at >= 3) {
    add(fmt::format("{} * {} * {}", name(3), name(2), name(1)),
        [=](const Case& seen) { return size_in(seen, 3) * size_in(seen, 2) * size_in(seen, 1); });
  }
  // Pairs are of the things that follow.
  if (at != 1 || list.layout.steps.size() == 1) return;
  for (const int step : {-1, 1}) {
    if (add(fmt::format("{0} * ({0} {1} 1) / 2", name(1), step < 0 ? '-' : '+'),
            [=](const Case& seen) { return size_in(seen, 1) * (size_in(seen, 1) + step) / 2; })) {
      return;
    }
  }
  add(fmt::format("{0} * {0}", name(1)),
      [=](const Case& seen) { return size_in(seen, 1) * size_in(seen, 1); });
}

// As a start and a goal do, each on a line of its own.
void add_different_points(TraitList& list) {
  const auto is_point = [&](std::size_t step) {
    const Step& form = list.layout.steps[step];
    return form.form == Step::Form::kFixed && form.scalars == 2;
  };
  for (std::size_t i = 3; i < list.headers.size(); ++i) {
    const Header* const four = &list.headers[i - 3];
    const std::size_t step = four[0].variable.step;
    if (four[0].variable.position != 0 || four[3].variable != Variable{step + 1, 1} ||
        !is_point(step) || !is_point(step + 1)) {
      continue;
    }
    list.consider(kByHabit,
                  fmt::format("{}, {} differs from {}, {}", four[2].name, four[3].name,
                              four[0].name, four[1].name),
                  [=](const Case& seen) { return seen[step].front() != seen[step + 1].front(); });
  }
}

// Constant, as for the angles of a triangle, or within the first, as for its parts.
void add_header_total(TraitList& list) {
  const auto total_in = [headers = list.headers](const Case& seen) {
    Int total = 0;
    for (const Header& header : headers) total += stated_in(seen, header);
    return total;
  };
  std::vector<std::string> names;
  names.reserve(list.headers.size());
  for (const Header& header : list.headers) names.push_back(header.name);
  const Int total = total_in(list.layout.cases.front());
  list.consider(kSeldom, fmt::format("{} == {}", join(names, " + "), total),
                [=](const Case& seen) { return total_in(seen) == total; });
  if (names.size() < 4) return;
  const std::string parts = join({names.begin() + 1, names.end()}, " + ");
  const auto rest_in = [=, whole = list.headers[0]](const Case& seen) {
    return 2 * Int{stated_in(seen, whole)} - total_in(seen);
  };
  list.consider(kSometimes, fmt::format("{} <= {}", parts, names[0]),
                [=](const Case& seen) { return rest_in(seen) >= 0; });
  for (const int rest : {0, 1}) {
    list.consider(kSometimes, fmt::format("{} == {}{}", parts, names[0], rest == 0 ? "" : " - 1"),
                  [=](const Case& seen) { return rest_in(seen) == rest; });
  }
}

}  // namespace

void add_header_traits(TraitList& list) {
  const std::vector<Header>& headers = list.headers;
  const std::size_t summed = std::min(headers.size(), kMostSummedHeaders);
  if (headers.size() > 1 && list.layout.cases.size() > 2) add_header_total(list);
  add_different_points(list);
  for (std::size_t i = 0; i < headers.size(); ++i) {
    const Header& header = headers[i];
    const Place place{header.name, header.variable.step, header.variable.position};
    add_kind_traits(list, place);
    if (i == 0 || i >= summed) continue;
    const Header& before = headers[i - 1];
    list.consider(kSeldom, fmt::format("{} divides {}", header.name, before.name),
                  [=](const Case& seen) {
                    const std::int64_t divisor = stated_in(seen, header);
                    return divisor > 0 && stated_in(seen, before) % divisor == 0;
                  });
    if (list.layout.cases.size() > 1) add_halves(list, before, header);
    add_rank_bounds(list, i);
    for (std::size_t other = 0; other < summed; ++other) {
      if (other != i && other != i - 1) add_header_sums(list, before, header, headers[other]);
    }
  }
}

}  // namespace gauntlet::gen::infer
