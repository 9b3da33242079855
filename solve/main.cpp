#include "core/cli/command.h"

namespace gauntlet::solve {
std::vector<Command> commands();  // The build lists the files of solve/commands/.
}

int main(int argc, char** argv) {
  return gauntlet::run_program("solve", gauntlet::solve::commands(), {argv + 1, argv + argc});
}
