#include "judge/verify/finding.h"

#include <array>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/base/text.h"

namespace gauntlet::judge {

std::string format_findings(const std::vector<Finding>& findings, bool colour) {
  constexpr std::size_t kMostDetails = 20;
  constexpr std::array<std::pair<const char*, Colour>, 4> kLabels = {{{"ok  ", Colour::kGreen},
                                                                      {"skip", Colour::kDim},
                                                                      {"warn", Colour::kYellow},
                                                                      {"FAIL", Colour::kRed}}};
  const std::string indent(21, ' ');
  std::string text;
  for (const Finding& finding : findings) {
    const auto& [label, paint] = kLabels.at(static_cast<std::size_t>(finding.level));
    text += fmt::format("{}  {:<11}  {}\n", painted(label, paint, colour), finding.subject,
                        printable(finding.summary));
    for (std::size_t i = 0; i < finding.details.size() && i < kMostDetails; ++i) {
      text += indent + replace_all(printable(trim(finding.details[i])), "\n", "\n" + indent) + "\n";
    }
    if (finding.details.size() > kMostDetails) {
      text += fmt::format("{}and {} more\n", indent, finding.details.size() - kMostDetails);
    }
  }
  return text;
}

}  // namespace gauntlet::judge
