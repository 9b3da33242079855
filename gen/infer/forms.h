#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gen/infer/column.h"

// Regular expressions for text that has a form.
namespace gauntlet::gen::infer {

// For tokens that are all made of the same parts, as dates, times and capitalised names are.
std::optional<std::string> form_of_tokens(const Column& column);

// For lines of words.
std::string form_of_sentences(const std::vector<Row>& rows);

}  // namespace gauntlet::gen::infer
