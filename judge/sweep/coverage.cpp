#include "judge/sweep/coverage.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/interrupt.h"
#include "core/base/text.h"
#include "judge/sweep/globs.h"

namespace gauntlet::judge::sweeps {
namespace {

std::string name_from(const fs::path& folder, const fs::path& file) {
  return printable(fs::weakly_canonical(fs::absolute(file)).lexically_relative(folder).string());
}

// What may lie among the library's files and is none: programs, and folders of problems.
std::set<fs::path> other_places(const SweepFile& sweep, const SweepPlan& plan) {
  const fs::path folder = fs::absolute(sweep.path).parent_path();
  std::set<fs::path> spelled = {sweep.library_checker};
  for (const fs::path& driver : sweep.ignored) spelled.insert(fs::absolute(driver, folder));
  for (const SweptProblem& swept : sweep.problems) {
    for (const fs::path& driver : swept.drivers) spelled.insert(fs::absolute(driver, folder));
  }
  for (const SweepCell& cell : plan.cells) spelled.insert(cell.submission.source.path);
  for (const Problem& problem : plan.problems) {
    spelled.insert(problem.origin);
    if (problem.solution.source) spelled.insert(problem.solution.source->path);
    for (const CheckerProgram& checker : problem.checker.programs)
      spelled.insert(checker.source.path);
  }
  std::set<fs::path> places;
  for (const fs::path& path : spelled) {
    if (!path.empty()) places.insert(fs::canonical(path));
  }
  return places;
}

}  // namespace

std::vector<std::string> library_files(const SweepFile& sweep, const SweepPlan& plan) {
  const std::set<std::string> headers = {".h", ".hpp", ".hh", ".hxx"};
  std::set<std::string> in_use = headers;
  for (const SweepCell& cell : plan.cells) {
    for (const auto& [name, file] : cell.submission.source.helpers) {
      if (file.has_extension()) in_use.insert(extension_of(file));
    }
  }
  std::map<fs::path, const std::set<std::string>*> extensions_in;
  for (const fs::path& root : sweep.library) extensions_in.emplace(fs::canonical(root), &in_use);
  for (const Problem& problem : plan.problems) {
    for (const fs::path& include : problem.submission_defaults.includes)
      extensions_in.emplace(fs::canonical(include), &headers);
  }
  if (extensions_in.empty()) return {};

  const fs::path folder = fs::canonical(fs::absolute(sweep.path).parent_path());
  const std::set<fs::path> others = other_places(sweep, plan);
  std::set<std::string> names;
  for (const auto& [root, extensions] : extensions_in) {
    throw_if_interrupted();
    for (const fs::path& match : expand_glob(root, "**/*")) {
      if (!extensions->contains(extension_of(match)) || !fs::is_regular_file(root / match))
        continue;
      fs::path above = fs::canonical(root / match);
      while (!above.empty() && above != root && !others.contains(above))
        above = above.parent_path();
      if (above.empty() || above == root) names.insert(name_from(folder, root / match));
    }
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> library_files_read(const Problem& problem, const Source& source,
                                            const Program& program, const fs::path& folder) {
  std::set<std::string> names;
  for (const auto& [name, file] : source.helpers) {
    if (program.files_read.empty() || std::ranges::binary_search(program.files_read, name))
      names.insert(name_from(folder, file));
  }
  for (const fs::path& include : problem.submission_defaults.includes) {
    for (const std::string& name : program.files_read) {
      const fs::path file = include.filename() == name ? include : include / name;
      boost::system::error_code missing;
      if (fs::is_regular_file(file, missing) && !fs::equivalent(file, source.path))
        names.insert(name_from(folder, file));
    }
  }
  return {names.begin(), names.end()};
}

Coverage coverage_of(const SweepResults& results) {
  Coverage coverage;
  for (const std::string& file : results.library) {
    if (results.is_whole()) coverage[file];
  }
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const CellResult& cell : results.cells) {
    for (const std::string& file : cell.reads) {
      if (seen.emplace(file, cell.program).second) coverage[file].push_back(cell.program);
    }
  }
  return coverage;
}

std::string coverage_text(const SweepResults& results, const Coverage& coverage) {
  if (coverage.empty() || !results.is_whole()) return "";
  const auto is_checked = [](const auto& entry) { return !entry.second.empty(); };
  return fmt::format("Checked: {} of the library's {}", std::ranges::count_if(coverage, is_checked),
                     counted(coverage.size(), "file"));
}

}  // namespace gauntlet::judge::sweeps
