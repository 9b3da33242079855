#include "core/compare/scan.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace gauntlet::compare {
namespace {

#if defined(__x86_64__)
// The white space characters all differ in their low four bits. So a byte is one of them exactly
// if looking those bits up in a table of them gives the byte back.
__attribute__((target("avx2"))) void scan_spaces_avx2(const char* text, std::size_t blocks,
                                                      bool only_blanks, std::uint64_t* masks) {
  const char vertical_tab = only_blanks ? 0 : '\v';
  const char form_feed = only_blanks ? 0 : '\f';
  const __m256i table = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', vertical_tab, form_feed, '\r', 0, 0));
  for (std::size_t block = 0; block < blocks; ++block) {
    const auto* halves = reinterpret_cast<const __m256i*>(text + block * kBlockSize);
    const __m256i low = _mm256_loadu_si256(halves);
    const __m256i high = _mm256_loadu_si256(halves + 1);
    const std::uint32_t low_mask =
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(low, _mm256_shuffle_epi8(table, low)));
    const std::uint32_t high_mask =
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(high, _mm256_shuffle_epi8(table, high)));
    masks[block] = low_mask | std::uint64_t{high_mask} << 32;
  }
}
#endif

}  // namespace

void scan_spaces_portably(const char* text, std::size_t blocks, bool only_blanks,
                          std::uint64_t* masks) {
  for (std::size_t block = 0; block < blocks; ++block, text += kBlockSize) {
    std::uint64_t mask = 0;
    for (std::size_t i = 0; i < kBlockSize; ++i) {
      mask |= static_cast<std::uint64_t>(is_space(text[i], only_blanks)) << i;
    }
    masks[block] = mask;
  }
}

SpaceScanner best_space_scanner() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) return scan_spaces_avx2;
#endif
  return scan_spaces_portably;
}

}  // namespace gauntlet::compare
