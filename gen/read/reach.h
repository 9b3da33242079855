#pragma once

#include <vector>

#include "gen/expression/interval.h"

namespace gauntlet::gen {

// What some inputs have shown of each variable.
struct Reach {
  struct Entry {
    Interval seen = kNothing;
    bool at_low = false;  // whether a value was equal to the bound that held for it
    bool at_high = false;

    void add(Interval values, Interval bounds) {
      seen = hull(seen, values);
      at_low |= values.low == bounds.low;
      at_high |= values.high == bounds.high;
    }
  };

  std::vector<Entry> of;
};

}  // namespace gauntlet::gen
