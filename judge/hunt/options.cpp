#include "judge/hunt/options.h"

#include "core/base/terminal.h"
#include "judge/assignment/plan.h"

namespace gauntlet::judge {

std::vector<Option> hunt_options() {
  return {{"runs", "N", "stop looking after this many inputs"},
          {"for", "TIME", "stop looking after this long, such as 5s or 2min"},
          {"include", "PATH", "place this file, or folder's files, beside every submission", true},
          {"language", "NAME", "build every submission as this language"}};
}

Budget read_budget(const Arguments& arguments) {
  Budget budget;
  if (const auto runs = arguments.value("runs")) {
    budget.runs = runs->as_count();
    if (budget.runs == 0U) runs->fail("expected at least 1");
  }
  if (const auto time = arguments.value("for")) budget.time = time->as_duration();
  return budget;
}

std::vector<Submission> read_submissions(const Arguments& arguments, const Problem& problem,
                                         bool single, Host& host) {
  const std::vector<fs::path> paths(arguments.operands.begin() + 1, arguments.operands.end());
  if (paths.empty()) return {};
  IntakeOptions options{.batch = {.single = single},
                        .language = arguments.text("language").value_or("")};
  for (const std::string& path : arguments.all("include")) options.includes.emplace_back(path);
  Plan plan = make_plan({.tasks = {{problem}}}, paths, options, host);
  for (const std::string& warning : plan.warnings) note("warning: " + warning);
  std::vector<Submission> submissions;
  for (Choice& choice : plan.choices.front()) submissions.push_back(std::move(choice.submission));
  return submissions;
}

}  // namespace gauntlet::judge
