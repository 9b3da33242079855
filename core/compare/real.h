#pragma once

#include <optional>
#include <string_view>

namespace gauntlet::compare {

// A finite number in decimal, with an optional sign and exponent; no hexadecimal, inf or nan.
std::optional<double> parse_real(std::string_view token);
// The same for inner loops, where returning an optional costs as much as the parsing.
double real_or_nan(std::string_view token);
// The same without vector instructions.
double real_or_nan_portably(std::string_view token);

}  // namespace gauntlet::compare
