#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace gauntlet::judge {

// A time on the course's own clock; there are no time zones.
using Moment = std::chrono::sys_seconds;

// "2026-01-31 23:59", or as Moodle, Blackboard or a spreadsheet write it. A day or a minute stands
// for its last second. Nothing for a date such as 01/02/2026, which has two readings.
std::optional<Moment> parse_moment(const std::string& text);

}  // namespace gauntlet::judge
