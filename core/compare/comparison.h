#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gauntlet {

// A built-in comparison of an output with the answer. Both are read as tokens with white space
// between them, and every built-in checker is one setting of these fields.
struct Comparison {
  enum class Spacing {
    kAny,
    kLineBreaks,    // tokens must be on the same lines
    kFilledLines,   // the same, but blank lines do not count
    kTrimmedLines,  // lines must be equal apart from white space at their ends
    kLines,         // lines must be equal; they may end in LF or CRLF
    kEveryLine,     // the same, and blank lines at the end count too
    kExact,         // as in the answer, once that has LF line ends and a final newline
    kBytes,         // as in the answer, byte for byte
  };
  // What every token must be. An answer that holds anything else is JE, unless the output
  // repeats it.
  enum class Tokens { kAny, kInt32, kInt64, kBigInteger, kReal, kYesNo };

  Spacing spacing = Spacing::kAny;
  Tokens tokens = Tokens::kAny;
  bool ignore_case = false;
  std::vector<std::string> ignore;  // regular expressions for text to drop from both files
  // With either tolerance, numbers are compared by value; meeting one of the two is enough.
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
  bool exact_integers = false;  // an integer in the answer gets no tolerance
  bool one_token = false;       // only the answer's first token counts, and the output has just one
  bool any_order = false;       // of kInt64 tokens
  bool only_blanks = false;     // form feed and vertical tab are not white space
  bool skip_output_bom = true;  // an answer's byte-order mark is always skipped
  bool lenient = false;         // what fails all of the above may still pass by lenient.h
  bool values = false;  // each line is what a function returned, and only the tolerances apply

  bool operator==(const Comparison&) const = default;
};

}  // namespace gauntlet
