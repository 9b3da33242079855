#include "judge/export/export.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/host/host.h"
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
      {comparison && comparison->lenient, "the 'lenient' checker; use a checker program instead"},
      {problem.checker.ignore_exit_code, "the checker's 'ignore_exit_code'"},
      {comparison && !comparison->ignore.empty(),
       "the checker's 'ignore' patterns; use a checker program instead"},
      {problem.scoring.tree.has_value(), "a package's own rules for verdicts and scores"},
      {!problem.rules.languages.empty(), "a package's list of allowed languages"},
      {problem.rules.code_size.has_value(), "a package's limit on the size of code"},
      {!defaults.includes.empty() || !defaults.includes_by_language.empty(),
       "files that are included in every submission"},
      {!defaults.graders.empty(), "a grader, which DOMjudge cannot build with a submission"},
      {problem.output_only, "an output-only problem"},
      {problem.checker.interactor && problem.checker.interactor->protocol == CheckerProtocol::kCms,
       "a CMS manager"},
      {!defaults.included_substitutions.empty(), "a package's constants"},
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
    if (is_scored(problem)) text += "type: scoring\ngrading:\n  show_test_data_groups: true\n";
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
    if (problem.limits.may_write_files) text += "allow_file_writing: true\n";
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

std::vector<std::string> package_formats() { return {"legacy", "2025-09"}; }

Target choose_target(const Problem& problem, Target wanted) {
  exporting::refuse_what_no_format_holds(problem);
  const CheckerSpec& checker = problem.checker;
  if (wanted.format.empty()) {
    const bool is_plain = !exporting::is_scored(problem) && checker.most_passes == 1;
    wanted.format = wanted.domjudge || is_plain ? "legacy" : "2025-09";
  }
  const bool may_give_shares =
      (checker.interactor || !checker.programs.empty()) &&
      std::ranges::any_of(problem.groups, [](const Group& group) {
        return group.scoring.points > 0 && group.scoring.aggregate != Aggregate::kAll;
      });
  const bool has_own_flags = std::ranges::any_of(problem.groups, [](const Group& group) {
    return !group.tests.empty() && !group.tests[0].settings.checker_arguments.empty();
  });
  const bool legacy = wanted.format == "legacy";
  const std::pair<bool, const char*> faults[] = {
      {legacy && may_give_shares, "a checker program for groups without 'score: all'"},
      {legacy && checker.most_passes > 1, "a checker with several passes"},
      {wanted.domjudge && !legacy, "the 2025-09 format's time limit, checker flags and scores"},
      {wanted.domjudge && has_own_flags, "the checker flags of single groups"}};
  for (const auto& [applies, what] : faults) {
    if (!applies) continue;
    exporting::refuse(fmt::format("{} {}", what,
                                  wanted.domjudge
                                      ? "for DOMjudge; for Kattis alone, add --for kattis"
                                      : "in the legacy format; use --format 2025-09"));
  }
  return wanted;
}

std::vector<std::string> write_package(const Problem& problem, const Suite& suite,
                                       const Target& target, const fs::path& folder, Host& host) {
  exporting::Package package{problem,         suite,  target.format,
                             target.domjudge, folder, host.toolchains};
  const exporting::CheckerCall checker = write_checker(package);
  const std::vector<exporting::DataFolder> folders = exporting::plan_folders(package, checker);
  exporting::write_metadata(package, checker);
  exporting::write_statement(package);
  write_data(package, folders, checker, host);
  write_validators(package, folders);
  write_submissions(package);
  for (std::size_t index = 0; index < problem.groups.size(); ++index) {
    if (index == suite.tests[0].group || !problem.groups[index].is_public) continue;
    package.notes.push_back(fmt::format(
        "the group {} is secret here: samples are judged first, so only the first can be public",
        problem.groups[index].name));
  }
  if (package.legacy() && exporting::is_scored(problem)) exporting::sort_out_partial(package, host);
  if (!package.legacy()) {
    package.notes.emplace_back(
        "DOMjudge would misread this format; for it, export with --for domjudge");
  } else if (target.domjudge && exporting::is_scored(problem)) {
    package.notes.emplace_back(
        "DOMjudge up to 9.0 gives no points: it accepts what passes every test");
  }
  return package.notes;
}

}  // namespace gauntlet::judge
