#pragma once

#include "gen/edit/editor.h"

namespace gauntlet::gen {

// Edits of values alone, to be repaired afterwards. Each is false if the tree gives it nothing to
// do.

// One value moves by one, to a bound in `bounds`, or to where it ties with others or their sum. Now
// and then its equals go with it, or all of its variable's values shift alike.
bool tweak_tree(const Editor& editor, Row& tree, const Box& bounds, Rng& rng);
// All numbers but positions are multiplied or shifted alike, as far as `bounds` allow or part of
// the way, which keeps their ties and their order.
bool magnify_tree(const Editor& editor, Row& tree, const Box& bounds, Rng& rng);
// Halves the way to a tree of the same layout: in each number that is far off, else in how many
// values differ.
bool approach_tree(const Editor& editor, Row& tree, Row goal, Rng& rng);

// Every tree that is one plain edit away: a value moved by one or to an end of its class, a
// variable's values all shifted a little, or one position deleted, doubled or put in.
std::vector<Row> neighbour_trees(const Editor& editor, const Row& tree, const Box& bounds);

}  // namespace gauntlet::gen
