#include "core/verdict/verdict.h"

#include <array>

namespace gauntlet {
namespace {

constexpr std::array<std::string_view, 9> kNames = {"AC", "WA", "TLE", "MLE", "OLE",
                                                    "RE", "CE", "JE",  "SKIP"};

}  // namespace

std::string_view to_string(Verdict verdict) { return kNames.at(static_cast<std::size_t>(verdict)); }

std::optional<Verdict> parse_verdict(std::string_view text) {
  for (std::size_t i = 0; i < kNames.size(); ++i) {
    if (kNames[i] == text) return static_cast<Verdict>(i);
  }
  return std::nullopt;
}

std::vector<std::string> near_miss_names(unsigned near_miss) {
  std::vector<std::string> names;
  for (const char* name : {"prompts", "letter case", "punctuation", "number format", "exit code"}) {
    if ((near_miss & 1) != 0) names.emplace_back(name);
    near_miss >>= 1;
  }
  return names;
}

}  // namespace gauntlet
