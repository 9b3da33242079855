// Validators, the grader and included files.
#include <fmt/core.h>

#include "core/base/files.h"
#include "core/compare/builtin.h"
#include "core/load/kattis/package.h"

namespace gauntlet::kattis {
namespace {

Source jury_source(const Package& package, const fs::path& path) {
  Source source = source_of(package, path);
  source.may_use_scripts = true;
  return source;
}

// Each child of the folder is a program; headers among them serve the single files.
std::vector<Source> programs_in(const Package& package, const fs::path& folder) {
  std::vector<Source> programs;
  std::vector<fs::path> supporting;
  for (const fs::path& child : children_of(folder)) {
    if (is_supporting_file(child)) {
      supporting.push_back(child);
    } else {
      programs.push_back(jury_source(package, child));
    }
  }
  for (Source& program : programs) {
    if (!fs::is_directory(program.path)) program.includes = supporting;
  }
  return programs;
}

std::vector<Source> output_validators(const Package& package) {
  const fs::path one = package.folder / "output_validator";
  const fs::path many = package.folder / "output_validators";
  std::vector<Source> programs = programs_in(package, many);
  const std::vector<fs::path> files = children_of(one);
  if (!programs.empty() && (package.version == Package::Version::k2025 || !files.empty())) {
    throw UserError(Position{many.string()},
                    "this folder belongs to the legacy format; keep only output_validator/");
  }
  // Packages from the time of the drafts wrap the program in one more folder.
  const bool wrapped = files.size() == 1 && fs::is_directory(files[0]);
  if (!files.empty()) programs.push_back(jury_source(package, wrapped ? files[0] : one));
  return programs;
}

void read_checker_programs(const Package& package, CheckerSpec& checker) {
  const Position at{(package.folder / "problem.yaml").string()};
  const std::vector<Source> sources = output_validators(package);
  if (sources.empty()) {
    if (package.custom_validator) {
      throw UserError(at, "the problem needs an output validator, but the package has none");
    }
    checker.name = "kattis";
    checker.kattis_flags = package.validator_flags;
    checker.comparison = kattis_comparison(package.validator_flags, package.repeats(), at);
    return;
  }
  if (package.legacy() && !package.custom_validator) {
    throw UserError(at, fmt::format("the package has the output validator {}, but does not say "
                                    "'validation: custom'",
                                    sources[0].path.string()));
  }
  if (sources.size() > 1 && (package.interactive || checker.most_passes > 1)) {
    throw UserError(at, "an interactive or multi-pass problem takes just one output validator");
  }
  checker.name = sources[0].path.filename().string();
  checker.comparison.reset();
  for (const Source& source : sources) {
    const CheckerProgram program{source, CheckerProtocol::kKattis, package.validator_flags};
    if (package.interactive) {
      checker.interactor = program;
    } else {
      checker.programs.push_back(program);
    }
  }
}

void read_input_validators(const Package& package, Problem& problem) {
  for (const char* folder : {"input_validators", "input_format_validators"}) {
    for (const Source& source : programs_in(package, package.folder / folder)) {
      const std::string extension = extension_of(source.path);
      if (extension == ".ctd" || extension == ".viva") {
        problem.rules.notes.push_back(
            fmt::format("{}/{} is not run: {} validators are not supported", folder,
                        source.path.filename().string(), extension));
        continue;
      }
      const fs::path name =
          fs::is_directory(source.path) ? source.path.filename() : source.path.stem();
      problem.validators.push_back({name.string(), {source}, Validator::Protocol::kKattis});
    }
  }
}

}  // namespace

void read_programs(const Package& package, Problem& problem) {
  for (const char* name : {"static_validator", "static_validators"}) {
    if (children_of(package.folder / name).empty()) continue;
    throw UserError(Position{(package.folder / name).string()},
                    "static validators are not supported");
  }
  read_checker_programs(package, problem.checker);
  read_input_validators(package, problem);

  const std::vector<Source> graders = programs_in(package, package.folder / "graders");
  if (graders.size() > 1) {
    throw UserError(Position{(package.folder / "graders").string()},
                    "there may be only one grader");
  }
  if (!graders.empty()) problem.scoring.grader = graders[0];

  Source& defaults = problem.submission_defaults;
  defaults.included_substitutions = package.constants;
  defaults.runs_beside_own_files = true;
  defaults.capital_c_is_cpp = true;
  for (const fs::path& folder : children_of(package.folder / "include")) {
    if (!fs::is_directory(folder)) continue;
    for (const std::string& language : languages_for(folder.filename().string())) {
      defaults.includes_by_language.emplace(language, folder);
    }
  }
}

}  // namespace gauntlet::kattis
