#include "core/cli/command.h"

namespace gauntlet::judge {
std::vector<Command> commands();  // The build lists the files of judge/commands/.
}

int main(int argc, char** argv) {
  return gauntlet::run_program("judge", gauntlet::judge::commands(), {argv + 1, argv + argc});
}
