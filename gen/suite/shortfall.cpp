#include "gen/suite/shortfall.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::gen {
namespace {

std::string listed(std::vector<std::string> names) {
  constexpr std::size_t kMostListed = 6;
  if (names.size() > kMostListed) {
    names.resize(kMostListed);
    names.emplace_back("...");
  }
  return join(names, ", ");
}

}  // namespace

void Shortfall::add(const std::string& name, const Draft& draft) {
  if (draft.file.empty()) return dropped_.push_back(name);
  if (!draft.as_planned) replaced_.push_back(name);
  ++kept_;
  redraws_ += draft.redraws;
}

std::vector<std::string> Shortfall::gaps() const {
  constexpr std::size_t kTellingRedraws = 9;
  std::vector<std::string> gaps;
  if (!dropped_.empty()) {
    gaps.push_back(fmt::format("left out {} whose every draw the validators refused: {}",
                               counted(dropped_.size(), "test"), listed(dropped_)));
  }
  if (!replaced_.empty()) {
    gaps.push_back(fmt::format(
        "no draw met the 'require' for {}, so a smaller or plainer input has the name: {}",
        counted(replaced_.size(), "test"), listed(replaced_)));
  }
  if (redraws_ > kTellingRedraws * kept_) {
    gaps.push_back(fmt::format(
        "the validators refused {} of {} draws, so its tests lean to whatever passes most easily",
        redraws_, redraws_ + kept_));
  }
  return gaps;
}

}  // namespace gauntlet::gen
