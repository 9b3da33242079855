#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/config/node.h"
#include "core/problem/checker_spec.h"
#include "core/problem/expectation.h"
#include "core/problem/package_rules.h"
#include "core/problem/scoring.h"
#include "core/sandbox/run.h"
#include "core/toolchain/source.h"

namespace gauntlet {

// One of the problem's own programs with its arguments.
struct Invocation {
  Source source;
  std::vector<std::string> arguments;
};

// An external input validator. It reads the input on stdin.
struct Validator {
  enum class Protocol {
    kTestlib,  // 0 is valid
    kKattis,   // 42 is valid
    kEither,
  };

  std::string name;
  Invocation invocation;
  Protocol protocol = Protocol::kEither;
  std::string input_file;      // if set, it finds the input under this name too
  bool only_if_named = false;  // it checks only the tests whose validator_arguments name it
};

// A test that the problem names itself: a supplied file, or a generator's output.
struct TestSource {
  std::string name;  // within its group
  fs::path input;
  std::optional<Invocation> generator;  // instead of `input`; "{seed}" and "{index}" are filled in
  std::string generated_file;  // if the generator writes the input to this file, not to stdout
  std::string header;          // these two go around what the generator writes
  std::string footer;
  fs::path answer;  // empty if the reference is to write it
  TestSettings settings;
  // Instead of the two files, for a test that is written in a problem file or a row.
  // load_problem() turns them into files.
  std::optional<std::string> input_text;
  std::optional<std::string> answer_text;
};

struct Group {
  std::string name;  // may hold '/'; empty for the tests at the top of a plain folder
  Position at;
  bool is_public = false;
  std::vector<TestSource> tests;
  // The group's `count`, `with`, `require`, `where`, `input` and what else is for gen.
  Node recipe = Node::map();
  bool described = false;  // whether its tests come from the description, by that recipe
  GroupScoring scoring;

  std::string test_name(const std::string& stem) const;  // "GROUP/STEM"
  // Its `maximize` if that searches on a program's time or memory, and so saves its finds.
  const Node* cost_goal() const;
};

// Where answers come from: a program or a bundled game.
struct Solution {
  std::optional<Source> source;
  std::optional<Node> game;

  explicit operator bool() const { return source || game; }
};

// Tests that call a program's function, or assert things of it; see core/run/harness.h.
struct FunctionTests {
  std::string name;           // of the function or Solution method; empty if tests only assert
  bool keeps_tuples = false;  // otherwise a returned tuple counts as a list
  Duration call_time{};       // if set, a limit on each call within a test
};

// Every source of problems loads into this; nothing afterwards asks where it came from.
struct Problem {
  std::string name;
  fs::path origin;       // the file or folder that it was loaded from
  fs::path folder;       // what its relative paths start from
  fs::path kept_folder;  // for finds that cannot be made again; empty if it can have none

  Limits limits;
  Duration solution_time = std::chrono::seconds(60);
  std::string input_file;    // if programs read a named file rather than stdin
  std::string output_file;   // if they write one rather than stdout
  bool output_only = false;  // a submission may be the outputs themselves
  std::optional<FunctionTests> function;
  std::string prelude;  // the data set whose imports a Python program may use unasked

  std::optional<Node> input;  // the description, which gen compiles
  Node constants = Node::map();
  std::optional<Node> where;  // what the solution must answer for an input to be valid
  std::vector<Validator> validators;
  Solution solution;
  CheckerSpec checker;
  bool one_answer = false;  // it is meant that a constant output, or an echo, passes
  // Whether building the suite also holds supplied inputs to the validators and supplied answers to
  // the solution. A finished package's are trusted, except by `judge verify`.
  bool checks_supplied = false;

  std::vector<Group> groups;  // in judging order
  ProblemScoring scoring;
  std::vector<KnownSubmission> submissions;
  Source submission_defaults;  // includes, graders and flags that every submission is built with
  PackageRules rules;
};

// The settings of an input that is in no group. A package gives them test by test, and its last
// test is the least likely to belong to a restricted subtask.
TestSettings usual_settings(const Problem& problem);

}  // namespace gauntlet
