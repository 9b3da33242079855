#include "judge/sweep/drivers.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/load/bundled.h"
#include "core/problem/programs.h"
#include "judge/sweep/globs.h"

namespace gauntlet::judge::sweeps {
namespace {

// The text as the preprocessor has it, with its lines joined and no comments.
std::string without_comments(const std::string& text) {
  static const RE2 kPiece(R"(("(?:\\.|[^"\\\n])*")|//[^\n]*|(?s:/\*.*?\*/))", RE2::Latin1);
  std::string code = replace_all(text, "\\\n", "");
  RE2::GlobalReplace(&code, kPiece, "\\1 ");
  return code;
}

class DriverFinder {
 public:
  explicit DriverFinder(SweepFile& sweep)
      : sweep_(sweep), folder_(fs::absolute(sweep.path).parent_path()) {
    for (std::size_t i = 0; i < sweep.problems.size(); ++i)
      index_of_[fs::canonical(sweep.problems[i].path).string()] = i;
    for (const SweptProblem& problem : sweep.problems) labels_.insert(problem.label);
    if (sweep.library_checker.empty()) return;
    for (const fs::path& info : expand_glob(sweep.library_checker, "*/*/info.toml")) {
      checkout_.emplace(info.parent_path().filename().string(),
                        sweep.library_checker / info.parent_path());
    }
  }

  void add(const fs::path& driver) {
    const fs::path path = fs::absolute(driver, folder_);
    if (!seen_.insert(fs::canonical(path.parent_path()) / path.filename()).second) return;
    const DriverNotes notes = read_driver_notes(read_text(path));
    if (notes.ignore) return sweep_.ignored.push_back(driver);
    SweptProblem problem = problem_of(notes.problems, path);
    const std::string identity =
        problem.path.empty() ? problem.label + problem.lack : fs::canonical(problem.path).string();
    const auto [known, is_new] = index_of_.emplace(identity, sweep_.problems.size());
    if (is_new) {
      if (!problem.path.empty() && !labels_.insert(problem.label).second) {
        throw UserError(Position{path.string()},
                        fmt::format("its problem {} and another would both be called '{}'",
                                    problem.path.string(), problem.label));
      }
      problem.is_listed = false;
      sweep_.problems.push_back(std::move(problem));
    }
    sweep_.problems[known->second].drivers.push_back(driver);
  }

 private:
  SweptProblem problem_of(const std::vector<std::string>& names, const fs::path& driver) const {
    if (names.size() != 1) {
      return {.label = "none",
              .lack = names.empty() ? "no PROBLEM line names a problem"
                                    : "PROBLEM lines name several problems"};
    }
    const std::string& name = names[0];
    static const RE2 kLibraryChecker(
        R"(https?://(?:old\.|judge\.)yosupo\.jp/problem/([\w-]+)/?(?:[?#].*)?)");
    if (std::string id; RE2::FullMatch(name, kLibraryChecker, &id)) return in_checkout(id);
    static const RE2 kAddress(R"(https?://([^/]*).*)");
    if (std::string host; RE2::FullMatch(name, kAddress, &host))
      return {.label = host, .lack = fmt::format("the problems of {} need the network", host)};
    for (const fs::path& base : {driver.parent_path(), folder_}) {
      if (!fs::exists(fs::absolute(name, base))) continue;
      const fs::path path = fs::canonical(fs::absolute(name, base));
      return {label_of(path.lexically_relative(fs::canonical(folder_))), path};
    }
    if (std::ranges::count(bundled_problems(), name) > 0) return {name, bundled_problem_file(name)};
    return {.label = name, .lack = fmt::format("there is no problem '{}'", name)};
  }

  SweptProblem in_checkout(const std::string& id) const {
    if (sweep_.library_checker.empty()) {
      return {.label = id,
              .lack = "'library_checker' names no checkout of yosupo06/library-checker-problems"};
    }
    if (checkout_.count(id) == 1) return {id, checkout_.find(id)->second};
    return {.label = id,
            .lack = fmt::format("{} has {} problem '{}'", sweep_.library_checker.string(),
                                checkout_.contains(id) ? "more than one" : "no", id)};
  }

  SweepFile& sweep_;
  const fs::path folder_;
  std::multimap<std::string, fs::path> checkout_;
  std::map<std::string, std::size_t> index_of_;
  std::set<std::string> labels_;
  std::set<fs::path> seen_;
};

}  // namespace

DriverNotes read_driver_notes(const std::string& text) {
  DriverNotes notes;
  const auto take = [&](const std::string& key, const std::string& value) {
    notes.ignore = notes.ignore || key == "IGNORE";
    if (key == "PROBLEM" && !value.empty() && std::ranges::count(notes.problems, value) == 0)
      notes.problems.push_back(value);
  };
  static const RE2 kComment(
      R"((?m)\b(?:(?:verify|verification)-helper|competitive-verifier|gauntlet):[ \t]*)"
      R"re((PROBLEM|IGNORE)\b[ \t]*"?(.*?)"?[ \t]*(?:\*/.*)?$)re",
      RE2::Latin1);
  std::string key;
  std::string value;
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, kComment, &key, &value);) {
    take(key, value);
  }
  static const RE2 kDirective(
      R"re((?m)^[ \t]*#[ \t]*(if|endif|define)[ \t]*(\w*\(?)[ \t]*(?:"([^"\n]*)")?)re",
      RE2::Latin1);
  const std::string code = without_comments(text);
  int depth = 0;
  std::string directive;
  for (re2::StringPiece rest(code);
       RE2::FindAndConsume(&rest, kDirective, &directive, &key, &value);) {
    if (directive != "define") depth += directive == "if" ? 1 : -1;
    // Whether a condition holds is not known here, and a driver is rather checked than left out.
    if (directive == "define" && (key != "IGNORE" || depth == 0)) take(key, value);
  }
  return notes;
}

void LostDrivers::add(const std::string& driver, const SweptProblem& problem) {
  by_cause_[problem.lack].push_back(driver);
  labels_.insert(problem.label);
}

void LostDrivers::refuse(const fs::path& sweep) const {
  constexpr std::size_t kMostNamed = 10;
  if (by_cause_.empty()) return;
  std::vector<std::string> lines;
  for (const auto& [cause, drivers] : by_cause_) {
    const std::size_t more = drivers.size() - 1;
    lines.push_back(fmt::format("  {}{}: {}", drivers[0],
                                more > 0 ? fmt::format(" and {} more", more) : "", cause));
  }
  std::vector<std::string> labels(labels_.begin(), labels_.end());
  for (std::vector<std::string>* list : {&lines, &labels}) {
    if (list->size() <= kMostNamed) continue;
    list->resize(kMostNamed);
    list->emplace_back("...");
  }
  throw UserError(Position{sweep.string()},
                  fmt::format("these drivers cannot be checked:\n{}\nto go without them, write "
                              "'exclude: [{{problem: [{}]}}]'",
                              join(lines, "\n"), join(labels, ", ")));
}

void add_drivers(const Node& globs, SweepFile& sweep) {
  DriverFinder finder(sweep);
  const fs::path folder = fs::absolute(sweep.path).parent_path();
  for (const Node& glob : globs.as_list()) {
    std::vector<fs::path> matches = expand_glob(folder, glob.as_text());
    std::erase_if(matches, [&](const fs::path& match) {
      return fs::is_directory(fs::absolute(match, folder));
    });
    if (matches.empty()) {
      glob.fail(fmt::format("'{}' matches no file; expected a glob such as \"test/**/*.test.cpp\"",
                            glob.text));
    }
    for (const fs::path& match : matches) finder.add(match);
  }
}

}  // namespace gauntlet::judge::sweeps
