#include "judge/intake/moment.h"

#include <cmath>
#include <ctime>

#include "core/base/text.h"

namespace gauntlet::judge {

namespace {

std::optional<Moment> parse_as(const std::string& text, std::initializer_list<const char*> dates) {
  using namespace std::chrono;
  for (const std::string date : dates) {
    // A spreadsheet adds midnight to a date that has no time.
    for (const char* time : {"", " 00:00:00", "T00:00:00", " %H:%M", " %H:%M:%S", "T%H:%M",
                             "T%H:%M:%S", "-%H-%M-%S", " %I:%M %p", ", %I:%M %p", ", %H:%M"}) {
      std::tm parts{.tm_sec = 59, .tm_min = 59, .tm_hour = 23};
      const char* end = ::strptime(text.c_str(), (date + time).c_str(), &parts);
      const year_month_day when{year(parts.tm_year + 1900), month(parts.tm_mon + 1),
                                day(parts.tm_mday)};
      if (end == nullptr || *end != '\0' || !when.ok() || when.year() < year(1990)) continue;
      return sys_days(when) + hours(parts.tm_hour) + minutes(parts.tm_min) + seconds(parts.tm_sec);
    }
  }
  return std::nullopt;
}

// A spreadsheet's count of days, which it saves from a cell that has lost its format.
std::optional<Moment> parse_serial(const std::string& text) {
  using namespace std::chrono;
  constexpr sys_days kDayZero = 1899y / December / 30;
  constexpr double kFirst = (sys_days(1990y / January / 1) - kDayZero).count();
  constexpr double kLast = (sys_days(2100y / January / 1) - kDayZero).count();
  const double count = parse_number(replace_all(text, ",", ".")).value_or(0);
  if (count < kFirst || count >= kLast) return std::nullopt;
  const seconds time(std::llround(count * seconds(days(1)).count()));
  const seconds span = time % days(1) == 0s ? days(1) : time % 1min == 0s ? 60s : 1s;
  return kDayZero + time + span - 1s;
}

}  // namespace

std::optional<Moment> parse_moment(const std::string& text) {
  if (const std::optional<Moment> serial = parse_serial(text)) return serial;
  const std::optional<Moment> day_first = parse_as(text, {"%d/%m/%Y"});
  const std::optional<Moment> month_first = parse_as(text, {"%m/%d/%Y"});
  if (day_first && month_first && day_first != month_first) return std::nullopt;
  if (day_first || month_first) return day_first ? day_first : month_first;
  return parse_as(text, {"%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %B %Y", "%d-%b-%Y", "%B %d, %Y",
                         "%A, %d %B %Y", "%A, %B %d, %Y"});
}

}  // namespace gauntlet::judge
