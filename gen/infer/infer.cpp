#include "gen/infer/infer.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "gen/description/description.h"
#include "gen/edit/space.h"
#include "gen/infer/describe.h"
#include "gen/infer/fitted_samples.h"
#include "gen/infer/layout_cost.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kSmallText = 2000;  // bytes
constexpr std::size_t kDrawsForChance = 200;
constexpr std::size_t kLargestSample = std::size_t{16} << 20;

void check_describable(const std::string& text, const std::string& name) {
  if (text.empty()) throw UserError(fmt::format("{} is empty, so it shows no layout", name));
  const auto odd =
      std::ranges::find_if(text, [](char c) { return c != '\n' && (c < ' ' || c > '~'); });
  if (odd == text.end()) return;
  const Position at{name, static_cast<int>(std::count(text.begin(), odd, '\n')) + 1};
  throw UserError(at,
                  "a description covers printable ASCII only, and this line holds something else");
}

// The user never sees the description, so an error's place in it would not help.
void check_sense(const Inference& corrected, const Node& corrections) {
  if (corrections.entries().empty()) return;
  try {
    const Description description(infer::input_of(corrected), Node::map());
  } catch (const UserError& error) {
    const std::string message = error.what();
    throw UserError(Position{corrections.at.file}, message.substr(message.find(": ") + 2));
  }
}

}  // namespace

std::string tidy_sample(const std::string& text) {
  return infer::text_of(infer::tokens_of(without_byte_order_mark(text)));
}

std::string read_sample(const fs::path& file) {
  std::string text = tidy_sample(read_text(file, kLargestSample));
  check_describable(text, file.string());
  return text;
}

struct Inferrer::State : infer::FittedSamples {
  using FittedSamples::FittedSamples;

  Node corrections;
  Inference usual;
  std::string usual_corrections;
  std::vector<Regularity> regularities;  // the last are those of the traits
  std::vector<infer::Trait> traits;

  std::vector<std::string> draw_like_samples() const;
  // Makes regularities of those that are worth it, and drops the others.
  void weigh_traits();
};

// Whatever the user has corrected, as the question is what the samples' author might have written.
// None if the samples are so large that nothing in them is chance.
std::vector<std::string> Inferrer::State::draw_like_samples() const {
  std::vector<std::string> texts;
  const auto is_large = [](infer::Lines sample) {
    return infer::text_of(sample).size() > kSmallText;
  };
  if (traits.empty() || std::ranges::any_of(samples, is_large)) return texts;
  const Node none = Node::map();
  infer::Choices listing(none, nullptr);
  infer::describe(layout, samples, listing);
  Claims all;
  for (const Regularity& regularity : listing.regularities()) all.insert(regularity.claim);
  infer::Choices closest(none, &all);
  try {
    const InputSpace space(
        Description(infer::input_of(infer::describe(layout, samples, closest)), none));
    Rng rng(0);
    while (texts.size() < kDrawsForChance) texts.push_back(space.sample_uniform({}, rng).text());
  } catch (const UserError&) {
    texts.clear();  // hardly any input but the samples has all of that
  }
  return texts;
}

void Inferrer::State::weigh_traits() {
  std::deque<std::vector<infer::Line>> drawn;
  std::vector<infer::Case> random;
  for (const std::string& text : draw_like_samples()) read_cases(text, drawn, random);
  const std::vector<std::string> by_chance = infer::Choices(corrections, nullptr).waived();
  Claims claims;
  for (const Regularity& regularity : regularities) {
    if (regularity.is_comparison) claims.insert(regularity.claim);
  }
  for (infer::Trait& trait : std::exchange(traits, {})) {
    claims.insert(trait.claim);
    const std::optional<Regularity::Weight> weight = weigh(trait, layout.cases.size(), random);
    if (!weight || std::ranges::count(by_chance, trait.claim) > 0 ||
        std::ranges::count(regularities, trait.claim, &Regularity::claim) > 0) {
      continue;
    }
    regularities.push_back({trait.claim, *weight});
    traits.push_back(std::move(trait));
  }
  for (const std::string& claim : by_chance) {
    if (claims.contains(claim)) continue;
    corrections.get(infer::kChance)
        .fail(fmt::format("the hunt has not guessed that {}", printable_line(claim)));
  }
}

Inferrer::Inferrer(const std::vector<std::string>& texts, const Node& corrections,
                   Misfits misfits) {
  const auto state = std::make_shared<State>(texts, misfits);
  state->corrections = corrections;
  infer::Choices choices(corrections, nullptr);
  state->usual = infer::describe(state->layout, state->samples, choices, &state->traits);
  choices.check_corrections();
  check_sense(state->usual, corrections);
  std::vector<infer::Setting> settings = choices.settings();
  for (const infer::Setting& given : choices.given()) settings.push_back(given);
  state->usual_corrections = infer::as_corrections(settings);
  state->regularities = choices.regularities();
  state->weigh_traits();
  // A lone case has every such regularity that it can have.
  for (Regularity& regularity : state->regularities) {
    if (regularity.weight == Regularity::Weight::kPossibleRule && state->layout.cases.size() == 1)
      regularity.weight = Regularity::Weight::kStyle;
  }
  state_ = state;
}

const Inference& Inferrer::usual() const { return state_->usual; }

const std::string& Inferrer::usual_corrections() const { return state_->usual_corrections; }

const std::vector<Regularity>& Inferrer::regularities() const { return state_->regularities; }

Node Inferrer::description(const Claims& kept) const {
  infer::Choices choices(state_->corrections, &kept);
  return infer::input_of(infer::describe(state_->layout, state_->samples, choices));
}

std::vector<Regularity> Inferrer::unstated_lacks(const std::string& input, const Claims& kept,
                                                 std::size_t most) const {
  const std::vector<infer::Trait>& traits = state_->traits;
  const auto is_kept = [&](const infer::Trait& trait) { return kept.contains(trait.claim); };
  if (std::ranges::none_of(traits, is_kept)) return {};
  std::deque<std::vector<infer::Line>> lines;
  std::vector<infer::Case> cases;
  state_->read_cases(input, lines, cases);
  std::vector<Regularity> lacks;
  const std::size_t first = state_->regularities.size() - traits.size();
  for (std::size_t i = 0; i < traits.size() && lacks.size() < most; ++i) {
    if (is_kept(traits[i]) && !std::ranges::all_of(cases, traits[i].holds)) {
      lacks.push_back(state_->regularities[first + i]);
    }
  }
  return lacks;
}

std::string Inferrer::corrections_against(const std::vector<Regularity>& regularities) const {
  const Claims none;
  infer::Choices widest(state_->corrections, &none);
  infer::describe(state_->layout, state_->samples, widest);
  std::vector<infer::Setting> settings = widest.given();
  std::erase_if(settings, [](const auto& given) { return given.subject.name == infer::kChance; });
  std::vector<std::string> waived = widest.waived();
  for (const Regularity& regularity : regularities) {
    if (regularity.name.empty() || regularity.is_comparison) {
      waived.push_back(regularity.claim);
      continue;
    }
    const auto range = std::ranges::find_if(widest.settings(), [&](const infer::Setting& setting) {
      return setting.subject.name == regularity.name && setting.subject.option == regularity.option;
    });
    settings.push_back({{regularity.name, regularity.option},
                        range != widest.settings().end() ? range->text : "false"});
  }
  for (std::string& claim : waived) claim = infer::yaml_quoted(claim);
  if (!waived.empty())
    settings.push_back({{std::string(infer::kChance)}, "[" + join(waived, ", ") + "]"});
  return infer::as_corrections(settings);
}

std::vector<std::string> Inferrer::some_samples(std::size_t most) const {
  std::vector<std::string> texts;
  for (const infer::Lines sample : state_->samples) {
    if (texts.size() < most) texts.push_back(infer::text_of(sample));
  }
  return texts;
}

bool Inferrer::is_corrected() const { return !state_->corrections.entries().empty(); }

bool Inferrer::is_vague() const { return infer::is_vague(state_->layout); }

std::size_t Inferrer::set_aside() const { return state_->lines.size() - state_->samples.size(); }

}  // namespace gauntlet::gen
