#include "core/problem/problem.h"

#include "core/base/files.h"

namespace gauntlet {

const Node* Group::cost_goal() const {
  const Node* goal = recipe.find("maximize");
  return goal != nullptr && goal->is_map() ? goal : nullptr;
}

std::string Group::test_name(const std::string& stem) const {
  return name.empty() ? stem : name + "/" + stem;
}

Source as_submitted(const Problem& problem, Source source) {
  const Source& defaults = problem.submission_defaults;
  source.includes.insert(source.includes.end(), defaults.includes.begin(), defaults.includes.end());
  source.includes_by_language.insert(defaults.includes_by_language.begin(),
                                     defaults.includes_by_language.end());
  source.included_substitutions = defaults.included_substitutions;
  // A contestant's own code stays as it is, unlike the problem's examples.
  for (const KnownSubmission& known : problem.submissions) {
    boost::system::error_code missing;
    if (!known.source.substitutions.empty() &&
        fs::equivalent(known.source.path, source.path, missing)) {
      source.substitutions = known.source.substitutions;
    }
  }
  source.runs_beside_own_files = source.runs_beside_own_files || defaults.runs_beside_own_files;
  source.capital_c_is_cpp = source.capital_c_is_cpp || defaults.capital_c_is_cpp;
  source.least_compile_time = defaults.least_compile_time;
  source.least_compile_memory = defaults.least_compile_memory;
  return source;
}

}  // namespace gauntlet
