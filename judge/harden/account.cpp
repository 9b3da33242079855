#include "judge/harden/account.h"

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/base/text.h"

namespace gauntlet::judge {
namespace {

using Rows = std::vector<std::vector<Cell>>;

struct Sections {
  Rows caught;
  Rows erratic;
  Rows still_passing;
  Rows maybe_equivalent;
  std::size_t mutants_exposed = 0;
  std::size_t cleared = 0;
};

Sections sort_out(const Hardening& hardening) {
  Sections sections;
  for (std::size_t i = 0; i < hardening.fates.size(); ++i) {
    const Fate& fate = hardening.fates[i];
    const Suspect& suspect = hardening.suspects.passing[i];
    const Cell name{"  " + suspect.name};
    if (!fate.test.empty()) {
      sections.caught.push_back({name,
                                 {std::string(to_string(fate.verdict)), Colour::kRed},
                                 {"kept/" + fate.test.stem().string()}});
      if (suspect.kind == Suspect::Kind::kMutant) ++sections.mutants_exposed;
    } else if (fate.erratic) {
      sections.erratic.push_back({name});
    } else if (suspect.kind == Suspect::Kind::kKnownWrong) {
      sections.still_passing.push_back({name});
    } else if (suspect.kind == Suspect::Kind::kMutant) {
      sections.maybe_equivalent.push_back({name});
    } else {
      ++sections.cleared;
    }
  }
  return sections;
}

}  // namespace

std::string format_hardening(const Problem& problem, const Hardening& hardening, bool colour) {
  const Sections sections = sort_out(hardening);
  std::string text;
  const auto add = [&](const std::string& heading, const Rows& rows) {
    if (rows.empty()) return;
    text += painted(heading, Colour::kBold, colour) + '\n' + format_table(rows, colour) + '\n';
  };
  add("Passed the suite, and now fail a kept test:", sections.caught);
  add("Failed an input once and then passed it, so not counted as caught:", sections.erratic);
  add("Meant to fail, but no counterexample was found:", sections.still_passing);
  add("Possibly equivalent mutants, with no counterexample:", sections.maybe_equivalent);

  const Suspects& suspects = hardening.suspects;
  if (sections.cleared > 0) {
    text += fmt::format("No counterexample for {}.\n",
                        counted(sections.cleared, "accepted submission"));
  }
  if (suspects.mutants > 0) {
    const std::size_t after = suspects.mutants_caught + sections.mutants_exposed;
    text += fmt::format("Mutants: {} caught before, {} after, {} possibly equivalent, of {}.\n",
                        suspects.mutants_caught, after, suspects.mutants - after, suspects.mutants);
  }
  if (hardening.added == 0) return text + "Added no tests.\n";
  return text + fmt::format("Added {} to {}.\n", counted(hardening.added, "test"),
                            printable(problem.kept_folder.string()));
}

}  // namespace gauntlet::judge
