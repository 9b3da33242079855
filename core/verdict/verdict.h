#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/units.h"

namespace gauntlet {

enum class Verdict { kAC, kWA, kTLE, kMLE, kOLE, kRE, kCE, kJE, kSkip };

std::string_view to_string(Verdict verdict);  // "AC", ..., "SKIP"
std::optional<Verdict> parse_verdict(std::string_view text);

// The ways in which a rejected run differs from a right one, if it differs in no other.
enum NearMiss : unsigned char {
  kPrompts = 1,
  kLetterCase = 2,
  kPunctuation = 4,
  kNumberFormat = 8,
  kExitCode = 16,
};

// "prompts", "letter case", ..., for each bit that is set.
std::vector<std::string> near_miss_names(unsigned near_miss);

// What one program did on one test. Texts are bounded in size but may hold any bytes.
struct Outcome {
  Verdict verdict = Verdict::kSkip;
  Duration cpu{};
  Duration wall{};
  Bytes memory;
  std::string message;           // one line: "line 3: expected 4, got 5"
  std::string detail;            // several: a short diff, or the end of stderr
  std::optional<double> credit;  // a checker's partial score, as a share of the test's worth
  std::optional<double> points;  // a checker's score in the problem's own points
  std::string output_digest;     // of a wrong output's tokens, to notice programs that agree
  bool wall_clock_only = false;  // a TLE that used less CPU time than the limit
  unsigned char near_miss = 0;   // bits of NearMiss
};

}  // namespace gauntlet
