#include "gen/compose/clues.h"

#include <set>
#include <utility>

#include "core/base/text.h"
#include "gen/analysis/primes.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kMostClues = 32;
constexpr std::size_t kLongestClue = 19;

bool is_in_name(char c) {
  return is_digit(c) || c == '_' || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
}

// The last ones stay, as what comes first is most often a library.
template <typename T>
void add_clue(std::vector<T>& clues, T clue) {
  std::erase(clues, clue);
  if (clues.size() == kMostClues) clues.erase(clues.begin());
  clues.push_back(std::move(clue));
}

// Whose power is at most `most`, which is 8 or more.
Int largest_prime(int exponent, Int most) {
  const auto fits = [&](Int root) {
    Int rest = most;
    for (int i = 0; i < exponent; ++i) rest /= root;
    return rest > 0;
  };
  Int root = 0;
  for (Int step = Int{1} << 63; step > 0; step /= 2) root += fits(root + step) ? step : 0;
  return prime_span({2, root}).high;
}

}  // namespace

Clues clues_in(std::string_view source) {
  Clues clues;
  for (std::size_t at = 0; at < source.size();) {
    std::size_t end = at + 1;
    if (source[at] == '"' || source[at] == '\'') {
      const std::string_view rest = source.substr(end, kLongestClue + 1);
      const std::string_view word = rest.substr(0, rest.find_first_of("\"' \n"));
      if (word.size() > 1 && word.size() < rest.size() && rest[word.size()] == source[at]) {
        add_clue(clues.words, std::string(word));
        end += word.size() + 1;
      }
    } else if (is_in_name(source[at])) {
      while (end < source.size() && is_in_name(source[end])) ++end;
      Int number = 0;
      for (std::size_t i = at; i < std::min(end, at + kLongestClue) && is_digit(source[i]); ++i) {
        number = 10 * number + (source[i] - '0');
      }
      if (number > 2) add_clue(clues.numbers, number);
    }
    at = end;
  }
  return clues;
}

std::vector<Int> factored_numbers(Int most) {
  constexpr Int kLeast = 1000;
  if (most < kLeast) return {};
  most = std::min<Int>(most, UINT64_MAX);
  const Int root = largest_prime(2, most);
  const Int cube_root = largest_prime(3, most);
  std::vector<Int> numbers = {largest_prime(1, most), root * root,
                              cube_root * cube_root * cube_root, 2 * largest_prime(1, most / 2),
                              root * largest_prime(1, root - 1)};
  const auto product_of = [&](const auto& factor) {
    Int product = 1;
    for (Int i = 2; product * factor(i, product) <= most; ++i) product *= factor(i, product);
    numbers.push_back(product);
  };
  product_of([](Int, Int) { return Int{2}; });
  product_of([](Int, Int) { return Int{3}; });
  product_of([](Int i, Int) { return is_prime(i) ? i : 1; });
  product_of([](Int i, Int product) {  // the least that every number up to i divides
    Int factor = 1;
    while (product * factor % i != 0) ++factor;
    return factor;
  });
  return numbers;
}

std::vector<Int> notable_numbers(Int most) {
  constexpr Int kLargestBase = 20;
  most = std::min<Int>(most, UINT64_MAX);
  std::set<Int> numbers;
  for (Int base = 2; base <= kLargestBase; ++base) {
    for (Int value = base; value <= most; value *= base) numbers.insert(value);
  }
  for (Int i = 2, factorial = 1; factorial <= most; factorial *= i++) numbers.insert(factorial);
  for (Int a = 1, b = 2; a <= most; a = std::exchange(b, a + b)) numbers.insert(a);
  return {numbers.begin(), numbers.end()};
}

}  // namespace gauntlet::gen
