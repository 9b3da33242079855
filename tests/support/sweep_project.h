#pragma once

#include <string>

#include "tests/support/workspace.h"

namespace gauntlet::test {

// Copies testdata/sweeps into `folder` of the workspace: sum.yaml, whose test N is "N X", a right
// and a wrong submission, and sweep.yaml.
inline void write_sweep_project(const Workspace& workspace, const std::string& folder = "") {
  const fs::path from = source_path("testdata/sweeps");
  for (const fs::path& file : list_files(from)) {
    workspace.write((folder / file.lexically_relative(from)).string(), read_file(file));
  }
}

// A C program for that problem which runs `statements` before it prints a + b.
inline std::string sum_after(const std::string& statements) {
  return "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>\n"
         "int main(void) { int a, b; scanf(\"%d %d\", &a, &b); " +
         statements + " printf(\"%d\\n\", a + b); }\n";
}

}  // namespace gauntlet::test
