#include "judge/hunt/caveat.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::judge {
namespace {

// A right program's arrays, speed and divisors are just enough for the statement's bounds.
bool is_bold(const gen::Regularity& regularity, Verdict verdict) {
  return regularity.may_be_rule() ||
         (verdict != Verdict::kWA && (regularity.is_ceiling || regularity.is_floor));
}

bool is_excused_by_overflow(const Grounds& grounds) {
  return grounds.is_expected_overflow &&
         std::ranges::any_of(grounds.broken, &gen::Regularity::may_be_rule) &&
         std::ranges::all_of(grounds.broken, [](const gen::Regularity& regularity) {
           return regularity.is_ceiling || regularity.weight != gen::Regularity::Weight::kRule;
         });
}

std::string list_guesses(const std::vector<gen::Regularity>& broken) {
  if (broken.empty()) return {};
  std::string text =
      "This input rests on a guess: that these hold in the samples only by chance.\n";
  // Of "n is at least 5" and "n is at least 2", the second says all.
  const auto stem = [&](std::size_t i) {
    return broken[i].claim.substr(0, broken[i].claim.rfind(' '));
  };
  for (std::size_t i = 0; i < broken.size(); ++i) {
    const bool implied =
        i + 1 < broken.size() && stem(i) == stem(i + 1) && is_digit(broken[i].claim.back());
    if (!implied) text += "  " + broken[i].claim + "\n";
  }
  return text;
}

}  // namespace

bool rests_on_bold_guess(const Grounds& grounds) {
  return !is_excused_by_overflow(grounds) &&
         std::ranges::any_of(grounds.broken, [&](const gen::Regularity& regularity) {
           return is_bold(regularity, grounds.verdict);
         });
}

Caveat caveat_for(const Grounds& grounds, const gen::Inferrer& inferrer) {
  const bool bold = rests_on_bold_guess(grounds);
  const bool excused = is_excused_by_overflow(grounds);
  std::vector<gen::Regularity> named = grounds.broken;
  if (bold || excused) {
    std::erase_if(named, [&](const gen::Regularity& regularity) {
      return !is_bold(regularity, grounds.verdict);
    });
  }
  Caveat caveat{.text = list_guesses(named), .doubtful = bold || grounds.layout_doubt};
  if (grounds.layout_doubt) {
    caveat.text += *grounds.layout_doubt +
                   ",\nso this input may be invalid. Check it against the statement, or describe "
                   "the input in a file:\n  gen init FILE --from SAMPLE\n";
  } else if (bold) {
    caveat.text += fmt::format(
        "If the statement allows it, it is a counterexample; say so with\n  --with {}\nIf not, "
        "give the statement's bounds in the same way.\n",
        shell_quoted(inferrer.corrections_against(named)));
  } else if (excused) {
    caveat.text +=
        "The answer needs more than 32 bits, and the code uses 64-bit integers, so such numbers "
        "are\ntaken to be allowed. If they are not, give the statement's bounds in --with.\n";
  }
  return caveat;
}

}  // namespace gauntlet::judge
