#pragma once

#include "tests/support/sandbox_rig.h"

namespace gauntlet::test {

inline constexpr const char* kSystemPython = "/usr/bin/python3";

// A Python program as configs/languages.yaml sets it up, in the rig's folder `name`. Of its files,
// main.py runs.
Program python_program(const Rig& rig, const std::string& name,
                       const std::map<std::string, std::string>& files);
// Reads what that needs of the checkout, which an ordinary user may not reach.
void load_python_setup();

// Repeats a run until it has that origin, which it must have soon.
RunResult run_from(Origin origin, Sandbox& sandbox, const RunRequest& request);

}  // namespace gauntlet::test
