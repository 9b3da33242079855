#include "core/problem/problem.h"

namespace gauntlet {

std::string Group::test_name(const std::string& stem) const {
  return name.empty() ? stem : name + "/" + stem;
}

Source as_submitted(const Problem& problem, Source source) {
  const Source& defaults = problem.submission_defaults;
  source.includes.insert(source.includes.end(), defaults.includes.begin(), defaults.includes.end());
  source.includes_by_language.insert(defaults.includes_by_language.begin(),
                                     defaults.includes_by_language.end());
  source.substitutions.insert(defaults.substitutions.begin(), defaults.substitutions.end());
  source.capital_c_is_cpp = source.capital_c_is_cpp || defaults.capital_c_is_cpp;
  return source;
}

}  // namespace gauntlet
