#include "core/base/units.h"

#include <charconv>
#include <cmath>
#include <initializer_list>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet {
namespace {

struct Unit {
  std::string_view spellings;
  double size;
};

std::optional<double> parse_amount(std::string_view text, std::initializer_list<Unit> units) {
  const std::size_t end = text.find_last_of("0123456789") + 1;
  const std::optional<double> number = parse_number(text.substr(0, end));
  if (!number) return std::nullopt;
  const std::string suffix = lower_case(trim(text.substr(end)));
  for (const Unit& unit : units) {
    for (const std::string& spelling : split_words(unit.spellings)) {
      const double amount = *number * unit.size;
      if (spelling == suffix && amount >= 1 && amount <= 1e14) return amount;
    }
  }
  return std::nullopt;
}

std::optional<std::uint64_t> parse_digits(std::string_view text) {
  std::string digits(trim(text));
  std::erase(digits, '_');
  std::uint64_t value = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

// `digits` places after the point at most, without trailing zeros.
double rounded(double value, int digits) {
  const double scale = std::pow(10, digits);
  return std::round(value * scale) / scale;
}

}  // namespace

double to_milliseconds(Duration duration) { return static_cast<double>(duration.count()) / 1e3; }
double to_seconds(Duration duration) { return static_cast<double>(duration.count()) / 1e6; }
Duration from_seconds(double seconds) { return Duration(std::llround(seconds * 1e6)); }
Duration scaled(Duration duration, double factor) {
  return from_seconds(to_seconds(duration) * factor);
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size() || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

std::optional<std::uint64_t> parse_count(std::string_view text) {
  std::uint64_t product = 1;
  for (const std::string& factor : split(replace_all(lower_case(text), "e", "*10^"), '*')) {
    const std::size_t caret = factor.find('^');
    const auto base = parse_digits(factor.substr(0, caret));
    const auto power = caret == std::string::npos ? 1 : parse_digits(factor.substr(caret + 1));
    if (!base || !power || *power > 64) return std::nullopt;
    for (std::uint64_t i = 0; i < *power; ++i) {
      if (__builtin_mul_overflow(product, *base, &product)) return std::nullopt;
    }
  }
  return product;
}

std::optional<Duration> parse_duration(std::string_view text) {
  const auto amount = parse_amount(
      text, {{"ms", 1e3}, {"s sec second seconds", 1e6}, {"m min minutes", 6e7}, {"h", 3.6e9}});
  if (!amount) return std::nullopt;
  return Duration(std::llround(*amount));
}

std::optional<Bytes> parse_bytes(std::string_view text) {
  const auto amount = parse_amount(
      text, {{"b", 1}, {"k kb kib", 1 << 10}, {"m mb mib", 1 << 20}, {"g gb gib", 1 << 30}});
  if (!amount) return std::nullopt;
  return Bytes{static_cast<std::uint64_t>(*amount)};
}

std::string to_string(Duration duration) {
  const double ms = to_milliseconds(duration);
  if (ms >= 1000) return fmt::format("{} s", rounded(ms / 1000, 2));
  return fmt::format("{} ms", rounded(ms, ms < 100 ? 1 : 0));
}

std::string to_string(Bytes bytes) {
  auto amount = static_cast<double>(bytes.count);
  for (const char* unit : {"B", "KiB", "MiB"}) {
    if (amount < 1024) return fmt::format("{} {}", rounded(amount, 1), unit);
    amount /= 1024;
  }
  return fmt::format("{} GiB", rounded(amount, 1));
}

}  // namespace gauntlet
