#pragma once

#include <string_view>

#include "core/compare/comparison.h"

namespace gauntlet::compare {

bool equal_ignoring_case(std::string_view a, std::string_view b);

// Whether `token` is of the kind that a comparison demands. A piece is part of a huge token.
bool is_of_kind(Comparison::Tokens kind, std::string_view token, bool is_later_piece);
std::string_view describe(Comparison::Tokens kind);  // "a number"

bool within_tolerance(const Comparison& comparison, double expected, double got);

// Whether an output's token may stand for the answer's. Pieces are never numbers.
bool tokens_agree(const Comparison& comparison, std::string_view expected, std::string_view got,
                  bool are_pieces);

}  // namespace gauntlet::compare
