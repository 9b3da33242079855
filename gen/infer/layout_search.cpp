// A branch-and-bound search for the layout of least cost. Steps are proposed from the next line of
// the first sample's first case. After each, the layout is tried on everything.

#include "gen/infer/layout_search.h"

#include <algorithm>
#include <set>

#include "gen/infer/layout_cost.h"

namespace gauntlet::gen::infer {
namespace {

using Lines = std::span<const Line>;
using Repetition = Layout::Repetition;

constexpr std::size_t kMostScalars = 12;
constexpr std::size_t kMostScalarsBeforeArray = 3;
constexpr std::size_t kMostVariables = 12;
// For each kind of repetition, in tokens looked at. It keeps the time linear in the samples.
constexpr std::int64_t kEffort = 4'000'000;
constexpr std::int64_t kFewestTrials = 12;

std::vector<Size> sizes_from(const std::vector<Variable>& variables) {
  std::vector<Size> sizes;
  for (const Variable variable : variables) {
    for (const auto& [scale, offset] : {std::pair{1, 0}, {1, -1}, {1, 1}, {2, 0}}) {
      sizes.push_back({variable, scale, offset});
    }
  }
  return sizes;
}

std::vector<Step> forms_of(const Line& line, const Layout& layout, const std::vector<Size>& sizes) {
  std::vector<Step> forms;
  for (const Size& size : sizes) {
    if (value_in(layout.cases.front(), size) == std::ssize(line)) {
      forms.push_back({.form = Step::Form::kArray, .length = size});
    }
  }
  if (line.size() <= kMostScalars) forms.push_back({.scalars = line.size()});
  for (std::size_t scalars = 1; scalars <= std::min(line.size(), kMostScalarsBeforeArray);
       ++scalars) {
    if (integer_of(line[scalars - 1]) != static_cast<std::int64_t>(line.size() - scalars)) continue;
    const Variable length{layout.steps.size(), scalars - 1};
    forms.push_back({.form = Step::Form::kArray, .scalars = scalars, .length = {length}});
  }
  if (line.size() > 1) {
    forms.push_back({.form = Step::Form::kArray, .length = {.offset = std::ssize(line)}});
  }
  forms.push_back({.form = Step::Form::kTyped});
  forms.push_back({.form = Step::Form::kFree});
  return forms;
}

// The likelier first, which also settles ties.
std::vector<Step> next_steps(const Layout& layout, Lines rest) {
  std::vector<Variable> variables = variables_before(layout, layout.steps.size());
  if (variables.size() > kMostVariables) variables.resize(kMostVariables);
  const std::vector<Size> sizes = sizes_from(variables);
  std::ranges::reverse(variables);
  const std::vector<Size> sizes_backwards = sizes_from(variables);

  const auto unlike = [&](const Line& line) { return line.size() != rest.front().size(); };
  const Size run{.offset = std::ranges::find_if(rest, unlike) - rest.begin()};

  std::vector<Step> repeated;
  std::vector<Step> single;
  for (Step step : forms_of(rest.front(), layout, sizes)) {
    if (step.form != Step::Form::kTyped) single.push_back(step);
    // Edges and queries are counted by the last number of a header, as in "n m".
    const bool tuples = step.form == Step::Form::kTyped || step.scalars > 1;
    for (const Size& size : tuples ? sizes_backwards : sizes) {
      const std::int64_t rows = value_in(layout.cases.front(), size).value_or(0);
      step.rows = size;
      if (size.scale == 1 && rows >= 1 && rows <= std::ssize(rest)) repeated.push_back(step);
    }
    step.rows = run;
    if (run.offset > 2 && step.form != Step::Form::kTyped) single.push_back(step);
  }
  repeated.insert(repeated.end(), single.begin(), single.end());
  // A first case with a tree of one vertex does not show the edges of the later ones.
  for (const Size& size : sizes) {
    if (size.offset != -1 || value_in(layout.cases.front(), size) != 0) continue;
    for (const std::size_t scalars : {2, 3}) repeated.push_back({.scalars = scalars, .rows = size});
  }
  return repeated;
}

bool could_repeat(const std::vector<Sample>& samples, Repetition repetition) {
  const auto ends_cases = [](const std::string& token) {
    return std::set<std::string>{"0", "-1", "#", "*", "END", "end"}.contains(token);
  };
  return std::ranges::all_of(samples, [&](const Sample& sample) {
    if (repetition == Repetition::kCounted) {
      return sample.front().size() == 1 && integer_of(sample.front().front()) > 0;
    }
    return repetition != Repetition::kUntilLine ||
           (sample.size() > 2 && sample.back() == samples.front().back() &&
            std::ranges::all_of(sample.back(), ends_cases));
  });
}

class Search {
 public:
  explicit Search(const std::vector<Sample>& samples)
      : samples_(samples), best_(loosest_layout(samples)) {}

  Layout run() {
    std::int64_t tokens = 0;
    for (const Sample& sample : samples_) {
      for (const Line& line : sample) tokens += std::ssize(line) + 1;
    }
    for (const Repetition repetition :
         {Repetition::kOnce, Repetition::kCounted, Repetition::kUntilLine, Repetition::kUntilEnd}) {
      effort_left_ = kEffort + kFewestTrials * tokens;
      if (could_repeat(samples_, repetition)) extend({.repetition = repetition});
    }
    return std::move(best_);
  }

 private:
  // Costing a layout looks at every token that it took.
  int cost_of(const Layout& layout) {
    for (const Case& seen : layout.cases) {
      for (const Lines lines : seen) {
        for (const Line& line : lines) effort_left_ -= std::ssize(line) + 1;
      }
    }
    return cost_of_steps(layout);
  }

  void consider(Layout layout) {
    if (layout.steps.empty() || !match_whole(layout, samples_)) return;
    const int cost = cost_of(layout) + cost_of_leftovers(layout);
    if (cost >= best_cost_) return;
    best_cost_ = cost;
    best_ = std::move(layout);
  }

  void extend(Layout layout) {
    if (--effort_left_ < 0) return;
    const std::optional<Lines> rest = match_start(layout, samples_);
    if (!rest || cost_of(layout) >= best_cost_) return;
    consider(layout);
    if (rest->empty()) return;
    for (const Step& step : next_steps(layout, *rest)) {
      Layout longer{layout.repetition, layout.steps};
      longer.steps.push_back(step);
      extend(std::move(longer));
    }
  }

  const std::vector<Sample>& samples_;
  Layout best_;
  int best_cost_ = kImplausible;
  std::int64_t effort_left_ = 0;
};

}  // namespace

Layout find_layout(const std::vector<Sample>& samples) { return Search(samples).run(); }

Layout loosest_layout(const std::vector<Sample>& samples) {
  Layout layout{Repetition::kUntilEnd, {{.form = Step::Form::kFree}}};
  match_whole(layout, samples);
  return layout;
}

}  // namespace gauntlet::gen::infer
