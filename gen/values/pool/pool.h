#pragma once

#include "gen/grammar/kind.h"

namespace gauntlet::gen {

extern const Kind kPickKind;
extern const Kind kPoolKind;

}  // namespace gauntlet::gen
