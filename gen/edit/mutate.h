#pragma once

#include "gen/edit/editor.h"

namespace gauntlet::gen {

// Random edits, to be repaired afterwards. No dimension grows past its interval in `sizes`.

// With `to_full_length`, one kind of edit repeats a block as far as `sizes` allows.
void mutate_tree(const Editor& editor, Row& tree, const Box& sizes, bool to_full_length, Rng& rng);
void splice_trees(const Editor& editor, Row& first, const Row& second, const Box& sizes, Rng& rng);
// Repeats the contents of each outermost dimension to its greatest size.
void tile_tree(const Editor& editor, Row& tree, const Box& sizes);

}  // namespace gauntlet::gen
