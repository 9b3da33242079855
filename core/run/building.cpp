#include "core/run/building.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/problem/library.h"
#include "core/run/harness.h"
#include "core/run/outputs.h"

namespace gauntlet {
namespace {

bool is_same_program(const Source& a, const Source& b) {
  boost::system::error_code missing;
  return fs::equivalent(a.path, b.path, missing);
}

// The reference keeps its helpers, language and entry when it is handed in.
Source with_own_parts(const Source& solution, const Source& handed_in) {
  Source source = solution;
  for (const fs::path& include : handed_in.includes) {
    if (std::ranges::count(source.includes, include) == 0) source.includes.push_back(include);
  }
  if (!handed_in.language.empty()) source.language = handed_in.language;
  source.compiler = handed_in.compiler;
  if (!handed_in.flags.empty()) source.flags = handed_in.flags;
  source.sanitize = handed_in.sanitize;
  return source;
}

Source as_submitted(const Problem& problem, Source source) {
  const std::optional<Source>& solution = problem.solution.source;
  const bool is_solution = solution && is_same_program(*solution, source);
  if (is_solution) source = with_own_parts(*solution, source);
  const Source& defaults = problem.submission_defaults;
  // A reference in a language that has no grader is a whole program.
  const bool stands_alone =
      is_solution && !fs::is_directory(source.path) &&
      std::ranges::none_of(defaults.graders, [&](const Grader& grader) {
        return extension_of(grader.main).substr(0, 2) == extension_of(source.path).substr(0, 2);
      });
  if (!stands_alone) source.graders = defaults.graders;
  source.c_flags = defaults.c_flags;
  source.unbuffered = defaults.unbuffered;
  source.includes.insert(source.includes.end(), defaults.includes.begin(), defaults.includes.end());
  source.includes_by_language.insert(defaults.includes_by_language.begin(),
                                     defaults.includes_by_language.end());
  source.included_substitutions = defaults.included_substitutions;
  // A contestant's own code stays as it is, unlike the problem's examples.
  for (const KnownSubmission& known : problem.submissions) {
    if (!known.source.substitutions.empty() && is_same_program(known.source, source)) {
      source.substitutions = known.source.substitutions;
    }
    // They may also name an included file by the way to where it lies.
    if (!defaults.includes.empty() && source.helpers.empty() && source.place.empty() &&
        is_same_program(known.source, source)) {
      add_library({}, problem, source);
    }
  }
  source.runs_beside_own_files = source.runs_beside_own_files || defaults.runs_beside_own_files;
  source.capital_c_is_cpp = source.capital_c_is_cpp || defaults.capital_c_is_cpp;
  source.least_compile_time = defaults.least_compile_time;
  source.least_compile_memory = defaults.least_compile_memory;
  return source;
}

}  // namespace

Build build_submission(const Problem& problem, const Source& source, Toolchains& toolchains,
                       Worker& worker) {
  if (problem.output_only) {
    if (std::optional<Program> outputs = ready_outputs(source.path)) return {.program = *outputs};
  }
  Build build = toolchains.build(as_submitted(problem, source), worker);
  if (auto refusal = problem.rules.refusal(source.path, build.program.language)) {
    build.status = Build::Status::kRejected;
    build.message = std::move(*refusal);
  }
  if (build.status != Build::Status::kReady) return build;
  return with_harness(problem, std::move(build.program), toolchains, worker);
}

Program build_needed(const Problem& problem, const Source& source, std::string_view role,
                     Toolchains& toolchains, Worker& worker) {
  Program program = toolchains.build_trusted(as_submitted(problem, source), role, worker);
  Build build = with_harness(problem, std::move(program), toolchains, worker);
  if (build.status == Build::Status::kReady) return std::move(build.program);
  throw UserError(Position{source.path.string()}, build.message);
}

Program build_solution(const Problem& problem, Toolchains& toolchains, Worker& worker) {
  return build_needed(problem, problem.solution.source.value(), "solution", toolchains, worker);
}

std::optional<Program> build_traced(const Problem& problem, const Source& source,
                                    Toolchains& toolchains, Worker& worker) {
  // The harness calls a function only after its module has ended, and reported.
  if (problem.function) return std::nullopt;
  return toolchains.build_traced(as_submitted(problem, source), worker);
}

Digest digest_of_submission(const Problem& problem, const Source& source, Toolchains& toolchains) {
  return toolchains.digest_of(as_submitted(problem, source));
}

Digest digest_of_programs(const Problem& problem, Toolchains& toolchains) {
  const CheckerSpec& checker = problem.checker;
  std::vector<std::string> fields = {
      hash_fields(problem.rules.languages),
      std::to_string(problem.rules.code_size.value_or(Bytes{}).count),
      hash_fields(checker.kattis_flags.value_or(std::vector<std::string>()))};
  if (problem.function || !problem.prelude.empty()) {
    fields.push_back(hash_fields(harness_arguments(problem)));
  }
  for (const Source* source : own_programs(problem))
    fields.push_back(toolchains.digest_of(*source));
  return hash_fields(fields);
}

std::vector<const Source*> own_programs(const Problem& problem) {
  const CheckerSpec& checker = problem.checker;
  std::vector<const Source*> sources;
  const auto add = [&](const Source& source) {
    if (std::ranges::any_of(sources, [&](const Source* seen) { return *seen == source; })) return;
    sources.push_back(&source);
  };
  if (problem.solution.source) add(*problem.solution.source);
  if (problem.scoring.grader) add(*problem.scoring.grader);
  if (checker.interactor) add(checker.interactor->source);
  for (const CheckerProgram& program : checker.programs) add(program.source);
  for (const Validator& validator : problem.validators) add(validator.invocation.source);
  for (const Group& group : problem.groups) {
    for (const TestSource& test : group.tests) {
      if (test.generator) add(test.generator->source);
    }
  }
  return sources;
}

}  // namespace gauntlet
