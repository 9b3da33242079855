#include <cstdint>
#include <cstdlib>

#include "core/base/fd.h"
#include "core/compare/builtin.h"
#include "core/compare/comparer.h"

// The first byte picks the comparison, and a NUL parts the answer from the output.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gauntlet;
  if (size == 0) return 0;
  const std::vector<std::string> names = comparison_names();
  Comparison comparison = *named_comparison(names[(data[0] & 31) % names.size()]);
  if ((data[0] & 32) != 0) comparison.ignore = {"[a-z]+: ?"};
  comparison.ignore_case |= (data[0] & 64) != 0;
  comparison.exact_integers = (data[0] & 128) != 0;

  const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
  const std::size_t split = std::min(text.find('\0'), text.size());
  MemoryFile answer;
  MemoryFile output;
  answer.assign(text.substr(0, split));
  output.assign(text.substr(std::min(split + 1, text.size())));
  const Outcome outcome = Comparer(comparison).compare(answer.path(), output.path());
  if (outcome.verdict != Verdict::kAC && outcome.message.empty()) std::abort();
  return 0;
}
