#pragma once

#include <string>
#include <vector>

#include "gen/compose/survey.h"

namespace gauntlet::gen {

struct Choice {
  std::string name;  // without its number: "small-No"
  Input input;
};

// At most `count` of a survey's inputs, shortest first within each stage. Where rows are sub-tests,
// some are packs that hold all the others too.
std::vector<Choice> choose(const Survey& survey, std::size_t count, const Means& means);

}  // namespace gauntlet::gen
