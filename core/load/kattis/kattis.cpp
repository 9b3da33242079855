#include "core/load/kattis/kattis.h"

#include "core/base/files.h"
#include "core/config/yaml.h"
#include "core/load/kattis/package.h"

namespace gauntlet {

bool is_kattis_package(const fs::path& folder) {
  const bool has_data =
      fs::is_directory(folder / "data/secret") || fs::is_directory(folder / "data/sample");
  if (!fs::is_regular_file(folder / "problem.yaml")) {
    const auto has = [&](const char* name) { return fs::exists(folder / name); };
    return has("domjudge-problem.ini") || has(".timelimit") || has("generators/generators.yaml") ||
           (has_data &&
            (has("problem_statement") || has("output_validators") || has("output_validator")));
  }
  const Node root = load_yaml(folder / "problem.yaml", Nulls::kAllow);
  if (!root.is_map()) return has_data;
  if (root.find("problem_format_version") != nullptr) return true;
  if (root.find("input") || root.find("tests") || root.find("solution") || root.find("pid"))
    return false;
  return fs::is_directory(folder / "data") || fs::exists(folder / "problem_statement") ||
         fs::exists(folder / "domjudge-problem.ini") ||
         fs::exists(folder / "generators/generators.yaml");
}

Problem load_kattis(const fs::path& folder, Host& host) {
  Problem problem{.origin = folder, .folder = folder};
  const kattis::Package package = kattis::read_metadata(folder, problem);
  kattis::warn_of_ignored_files(package);
  kattis::read_programs(package, problem);
  const std::optional<Source> answering = kattis::read_tests(package, problem, host);
  kattis::read_submissions(package, problem, host);
  if (answering) problem.solution.source = answering;
  return problem;
}

}  // namespace gauntlet
