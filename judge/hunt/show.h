#pragma once

#include <string>
#include <vector>

#include "judge/hunt/hunt.h"
#include "judge/hunt/minimize.h"

namespace gauntlet::judge {

// The verdict; input, expected and actual output side by side; and whatever else helps to find the
// fault: the end of stderr, the conversation, the reference's trace.
std::string show_failure(const std::string& name, const Attempt& attempt, const Arena& arena,
                         bool colour);

// Whether show_failure() shows all of the input.
bool fits_on_screen(const std::string& input);

// "1204 inputs in 0.61 s (1974 runs/s)"
std::string describe_effort(const Hunt& hunt);

// What a hunt that found nothing for this program has covered.
std::string describe_reach(const Hunt& hunt, std::size_t program);

// What the hunt passed over, and why.
std::vector<std::string> describe_skips(const Hunt& hunt);

// How far shrinking got, and what the reader should know about its result.
std::vector<std::string> describe_shrinking(const std::string& start, const Counterexample& found);

}  // namespace gauntlet::judge
