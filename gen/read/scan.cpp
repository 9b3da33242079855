// The portable path converts eight digits at a time in a 64-bit word, but cannot start on a number
// until it has found the end of the one before. The vector path first finds all the separators in
// 32 bytes, so the conversions no longer wait for each other.
#include "gen/read/scan.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#include <array>
#include <bit>
#include <cstring>

namespace gauntlet::gen {
namespace {

constexpr std::array<std::uint64_t, 9> kPowersOfTen = {
    1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};

// Appends the digits at `at`, up to eight, to `value` and counts them.
inline int take_digits(const char* at, std::uint64_t& value) {
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  if constexpr (std::endian::native == std::endian::big) word = __builtin_bswap64(word);
  word ^= 0x3030303030303030;
  const int count = std::countr_zero(((word + 0x7676767676767676) | word) & 0x8080808080808080) / 8;
  if (count == 0) return 0;
  word <<= 64 - 8 * count;
  word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
  word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
  value = value * kPowersOfTen[count] + ((word * 10000 + (word >> 32)) & 0xffffffff);
  return count;
}

inline std::size_t one_integer(const char* at, std::int64_t& value) {
  constexpr int kMostDigits = 19;
  const std::uint64_t negative = *at == '-' ? 1 : 0;
  const char* digits = at + negative;
  std::uint64_t size = 0;
  int count = take_digits(digits, size);
  if (count == 8) count += take_digits(digits + 8, size);
  if (count == 16) count += take_digits(digits + 16, size);
  const bool plain = count > 0 && (*digits != '0' || count + negative == 1);
  if (!plain || count > kMostDigits || size > INT64_MAX) return 0;
  if (digits[count] != ' ' && digits[count] != '\n') return 0;
  value = static_cast<std::int64_t>((size ^ -negative) + negative);
  return count + negative;
}

#if defined(__x86_64__)

constexpr std::size_t kVectorDigits = 16;

// The 16 bytes from index n keep the last n of a vector.
constexpr std::array<std::uint8_t, 2 * kVectorDigits> kLastBytes = [] {
  std::array<std::uint8_t, 2 * kVectorDigits> mask{};
  for (std::size_t i = kVectorDigits; i < mask.size(); ++i) mask[i] = 0xff;
  return mask;
}();

[[gnu::target("avx2,bmi")]] inline __m128i load(const void* at) {
  return _mm_loadu_si128(static_cast<const __m128i*>(at));
}

[[gnu::target("avx2,bmi")]] inline std::uint32_t spaces_in(const char* at) {
  const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(at));
  return _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(' ')));
}

// Takes only numbers of up to 16 digits that a space follows.
[[gnu::target("avx2,bmi")]] Scanned scan_with_vectors(std::string_view text, std::int64_t low,
                                                      std::int64_t high,
                                                      std::span<std::int64_t> out) {
  const char* const begin = text.data();
  const char* space = begin;
  std::size_t values = 0;
  const auto done = [&] { return Scanned{values, static_cast<std::size_t>(space - begin)}; };
  if (text.empty() || *space != ' ') return done();
  for (const char* window = begin + 1; window < begin + text.size(); window += 64) {
    std::uint64_t ends = spaces_in(window) | std::uint64_t{spaces_in(window + 32)} << 32;
    if (ends == 0) return done();
    for (; ends != 0; ends &= ends - 1) {
      const char* const end = window + _tzcnt_u64(ends);
      const std::uint64_t negative = space[1] == '-' ? 1 : 0;
      const std::size_t count = end - space - 1 - negative;
      if (count - 1 >= kVectorDigits || values == out.size()) return done();
      const __m128i digits =
          _mm_and_si128(_mm_xor_si128(load(end - kVectorDigits), _mm_set1_epi8('0')),
                        load(kLastBytes.data() + count));
      const __m128i pairs = _mm_maddubs_epi16(digits, _mm_set1_epi16(0x010a));
      const __m128i fours = _mm_madd_epi16(pairs, _mm_set1_epi32(0x00010064));
      const auto eights = static_cast<std::uint64_t>(_mm_cvtsi128_si64(
          _mm_madd_epi16(_mm_packus_epi32(fours, fours), _mm_set1_epi32(0x00012710))));
      const std::uint64_t size = (eights & 0xffffffff) * kPowersOfTen[8] + (eights >> 32);
      const auto value = static_cast<std::int64_t>((size ^ -negative) + negative);
      const bool all_digits = _mm_movemask_epi8(_mm_adds_epu8(digits, _mm_set1_epi8(0x76))) == 0;
      const bool plain = space[1 + negative] != '0' || count + negative == 1;
      if (!all_digits || !plain || value < low || value > high) return done();
      out[values++] = value;
      space = end;
    }
  }
  return done();
}

#endif

}  // namespace

std::size_t scan_integer(const char* at, std::int64_t& value) { return one_integer(at, value); }

Scanned scan_integers_portably(std::string_view text, std::int64_t low, std::int64_t high,
                               std::span<std::int64_t> out) {
  const char* at = text.data();
  std::size_t values = 0;
  while (values < out.size() && *at == ' ') {
    std::int64_t value = 0;
    const std::size_t length = one_integer(at + 1, value);
    if (length == 0 || value < low || value > high) break;
    out[values++] = value;
    at += 1 + length;
  }
  return {values, static_cast<std::size_t>(at - text.data())};
}

Scanned scan_integers(std::string_view text, std::int64_t low, std::int64_t high,
                      std::span<std::int64_t> out) {
  Scanned first;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi")) {
    first = scan_with_vectors(text, low, high, out);
  }
#endif
  const Scanned rest =
      scan_integers_portably(text.substr(first.bytes), low, high, out.subspan(first.values));
  return {first.values + rest.values, first.bytes + rest.bytes};
}

}  // namespace gauntlet::gen
