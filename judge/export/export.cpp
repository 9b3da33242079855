#include "judge/export/export.h"

#include <cmath>

#include <fmt/core.h>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "judge/export/package.h"

namespace gauntlet::judge {
namespace exporting {
namespace {

void refuse_what_no_format_holds(const Problem& problem) {
  const Source& defaults = problem.submission_defaults;
  const std::optional<Comparison>& comparison = problem.checker.comparison;
  const std::pair<bool, const char*> faults[] = {
      {!problem.input_file.empty() || !problem.output_file.empty(),
       "'input_file' or 'output_file': a Kattis submission uses the standard streams"},
      {comparison && !comparison->ignore.empty(),
       "the checker's 'ignore' patterns; use a checker program instead"},
      {problem.scoring.tree.has_value(), "a package's own rules for verdicts and scores"},
      {!problem.rules.languages.empty(), "a package's list of allowed languages"},
      {problem.rules.code_size.has_value(), "a package's limit on the size of code"},
      {!defaults.includes.empty() || !defaults.includes_by_language.empty(),
       "files that are included in every submission"},
      {!defaults.substitutions.empty(), "a package's constants"},
      {problem.limits.memory.count % mebibytes(1).count != 0,
       "a memory limit that is not a whole number of MiB"},
      {problem.limits.output.count % mebibytes(1).count != 0,
       "an output limit that is not a whole number of MiB"},
  };
  for (const auto& [applies, what] : faults) {
    if (applies) refuse(what);
  }
  for (const Group& group : problem.groups) {
    const GroupScoring& scoring = group.scoring;
    if (scoring.points && *scoring.points != std::floor(*scoring.points)) {
      throw UserError(group.at, fmt::format("cannot export the {} points of '{}': the format takes "
                                            "only whole numbers",
                                            *scoring.points, group.name));
    }
    if (!is_scored(problem) && (scoring.aggregate != Aggregate::kSum || !scoring.needs.empty())) {
      throw UserError(group.at, fmt::format("cannot export 'score' or 'needs' of '{}' in a problem "
                                            "without points; give the groups 'points'",
                                            group.name));
    }
  }
}

// The same for every export of a problem, as the format wants of a problem's versions.
std::string uuid_of(const Problem& problem) {
  const Digest digits = hash_fields({problem.name, problem.origin.stem().string()});
  return fmt::format("{}-{}-8{}-8{}-{}", digits.substr(0, 8), digits.substr(8, 4),
                     digits.substr(12, 3), digits.substr(15, 3), digits.substr(18, 12));
}

void write_metadata(const Package& package, const CheckerCall& checker) {
  const Problem& problem = package.problem;
  const double seconds = to_seconds(problem.limits.time);
  std::string text =
      fmt::format("name: {}\nuuid: {}\n", yaml_string(problem.name), uuid_of(problem));
  std::string limits =
      fmt::format("  memory: {}\n  output: {}\n", problem.limits.memory.count >> 20,
                  problem.limits.output.count >> 20);
  if (checker.custom && problem.checker.limits.time != CheckerSpec().limits.time) {
    limits +=
        fmt::format("  validation_time: {}\n", std::ceil(to_seconds(problem.checker.limits.time)));
  }
  if (package.legacy()) {
    if (checker.custom) {
      text +=
          fmt::format("validation: custom{}\n", problem.checker.interactor ? " interactive" : "");
    }
    if (!checker.flags.empty()) {
      text += "validator_flags: " + yaml_arguments(package, checker.flags) + "\n";
    }
    // The legacy format itself has no place for a time limit.
    package.write("domjudge-problem.ini", fmt::format("timelimit='{}'\n", seconds));
  } else {
    std::vector<std::string> types = {is_scored(problem) ? "scoring" : "pass-fail"};
    if (problem.checker.interactor) types.emplace_back("interactive");
    if (problem.checker.most_passes > 1) {
      types.emplace_back("multi-pass");
      limits += fmt::format("  validation_passes: {}\n", problem.checker.most_passes);
    }
    text = fmt::format("problem_format_version: {}\ntype: {}\n{}", package.format,
                       types.size() == 1 ? types[0] : "[" + join(types, ", ") + "]", text);
    limits += fmt::format("  time_limit: {}\n", seconds);
    if (seconds != std::floor(seconds)) limits += fmt::format("  time_resolution: {}\n", seconds);
  }
  package.write("problem.yaml", text + "limits:\n" + limits);
}

std::string tex_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool is_special = std::string_view("\\{}$&#^_%~").find(c) != std::string_view::npos;
    escaped += is_special ? fmt::format("\\char{}{{}}", int{c}) : std::string(1, c);
  }
  return escaped;
}

void write_statement(const Package& package) {
  const std::string name = printable_line(package.problem.name);
  const std::string comment = tex_text(name) == name ? "" : "%% plainproblemname: " + name + "\n";
  package.write(package.legacy() ? "problem_statement/problem.en.tex" : "statement/problem.en.tex",
                fmt::format("\\problemname{{{}}}\n{}\nThe statement is yet to be written.\n",
                            tex_text(name), comment));
}

}  // namespace
}  // namespace exporting

std::vector<std::string> package_formats() { return {"legacy", "2025-09", "2023-07-draft"}; }

std::string choose_package_format(const Problem& problem,
                                  const std::optional<std::string>& wanted) {
  exporting::refuse_what_no_format_holds(problem);
  const char* too_new = exporting::is_scored(problem)     ? "groups with points"
                        : problem.checker.most_passes > 1 ? "a checker with several passes"
                                                          : nullptr;
  if (too_new != nullptr && wanted == "legacy") {
    exporting::refuse(fmt::format("{} in the legacy format; use --format 2025-09", too_new));
  }
  return wanted.value_or(too_new != nullptr ? "2025-09" : "legacy");
}

std::vector<std::string> write_package(const Problem& problem, const Suite& suite,
                                       const std::string& format, const fs::path& folder,
                                       Toolchains& toolchains) {
  exporting::Package package{problem, suite, format, folder, toolchains};
  const std::vector<exporting::DataFolder> folders = exporting::plan_folders(problem, suite);
  const exporting::CheckerCall checker = write_checker(package);
  exporting::write_metadata(package, checker);
  exporting::write_statement(package);
  write_data(package, folders, checker);
  write_validators(package, folders);
  write_submissions(package);
  for (const exporting::DataFolder& data : folders) {
    if (data.group == folders[0].group || !problem.groups[data.group].is_public) continue;
    package.notes.push_back(fmt::format(
        "data/{} is not public: samples are judged first, so only the first group can be",
        data.name));
  }
  return package.notes;
}

}  // namespace gauntlet::judge
