#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gauntlet {

using Duration = std::chrono::microseconds;
using Clock = std::chrono::steady_clock;

struct Bytes {
  std::uint64_t count = 0;

  auto operator<=>(const Bytes&) const = default;
  Bytes operator+(Bytes other) const { return {count + other.count}; }
};

constexpr Bytes kibibytes(std::uint64_t n) { return {n << 10}; }
constexpr Bytes mebibytes(std::uint64_t n) { return {n << 20}; }

double to_milliseconds(Duration duration);
double to_seconds(Duration duration);
Duration from_seconds(double seconds);
Duration scaled(Duration duration, double factor);

// A finite decimal number that fills the whole text.
std::optional<double> parse_number(std::string_view text);
// A whole number from 0: "200", "200_000", "10^6", "2*10^5" or "1e6".
std::optional<std::uint64_t> parse_count(std::string_view text);
// A positive amount with its unit: "1.5s", "250 ms", "2min".
std::optional<Duration> parse_duration(std::string_view text);
// A positive amount with its unit: "256MiB", "1 GB". MB means MiB, as in problem statements.
std::optional<Bytes> parse_bytes(std::string_view text);

std::string to_string(Duration duration);  // "41.2 ms", "1.5 s"
std::string to_string(Bytes bytes);        // "512 B", "5 MiB"

}  // namespace gauntlet
