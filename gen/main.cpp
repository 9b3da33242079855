#include "core/cli/command.h"

namespace gauntlet::gen {
std::vector<Command> commands();  // The build lists the files of gen/commands/.
}

int main(int argc, char** argv) {
  return gauntlet::run_program("gen", gauntlet::gen::commands(), {argv + 1, argv + argc});
}
