#include "judge/export/export.h"

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/cli/common_options.h"
#include "core/cli/output.h"
#include "core/dataset/rows.h"
#include "gen/suite/build.h"
#include "judge/dataset/export_row.h"
#include "judge/export/destination.h"
#include "judge/grade/time_limit.h"

namespace gauntlet::judge {
namespace {

ExitStatus export_as_row(const Arguments& arguments, const fs::path& path) {
  if (arguments.has("format")) throw UserError("--format is for packages, not for a row");
  if (path != "-" && extension_of(path) != ".jsonl") {
    throw UserError("a row is written as plain JSON Lines: -o FILE.jsonl");
  }
  if (path != "-" && fs::exists(path) && !arguments.has("force")) {
    throw UserError(path.string() + " exists; replace it with --force");
  }
  const OutputFile output = arguments.guard->claim("--output", path, Writes::kReport);
  Host host(read_host_options(arguments));
  Problem problem = load_problem(arguments, host);
  const Suite suite = gen::build_suite(problem, read_suite_options(arguments), host);
  settle_time_limit(problem, suite, host);
  write_output(output, export_row(problem, suite, host));
  note(fmt::format("{} with {}, as one row", problem.name, counted(suite.tests.size(), "test")));
  return ExitStatus::kOk;
}

ExitStatus run_export(const Arguments& arguments) {
  const OutputFile output = arguments.output("output");
  if (!output) throw UserError("say where the package goes: -o DIR, -o FILE.zip or -o FILE.jsonl");
  if (const fs::path path = *arguments.text("output"); path == "-" || is_rows_file(path)) {
    return export_as_row(arguments, path);
  }
  Target wanted{.domjudge = extension_of(output.path()) == ".zip"};
  if (const std::optional<Node> judge = arguments.value("for")) {
    wanted.domjudge = judge->as_choice({"domjudge", "kattis"}) == "domjudge";
  }
  if (const std::optional<Node> format = arguments.value("format")) {
    wanted.format = format->as_choice(package_formats());
  }
  Host host(read_host_options(arguments));
  Problem problem = load_problem(arguments, host);
  if (problem.function) throw UserError("a Kattis package cannot hold function tests");
  const Target target = choose_target(problem, wanted);
  const Destination destination(output, *arguments.guard, arguments.has("force"));
  const Suite suite = gen::build_suite(problem, read_suite_options(arguments), host);
  settle_time_limit(problem, suite, host);

  const std::vector<std::string> notes =
      write_package(problem, suite, target, destination.draft(), host);
  const bool has_statement = destination.publish();
  for (const std::string& text : notes) note(text);
  if (!has_statement) note("the statement, problem.en.tex, is a placeholder for you to fill in");
  fmt::print("{}: {} in the {} Kattis format\n", printable_line(*arguments.text("output")),
             counted(suite.tests.size(), "test"), target.format);
  return ExitStatus::kOk;
}

}  // namespace

Command export_command() {
  Command command{
      .name = "export",
      .operands = "PROBLEM",
      .summary = "write a Kattis package, or a row of a data set",
      .details =
          "Brings the suite up to date and writes it, with the limits, scoring, checker and "
          "submissions, as a package for DOMjudge or Kattis. The description becomes a "
          "stand-alone input validator. What the format cannot express stops the export.\n\n"
          "With -o FILE.jsonl or -o -, it writes one row of JSON Lines instead.",
      .examples = {"judge export sums.yaml -o sums", "judge export puyo -o puyo.zip --force",
                   "judge export sums.yaml -o sums.jsonl"},
      .options =
          {output_option("output,o", "DIR|ZIP", Writes::kPackage, "where the package goes"),
           {"force", "", "overwrite an earlier package"},
           {"for", "JUDGE", "domjudge or kattis (default: domjudge for a .zip, which suits both)"},
           {"format", "VERSION",
            "legacy or 2025-09 (default: legacy, unless it is for kattis and groups have points)"}},
      .run = run_export};
  command.add(suite_options());
  command.add(problem_options());
  command.add(host_options());
  return command;
}

}  // namespace gauntlet::judge
