#include "core/cli/protect.h"

namespace gauntlet {

void protect(const Source& source, WriteGuard& guard) {
  guard.reads(source.path);
  for (const fs::path& include : source.includes) guard.reads(include);
  for (const auto& [language, folder] : source.includes_by_language) guard.reads(folder);
  for (const Grader& grader : source.graders) {
    guard.reads(grader.main);
    for (const fs::path& file : grader.files) guard.reads(file);
  }
  for (const auto& [name, file] : source.helpers) guard.reads(file);
}

void protect(const Problem& problem, WriteGuard& guard) {
  guard.reads_part_of(problem.origin);
  for (const Group& group : problem.groups) {
    for (const TestSource& test : group.tests) {
      guard.reads(test.input);
      guard.reads(test.answer);
      for (const GivenFile& file : test.settings.files) guard.reads(file.source);
      if (test.generator) protect(test.generator->source, guard);
    }
  }
  for (const SelfTest& test : problem.rules.self_tests) {
    for (const fs::path& file : {test.input, test.answer, test.output}) guard.reads(file);
  }
  guard.reads(problem.kept_folder);
  for (const KnownSubmission& known : problem.submissions) protect(known.source, guard);
  for (const Validator& validator : problem.validators) protect(validator.invocation.source, guard);
  for (const CheckerProgram& program : problem.checker.programs) protect(program.source, guard);
  if (problem.checker.interactor) protect(problem.checker.interactor->source, guard);
  if (problem.solution.source) protect(*problem.solution.source, guard);
  if (problem.scoring.grader) protect(*problem.scoring.grader, guard);
  protect(problem.submission_defaults, guard);
}

}  // namespace gauntlet
