// A warm run gives what a cold one gives.

#include <cstdlib>

#include <fmt/core.h>

#include "core/base/text.h"
#include "tests/support/python_rig.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

struct Awkward {
  std::string name;
  bool has_own_parent = true;
  std::map<std::string, std::string> files;
};

std::vector<Awkward> read_awkward_programs() {
  std::vector<Awkward> programs;
  std::string file;
  const std::string text = read_file(source_path("testdata/warm/awkward.txt"));
  for (const std::string_view line : split_lines(text)) {
    const std::vector<std::string> words = split_words(line);
    if (line.starts_with("=== ")) {
      programs.push_back({words.at(1), words.size() == 2});
      file = "main.py";
    } else if (line.starts_with("--- ")) {
      file = words.at(1);
    } else if (!programs.empty()) {
      programs.back().files[file] += std::string(line) + "\n";
    }
  }
  return programs;
}

std::string all_that_shows(const RunResult& result) {
  std::string text = fmt::format("{}\noutput:\n{}\nerrors:\n{}", describe_ending(result, {}),
                                 read_file(result.output), result.error_head);
  for (const auto& [name, file] : result.collected) text += name + ": " + read_file(file);
  return text;
}

void compare(Rig& rig, const std::vector<Awkward>& programs, const fs::path& interpreter) {
  const fs::path input = rig.write("input", "1 2\n3 4\n");
  for (const Awkward& awkward : programs) {
    SCOPED_TRACE(awkward.name);
    Program own = python_program(rig, awkward.name, awkward.files);
    own.command[0] = interpreter.string();
    own.visible = {interpreter.parent_path().parent_path()};
    Program cold = own;
    cold.warm.reset();
    Program shared = own;
    shared.key.clear();
    const auto shown_by = [&](const Program& program, Origin origin) {
      RunRequest request = rig.request({"first", "s\xc3\xa9 \xff"});
      request.program = &program;
      request.input = input;
      request.files = {{"given", input}};
      request.collect = {"made"};
      return all_that_shows(run_from(origin, rig.sandbox(), request));
    };
    const std::string expected = shown_by(cold, Origin::kCold);
    EXPECT_EQ(shown_by(shared, Origin::kSharedParent), expected);
    // The others are repeated until they have been offered one.
    for (int round = 0; round < (awkward.has_own_parent ? 1 : 8); ++round) {
      EXPECT_EQ(shown_by(own, awkward.has_own_parent ? Origin::kOwnParent : Origin::kSharedParent),
                expected);
    }
  }
}

class WarmSameness : public SandboxTest {};
INSTANTIATE_TEST_SUITE_P(, WarmSameness,
                         testing::Values(Machine{SandboxKind::kNamespaces, false},
                                         Machine{SandboxKind::kLandlock, true}),
                         testing::PrintToStringParamName());

// GAUNTLET_TEST_PYTHON names another interpreter to try.
TEST_P(WarmSameness, AwkwardProgramsCannotTell) {
  const std::vector<Awkward> programs = read_awkward_programs();
  ASSERT_GT(programs.size(), 40);
  const char* other = std::getenv("GAUNTLET_TEST_PYTHON");
  with_rig([&](Rig& rig) { compare(rig, programs, other != nullptr ? other : kSystemPython); });
}

}  // namespace
}  // namespace gauntlet::test
