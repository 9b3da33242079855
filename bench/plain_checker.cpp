// A checker as one would write it in a minute: plain_checker ANSWER OUTPUT [TOLERANCE].
#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>

namespace {

template <typename Token, typename Agree>
bool all_agree(std::istream& answer, std::istream& output, Agree agree) {
  Token expected{};
  Token got{};
  while (answer >> expected) {
    if (!(output >> got) || !agree(expected, got)) return false;
  }
  return !(output >> got);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  std::ifstream answer(argv[1]);
  std::ifstream output(argv[2]);
  if (argc == 3) return all_agree<std::string>(answer, output, std::equal_to<>()) ? 0 : 1;
  const double tolerance = std::stod(argv[3]);
  const auto close = [&](double expected, double got) {
    return std::abs(got - expected) <= tolerance * std::max(1.0, std::abs(expected));
  };
  return all_agree<double>(answer, output, close) ? 0 : 1;
}
