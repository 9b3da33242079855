#pragma once

#include <string_view>

#include "core/check/claims.h"
#include "core/problem/checker_spec.h"
#include "core/problem/package_rules.h"
#include "core/sandbox/run.h"
#include "core/verdict/verdict.h"

// How checkers and interactors are called, and what their answers mean.
namespace gauntlet {

// In the work folder of a Kattis program, and of a testlib interactor.
constexpr std::string_view kFeedbackFolder = "feedback/";
constexpr std::string_view kNextPassFile = "feedback/nextpass.in";
constexpr std::string_view kInteractorFile = "output";

// A checker or interactor, built.
struct JuryProgram {
  CheckerProgram spec;
  Program program;
  Limits limits;
  std::string_view role;  // for messages
  bool has_testlib = is_built_with_testlib(program);
};

// What a jury program gets to see of one run.
struct Case {
  fs::path input;
  fs::path answer;
  const TestSettings& settings;
  std::vector<GivenFile> feedback;  // what it wrote in earlier passes
};

RunRequest checker_request(const JuryProgram& checker, const Case& test, const fs::path& output);
RunRequest interactor_request(const JuryProgram& interactor, const Case& test);

// The verdict, score and message that a finished jury program gave; JE if it broke its protocol.
// `output` is what a checker judged, and may have quoted.
Outcome read_judgement(const JuryProgram& jury, const RunResult& run, const TestSettings& settings,
                       const fs::path& output = {});

}  // namespace gauntlet
