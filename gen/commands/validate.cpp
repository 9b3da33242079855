#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/cli/common_options.h"
#include "gen/description/coverage.h"
#include "gen/description/layout_fix.h"
#include "gen/validation/validation.h"

namespace gauntlet::gen {
namespace {

bool looks_like_input(const fs::path& file) {
  const std::string extension = extension_of(file);
  const bool is_plain = extension.empty() || extension == ".txt";
  return extension == ".in" || (is_plain && lower_case(file.filename().string()).starts_with("in"));
}

std::vector<fs::path> input_files(const std::vector<std::string>& operands) {
  std::vector<fs::path> files;
  for (std::size_t i = 1; i < operands.size(); ++i) {
    const std::size_t before = files.size();
    if (!fs::is_directory(operands[i])) {
      files.emplace_back(operands[i]);
      continue;
    }
    std::ranges::copy_if(list_files(operands[i]), std::back_inserter(files), looks_like_input);
    if (files.size() == before) {
      throw UserError(fmt::format("{} holds no .in files; name the files to check", operands[i]));
    }
  }
  return files;
}

// Checks files against a problem's description, its groups' conditions and its validators.
class InputChecker {
 public:
  InputChecker(const Problem& problem, const Arguments& arguments, Host& host)
      : fix_(arguments.has("fix")) {
    if (!problem.input && problem.validators.empty() && !problem.where) {
      throw UserError(fmt::format("{} has neither an 'input' nor 'validators' to check against",
                                  problem.origin.string()));
    }
    if (problem.input) describe(problem, arguments.value("group"));
    if (fix_ && !whole_) throw UserError("--fix needs a problem with an 'input' description");
    validators_ = ExternalValidators(problem, host);
    const std::optional<Node> chosen = arguments.value("group");
    for (const Group& group : problem.groups) {
      if (group.recipe.find("where") == nullptr) continue;
      if (!chosen)
        validators_by_group_.emplace(group.name, validators_.within(problem, group, host));
      if (chosen && chosen->text == group.name)
        validators_ = validators_.within(problem, group, host);
    }
  }

  const Coverage* coverage() const { return coverage_.get(); }

  struct Outcome {
    bool valid = true;
    std::string line;  // to print, if any
  };

  Outcome check(const fs::path& file, Worker& worker) const {
    Outcome outcome;
    if (whole_) {
      const auto group = by_group_.find(file.parent_path().filename().string());
      const Description& description = group != by_group_.end() ? group->second : *whole_;
      std::optional<Violation> found = description.validate_file(file, coverage_.get());
      if (found && fix_) {
        const LayoutFix fixed = fix_layout(description, read_file(file));
        outcome.line = fmt::format("{}: fixed ({})", file.string(), found->message);
        found = fixed.violation;
        if (!found) write_file(fs::canonical(file), fixed.text);
        if (!found) description.validate(fixed.text, coverage_.get());
      }
      if (found) {
        return {false, fmt::format("{}:{}:{}: {}", file.string(), found->line, found->column,
                                   found->message)};
      }
    }
    const auto own = validators_by_group_.find(file.parent_path().filename().string());
    const std::optional<std::string> refusal =
        (own != validators_by_group_.end() ? own->second : validators_).refusal(worker, file);
    return refusal ? Outcome{false, fmt::format("{}: {}", file.string(), *refusal)} : outcome;
  }

 private:
  void describe(const Problem& problem, const std::optional<Node>& group_name) {
    const Description description(*problem.input, problem.constants);
    whole_ = description;
    std::vector<std::string> names;
    for (const Group& group : problem.groups) {
      by_group_.emplace(group.name, description.within(group.recipe));
      names.push_back(group.name);
    }
    if (group_name) {
      whole_ = by_group_.at(group_name->as_choice(names));
      by_group_.clear();
    }
    coverage_ = std::make_unique<Coverage>(*whole_);
  }

  bool fix_;
  std::optional<Description> whole_;
  std::map<std::string, Description> by_group_;
  std::unique_ptr<Coverage> coverage_;
  ExternalValidators validators_;
  std::map<std::string, ExternalValidators> validators_by_group_;
};

ExitStatus run_validate(const Arguments& arguments) {
  Host host(read_host_options(arguments));
  const Problem problem = load_problem(arguments, host);
  const InputChecker checker(problem, arguments, host);
  const std::vector<fs::path> files = input_files(arguments.operands);
  std::vector<InputChecker::Outcome> outcomes(files.size());
  host.workers.for_each(files.size(), [&](std::size_t i, Worker& worker) {
    outcomes[i] = checker.check(files[i], worker);
  });
  std::size_t invalid = 0;
  for (const InputChecker::Outcome& outcome : outcomes) {
    if (!outcome.line.empty()) fmt::print("{}\n", printable(outcome.line));
    invalid += outcome.valid ? 0 : 1;
  }
  if (invalid > 0) {
    fmt::print("{} of {} invalid\n", invalid, counted(files.size(), "input"));
  } else {
    fmt::print("{} valid\n", counted(files.size(), "input"));
  }
  if (checker.coverage() != nullptr && invalid < files.size()) {
    const std::vector<std::string> unreached = checker.coverage()->unreached();
    fmt::print("{} of {} reached\n", checker.coverage()->total() - unreached.size(),
               counted(checker.coverage()->total(), "bound"));
    for (const std::string& line : unreached) fmt::print("  {}\n", printable(line));
  }
  return invalid > 0 ? ExitStatus::kFinding : ExitStatus::kOk;
}

}  // namespace

Command validate_command() {
  Command command{
      .name = "validate",
      .operands = "PROBLEM FILE|DIR...",
      .summary = "check inputs against the description",
      .details =
          "Checks every byte of each input, as a contest's validator does, and names the line, "
          "column, variable, value and bound of the first fault. It also runs the problem's own "
          "validators, and lists the bounds that none of the inputs reaches. In a folder it takes "
          "the .in files; those in a folder named after a group must meet that group's 'require' "
          "and 'where'.",
      .examples = {"gen validate sums.yaml samples", "gen validate sums.yaml 01.in --fix",
                   "gen validate sums.yaml extra --group easy"},
      .options = {{"fix", "", "rewrite files whose only faults are line ends and white space"},
                  {"group", "NAME", "hold all the inputs to this group's 'require' and 'where'"}},
      .run = run_validate};
  command.add(host_options());
  return command;
}

}  // namespace gauntlet::gen
