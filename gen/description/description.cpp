#include "gen/description/description.h"

#include <fmt/core.h>

#include "core/base/fd.h"
#include "core/base/text.h"
#include "gen/description/coverage.h"
#include "gen/grammar/compiler.h"
#include "gen/grammar/printer.h"
#include "gen/grammar/require.h"
#include "gen/read/reader.h"
#include "gen/sample/sampler.h"
#include "gen/steer/suite.h"
#include "gen/steer/with.h"
#include "gen/values/kinds.h"

namespace gauntlet::gen {
namespace {

constexpr std::uint64_t kMostTests = 100'000;

std::optional<Violation> check(const Grammar& grammar, Scanner scanner, Coverage* coverage) {
  Record record(grammar);
  Reach reach;
  if (coverage != nullptr) reach.of.resize(grammar.variables.size());
  std::optional<Violation> violation =
      Reader(grammar, record, std::move(scanner), nullptr, coverage != nullptr ? &reach : nullptr)
          .read();
  if (!violation && coverage != nullptr) coverage->add(reach);
  return violation;
}

// A pairwise condition on 200,000 values would take an hour, so it is refused before any is read.
void check_costs(const Steering& steering) {
  const Grammar& grammar = *steering.grammar;
  Memory largest = Record(grammar).memory();
  for (VarId id = 0; id < grammar.size(); ++id) {
    const Int most = grammar[id].usual ? grammar[id].usual->high : steering.box.of[id].high;
    largest.values[id] = most > kMostValues ? 1 : std::max<Int>(most, 1);
  }
  const auto check_cost = [&](const Expr& expr, Int repeats) {
    const Int steps = expr.has_quantifier() ? times(expr.cost(largest), repeats) : 0;
    if (steps <= kMostQuantifiedSteps) return;
    throw UserError(
        expr.at,
        fmt::format("at the largest size, '{}' takes about {} steps, past the limit of {}; compare "
                    "only neighbours, use 'distinct' or 'sorted', or state it with 'where'",
                    printable_line(expr.text, 60), steps, kMostQuantifiedSteps));
  };
  for_each_step(grammar.root, [&](const Step& step) {
    check_cost(step.expr, 1);
    if (step.kind != Step::Kind::kRepeat) return;
    // One that goes over the rows so far does so in each row.
    for (const Step& inner : step.blocks[0].steps) {
      if (std::ranges::count(inner.expr.variables(), step.repeat.index) > 0)
        check_cost(inner.expr, largest.values[step.variable] / 2);
    }
  });
}

}  // namespace

Description::Description(const Node& input, const Node& constants, bool plants)
    : steering_(std::make_shared<const Steering>(
          Steerer(compile(input, constants, all_kinds(), plants)).steering())) {
  check_costs(*steering_);
}

const Grammar& Description::grammar() const { return *steering_->grammar; }

Description Description::within(const Node& recipe) const {
  const Node* require = recipe.find("require");
  if (require == nullptr) return *this;
  Steerer steerer(*steering_);
  if (!steerer.change_grammar([&](Grammar& changed) {
        add_require(changed, {&changed.root}, changed.root.last_visible, *require, true);
      })) {
    require->fail(fmt::format("no input meets this 'require': {} ({})", steerer.refusal(),
                              steerer.refusal_at().to_string()));
  }
  steerer.shave();
  check_costs(steerer.steering());
  Description narrower = *this;
  narrower.steering_ = std::make_shared<const Steering>(steerer.steering());
  return narrower;
}

std::vector<Plan> Description::plan(const Node& recipe) const {
  const Node* count = recipe.find("count");
  const Node* with = recipe.find("with");
  const Node* automatic = recipe.find("auto");
  if (automatic != nullptr) automatic->as_choice({"bounds"});
  if (count != nullptr && count->as_count() > kMostTests) {
    count->fail(fmt::format("a group is limited to {} tests", kMostTests));
  }
  std::vector<std::shared_ptr<const Steering>> turns;
  for (std::size_t turn = 0; turn < (with != nullptr ? count_turns(*with) : 1); ++turn) {
    Steerer steerer(*steering_);
    if (with != nullptr) apply_with(steerer, *with, turn);
    bound_volume(steerer);
    turns.push_back(std::make_shared<const Steering>(steerer.steering()));
  }

  std::vector<Plan> plans;
  const auto add = [&](std::vector<NamedSteering> tests) {
    for (NamedSteering& test : tests) {
      test.steering.fallback = turns[0];
      plans.push_back(
          {"-" + test.name, std::make_shared<const Steering>(std::move(test.steering))});
    }
  };
  const bool by_default = count == nullptr && with == nullptr && automatic == nullptr;
  if (automatic != nullptr || by_default) add(bounds_tests(Steerer(*turns[0])));
  const std::uint64_t random = count != nullptr ? count->as_count()
                               : plans.empty()  ? turns.size()
                                                : 0;
  for (std::size_t i = 0; i < random; ++i) plans.push_back({"", turns[i % turns.size()]});
  for (std::size_t i = 0; i < plans.size(); ++i) {
    plans[i].name = fmt::format("{:02}{}", i + 1, plans[i].name);
  }
  return plans;
}

bool Description::generate(const Plan& plan, std::uint64_t seed,
                           const std::function<void(std::string_view)>& write,
                           const std::function<void()>& restart) const {
  Rng rng(seed);
  Printer printer(grammar(), write, restart);
  const bool as_planned = Sampler::sample(*plan.steering, rng, printer);
  printer.flush();
  return as_planned;
}

std::string Description::generate(const Plan& plan, std::uint64_t seed) const {
  std::string text;
  generate(
      plan, seed, [&](std::string_view piece) { text += piece; }, [&] { text.clear(); });
  return text;
}

std::optional<Violation> Description::validate_file(const fs::path& file,
                                                    Coverage* coverage) const {
  const Fd fd = open_for_reading(file);
  return check(grammar(),
               Scanner([&](char* buffer, std::size_t size) { return read_some(fd, buffer, size); }),
               coverage);
}

std::optional<Violation> Description::validate(std::string_view text, Coverage* coverage) const {
  return check(grammar(), Scanner(text), coverage);
}

}  // namespace gauntlet::gen
