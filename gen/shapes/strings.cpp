#include "gen/shapes/strings.h"

#include <algorithm>
#include <array>
#include <bit>

namespace gauntlet::gen::shapes {
namespace {

// Two letters, which differ if the alphabet allows it.
std::string pick_two(std::string_view alphabet, Rng& rng) {
  const std::size_t first = rng.below(alphabet.size());
  const std::size_t step = alphabet.size() == 1 ? 0 : 1 + rng.below(alphabet.size() - 1);
  return {alphabet[first], alphabet[(first + step) % alphabet.size()]};
}

std::string random_string(std::size_t size, std::string_view alphabet, Rng& rng) {
  std::string text(size, ' ');
  for (char& letter : text) letter = alphabet[rng.below(alphabet.size())];
  return text;
}

// The shapes with fixed letters take the alphabet's first, so that two strings of one input, such
// as a text and a pattern, match each other.
char second_letter(std::string_view alphabet) { return alphabet[1 % alphabet.size()]; }

std::string one_letter(std::size_t size, std::string_view alphabet, Rng& /*rng*/) {
  return std::string(size, alphabet[0]);
}

std::string one_different(std::size_t size, std::string_view alphabet, Rng& rng) {
  std::string text = one_letter(size, alphabet, rng);
  if (size > 0) text[rng.one_in(2) ? size - 1 : rng.below(size)] = second_letter(alphabet);
  return text;
}

std::string two_letters(std::size_t size, std::string_view alphabet, Rng& rng) {
  return random_string(size, alphabet.substr(0, 2), rng);
}

std::string periodic(std::size_t size, std::string_view alphabet, Rng& rng) {
  std::string text = pick_two(alphabet, rng);
  text += random_string(rng.below(std::min<std::size_t>(size / 4, 8) + 1), alphabet, rng);
  const std::size_t period = text.size();
  text.resize(size);
  for (std::size_t i = period; i < size; ++i) text[i] = text[i - period];
  return text;
}

std::string palindrome(std::size_t size, std::string_view alphabet, Rng& rng) {
  std::string text = random_string(size, alphabet, rng);
  for (std::size_t i = 0; i < size / 2; ++i) text[size - 1 - i] = text[i];
  return text;
}

std::string fibonacci(std::size_t size, std::string_view alphabet, Rng& /*rng*/) {
  std::string text = {alphabet[0], second_letter(alphabet)};
  for (std::size_t previous = 1; text.size() < size; previous = text.size() - previous) {
    text += text.substr(0, previous);
  }
  text.resize(size);
  return text;
}

std::string thue_morse(std::size_t size, std::string_view alphabet, Rng& /*rng*/) {
  std::string text(size, alphabet[0]);
  for (std::size_t i = 0; i < size; ++i) {
    if (std::popcount(i) % 2 == 1) text[i] = second_letter(alphabet);
  }
  return text;
}

// The first 1024 letters of the Thue-Morse word and their complement have the same polynomial hash
// modulo 2^64 for every odd base. So have any two strings of one length made here: blocks of either
// kind, then the same padding. An even base sees only 64 letters, which such strings often share.
std::string anti_hash(std::size_t size, std::string_view alphabet, Rng& rng) {
  constexpr std::size_t kBlock = 1024;
  const std::string blocks = thue_morse(2 * kBlock, alphabet, rng);
  if (size < kBlock) return blocks.substr(rng.below(2) * kBlock, size);
  std::string text;
  std::size_t kind = rng.below(2);
  while (text.size() + kBlock <= size) {
    text.append(blocks, kind * kBlock, kBlock);
    kind = text.size() == kBlock ? 1 - kind : rng.below(2);  // both kinds, if two blocks fit
  }
  text.resize(size, alphabet[0]);
  return text;
}

constexpr auto kStringShapes = std::to_array<StringShape>({
    {"random", random_string},
    {"one_letter", one_letter},
    {"one_different", one_different},
    {"two_letters", two_letters},
    {"periodic", periodic},
    {"palindrome", palindrome},
    {"fibonacci", fibonacci},
    {"thue_morse", thue_morse},
    {"anti_hash", anti_hash, true},
});

}  // namespace

std::span<const StringShape> string_shapes() { return kStringShapes; }

}  // namespace gauntlet::gen::shapes
