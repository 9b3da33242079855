#include "tests/support/python_rig.h"

#include "core/toolchain/language.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

struct PythonSetup {
  toolchain::Language language =
      *toolchain::Languages({source_path("configs/languages.yaml")}).named("python");
  WarmStart warm = language.warm.value_or(WarmStart{});
  std::string script = read_file(warm.script);
};

const PythonSetup& python_setup() {
  static const PythonSetup setup;
  return setup;
}

}  // namespace

void load_python_setup() { python_setup(); }

Program python_program(const Rig& rig, const std::string& name,
                       const std::map<std::string, std::string>& files) {
  const PythonSetup& setup = python_setup();
  for (const auto& [file, text] : files) rig.write(name + "/" + file, text);
  return {.key = name,
          .folder = rig.path(name),
          .command = {kSystemPython, "{program}/main.py"},
          .environment = setup.language.environment,
          .out_of_memory = setup.language.out_of_memory,
          .warm = WarmStart{rig.write("parent.py", setup.script), setup.warm.preload}};
}

RunResult run_from(Origin origin, Sandbox& sandbox, const RunRequest& request) {
  RunResult result = sandbox.run(request);
  for (int round = 0; round < 40 && result.origin != origin; ++round) {
    result = sandbox.run(request);
  }
  EXPECT_EQ(result.origin, origin);
  return result;
}

}  // namespace gauntlet::test
