#pragma once

#include "gen/grammar/kind.h"

namespace gauntlet::gen {

extern const Kind kPatternKind;

}  // namespace gauntlet::gen
