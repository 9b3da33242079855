#pragma once

#include "core/dataset/forms.h"

// Our own form of a problem's row; docs/datasets.md lists its keys.
namespace gauntlet {

void read_own_form(const JsonObject& json, bool checker_given, RowProblem& row);
// `input_file` and `output_file`, which CodeContests has too.
void read_file_names(const JsonObject& json, Problem& problem);

// One line. A checker that is a program is only named, so the row is JE without --checker. Text
// that is not UTF-8 is a UserError.
std::string write_own_form(const RowProblem& row);

}  // namespace gauntlet
