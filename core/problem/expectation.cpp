#include "core/problem/expectation.h"

#include <fnmatch.h>

#include <algorithm>

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"

namespace gauntlet {
namespace {

constexpr std::size_t kMostAlternatives = 10'000;

std::vector<Expectation> folder_expectations() {
  using enum Verdict;
  return {
      {.label = "accepted", .verdict = {kAC}},
      {.label = "wrong_answer", .verdict = {kWA}},
      {.label = "time_limit_exceeded", .verdict = {kTLE}},
      {.label = "memory_limit_exceeded", .verdict = {kMLE}},
      {.label = "output_limit_exceeded", .verdict = {kOLE}},
      {.label = "run_time_error", .verdict = {kRE, kMLE}},
      {.label = "runtime_error", .verdict = {kRE, kMLE}},
      {.label = "compile_error", .verdict = {kCE}},
      {.label = "rejected", .verdict = {kWA, kTLE, kMLE, kOLE, kRE}},
      {.label = "brute_force",
       .verdict = {kTLE, kMLE, kRE},
       .requirements = {{.permitted = {kAC, kTLE, kMLE, kRE}}}},
      {.label = "partially_accepted", .partial_score = true},
  };
}

bool is_only_ac(const std::vector<Verdict>& verdicts) {
  return verdicts == std::vector{Verdict::kAC};
}

bool excludes_ac(const std::vector<Verdict>& verdicts) {
  return !verdicts.empty() &&
         std::find(verdicts.begin(), verdicts.end(), Verdict::kAC) == verdicts.end();
}

// The patterns that a glob's braces stand for, with every wildcard but `*` escaped.
std::vector<std::string> expand_braces(std::string_view glob) {
  std::vector<std::string> patterns = {std::string(glob)};
  for (std::size_t i = 0; i < patterns.size();) {
    const std::string pattern = patterns[i];
    const std::size_t close = pattern.find('}');
    const std::size_t open = pattern.rfind('{', close);
    if (close == std::string::npos || open == std::string::npos) {
      for (const char* c : {"\\", "?", "["}) {
        patterns[i] = replace_all(patterns[i], c, std::string("\\") + c);
      }
      ++i;
      continue;
    }
    patterns.erase(patterns.begin() + static_cast<std::ptrdiff_t>(i));
    for (const std::string& choice : split(pattern.substr(open + 1, close - open - 1), ',')) {
      patterns.push_back(pattern.substr(0, open) + std::string(trim(choice)) +
                         pattern.substr(close + 1));
    }
    if (patterns.size() > kMostAlternatives) {
      throw UserError(fmt::format("the braces in '{}' stand for more than {} patterns",
                                  printable_line(glob), kMostAlternatives));
    }
  }
  return patterns;
}

bool any_matches(std::string_view glob, std::string_view path, int flags) {
  const std::vector<std::string> patterns = expand_braces(glob);
  return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
    return ::fnmatch(pattern.c_str(), std::string(path).c_str(), FNM_PATHNAME | flags) == 0;
  });
}

}  // namespace

bool Requirement::covers(const std::string& test) const {
  return members.empty() ? tests.empty() || glob_covers(tests, test) : members.contains(test);
}

bool Expectation::must_pass() const {
  return std::any_of(
             requirements.begin(), requirements.end(),
             [](const Requirement& r) { return r.tests.empty() && is_only_ac(r.permitted); }) ||
         (is_only_ac(verdict) && !partial_score);
}

bool Expectation::must_fail() const {
  return std::any_of(requirements.begin(), requirements.end(),
                     [](const Requirement& r) { return excludes_ac(r.required); }) ||
         excludes_ac(verdict);
}

std::optional<Expectation> expectation_of_folder(const std::string& name) {
  for (const Expectation& expectation : folder_expectations()) {
    if (expectation.label == lower_case(name)) return expectation;
  }
  return std::nullopt;
}

std::vector<KnownSubmission> read_known_submissions(const fs::path& folder) {
  std::vector<KnownSubmission> submissions;
  for (const fs::path& child : list_folder(folder)) {
    if (!fs::is_directory(child)) continue;
    const std::string name = child.filename().string();
    const std::optional<Expectation> expectation = expectation_of_folder(name);
    if (!expectation) {
      std::vector<std::string> labels;
      for (const Expectation& known : folder_expectations()) labels.push_back(known.label);
      throw UserError(Position{child.string()},
                      "this folder names no verdict" + suggestion(name, labels));
    }
    for (const fs::path& program : list_folder(child)) {
      const std::string extension = extension_of(program);
      if (extension == ".md" || extension == ".txt") continue;
      submissions.push_back(
          {name + "/" + program.filename().string(), {.path = program}, *expectation});
    }
  }
  return submissions;
}

bool glob_covers(std::string_view glob, std::string_view path) {
  return any_matches(glob, path, FNM_LEADING_DIR);
}

bool glob_matches(std::string_view glob, std::string_view path) {
  return any_matches(glob, path, 0);
}

}  // namespace gauntlet
