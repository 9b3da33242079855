#include "judge/grade/machine.h"

#include <sys/utsname.h>

#include "core/base/files.h"
#include "core/base/install.h"
#include "core/base/text.h"
#include "core/host/host.h"

namespace gauntlet::judge {

std::string machine_kind() {
  utsname system{};
  ::uname(&system);
  std::string name;
  std::string numbers;
  constexpr std::size_t kFirstProcessor = 1024;
  for (const std::string& line : split_lines(read_file("/proc/cpuinfo", kFirstProcessor))) {
    if (line.empty()) break;
    const std::string_view field = trim(std::string_view(line).substr(0, line.find(':')));
    const std::string value(trim(line.substr(line.find(':') + 1)));
    if (field == "model name") name = " " + value;
    // Virtual machines often give one name to several generations of processor.
    if (field == "cpu family" || field == "model" || field == "CPU implementer" ||
        field == "CPU part") {
      numbers += (numbers.empty() ? "" : "/") + value;
    }
  }
  return system.machine + name + (numbers.empty() ? "" : " (" + numbers + ")");
}

std::string setting_of(Host& host) {
  return join({std::string(version()),
               std::string(to_string(host.workers.first().sandbox().kind())), machine_kind()},
              " ");
}

}  // namespace gauntlet::judge
