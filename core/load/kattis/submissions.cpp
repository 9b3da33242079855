// The example submissions and what each is expected to get.
#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/config/yaml.h"
#include "core/host/host.h"
#include "core/load/kattis/package.h"

namespace gauntlet::kattis {
namespace {

using Verdicts = std::vector<Verdict>;

// The format knows four verdicts. Running out of memory is a run-time error to it, and judges count
// too much output as that or as a wrong answer.
Verdicts verdicts_for(const std::vector<std::string>& words) {
  const std::map<std::string, Verdicts> meanings = {
      {"AC", {Verdict::kAC}},
      {"WA", {Verdict::kWA, Verdict::kOLE}},
      {"TLE", {Verdict::kTLE}},
      {"RTE", {Verdict::kRE, Verdict::kMLE, Verdict::kOLE}}};
  Verdicts verdicts;
  for (const std::string& word : words) {
    for (const Verdict verdict : meanings.at(word)) {
      if (std::count(verdicts.begin(), verdicts.end(), verdict) == 0) verdicts.push_back(verdict);
    }
  }
  return verdicts;
}

Verdicts read_verdicts(const Node& list) {
  for (const Node& word : list.as_list()) word.as_choice({"AC", "WA", "TLE", "RTE"});
  return verdicts_for(list.as_texts());
}

std::optional<Requirement> folder_default(const Package& package, const std::string& folder) {
  const auto rule = [](std::string_view permitted, std::string_view required) {
    return Requirement{.permitted = verdicts_for(split_words(permitted)),
                       .required = verdicts_for(split_words(required))};
  };
  const bool legacy = package.legacy();
  if (folder == "accepted") return rule("AC", "");
  if (folder == "wrong_answer") return rule("AC WA", "WA");
  if (folder == "time_limit_exceeded") return rule(legacy ? "AC WA TLE" : "AC TLE", "TLE");
  if (folder == "run_time_error") return rule(legacy ? "" : "AC RTE", "RTE");
  if (folder == "rejected") return rule("", "WA TLE RTE");
  if (folder == "brute_force") return rule("AC TLE RTE", "TLE RTE");
  if (folder == "partially_accepted") return rule("", "");
  return std::nullopt;
}

void set_time_bounds(Requirement& requirement) {
  const Verdicts& permitted = requirement.permitted;
  requirement.bounds_time_below =
      !permitted.empty() && std::count(permitted.begin(), permitted.end(), Verdict::kTLE) == 0;
}

bool is_requirement_key(const std::string& key) {
  return key == "permitted" || key == "required" || key == "score" || key == "message" ||
         key == "use_for_time_limit";
}

// `requirement` with the keys that `rule` gives.
Requirement read_requirement(const Node& rule, Requirement requirement) {
  if (const Node* list = value_of(rule, "permitted")) requirement.permitted = read_verdicts(*list);
  if (const Node* list = value_of(rule, "required")) requirement.required = read_verdicts(*list);
  if (const Node* message = value_of(rule, "message")) requirement.message = message->as_text();
  if (const Node* score = value_of(rule, "score")) {
    const std::vector<Node> ends = score->as_list();
    if (ends.empty() || ends.size() > 2) score->fail("expected a score, or [lowest, highest]");
    requirement.score = {ends.front().as_number(), ends.back().as_number()};
  }
  set_time_bounds(requirement);
  const Node* use = value_of(rule, "use_for_time_limit");
  if (use != nullptr && use->as_text() == "lower") {
    if (requirement.permitted.empty()) requirement.permitted = verdicts_for({"AC", "WA", "RTE"});
    requirement.bounds_time_below = true;
  } else if (use != nullptr && use->text == "upper") {
    if (requirement.required.empty()) requirement.required = {Verdict::kTLE};
  } else if (use != nullptr && !use->as_bool()) {
    requirement.bounds_time_below = false;
  }
  return requirement;
}

// Applies one entry of submissions.yaml. Returns whether it names a model solution.
bool apply_rule(const Node& rule, bool replaces_default, KnownSubmission& submission) {
  std::vector<Requirement>& requirements = submission.expectation.requirements;
  if (replaces_default) {
    requirements[0] = read_requirement(rule, requirements[0]);
  } else {
    requirements.push_back(read_requirement(rule, {}));
  }
  for (const Node& entry : rule.entries()) {
    if (entry.key == "language") {
      submission.source.language = languages_for(entry.as_text())[0];
    } else if (entry.key == "entrypoint") {
      submission.source.entry = entry.as_text();
    } else if (entry.is_map() && entry.key != "authors") {
      entry.allow_keys({"permitted", "required", "score", "message", "use_for_time_limit"});
      requirements.push_back(read_requirement(entry, {.tests = entry.key}));
    } else if (!is_requirement_key(entry.key) && entry.key != "authors" &&
               entry.key != "model_solution" && entry.kind != Node::Kind::kNull) {
      entry.fail_at_key(fmt::format(
          "unknown key '{}'{}", entry.key,
          suggestion(entry.key, {"language", "entrypoint", "authors", "model_solution", "permitted",
                                 "required", "score", "message", "use_for_time_limit"})));
    }
  }
  const Node* model = value_of(rule, "model_solution");
  return model != nullptr && model->as_bool();
}

// With no verdicts beside it, `use_for_time_limit: false` can only mean the whole submission.
bool opts_out_of_timing(const Node& rule) {
  const Node* use = value_of(rule, "use_for_time_limit");
  return use != nullptr && lower_case(use->text) == "false" && rule.find("permitted") == nullptr &&
         rule.find("required") == nullptr;
}

bool apply_rules(const Node& rules, bool has_default, KnownSubmission& submission) {
  bool is_model = false;
  bool timed = true;
  for (const Node& rule : rules.entries()) {
    if (!glob_covers(rule.key, submission.name) || rule.kind == Node::Kind::kNull) continue;
    is_model |=
        apply_rule(rule, has_default && rule.key == submission.expectation.label, submission);
    timed &= !opts_out_of_timing(rule);
  }
  for (Requirement& requirement : submission.expectation.requirements) {
    requirement.bounds_time_below &= timed;
  }
  return is_model;
}

// DOMjudge lets a source name the verdicts that it may get, whatever its folder.
Verdicts verdicts_in_source(const fs::path& path) {
  constexpr std::string_view kMark = "@EXPECTED_RESULTS@:";
  const std::map<std::string, Verdicts> meanings = {
      {"correct", {Verdict::kAC}},
      {"accepted", {Verdict::kAC}},
      {"wrong-answer", {Verdict::kWA}},
      {"no-output", {Verdict::kWA}},
      {"timelimit", {Verdict::kTLE}},
      {"time-limit-exceeded", {Verdict::kTLE}},
      {"run-error", {Verdict::kRE, Verdict::kMLE}},
      {"run-time-error", {Verdict::kRE, Verdict::kMLE}},
      {"output-limit", {Verdict::kOLE}},
      {"compiler-error", {Verdict::kCE}}};
  const std::string text = fs::is_regular_file(path) ? read_file(path, 1 << 16) : "";
  const std::size_t mark = text.find(kMark);
  if (mark == std::string::npos) return {};
  const std::size_t start = mark + kMark.size();
  const std::string line = lower_case(text.substr(start, text.find('\n', start) - start));
  Verdicts verdicts;
  for (const std::string& word : split_words(replace_all(replace_all(line, ",", " "), "_", "-"))) {
    const auto meaning = meanings.find(word);
    if (meaning == meanings.end()) continue;
    verdicts.insert(verdicts.end(), meaning->second.begin(), meaning->second.end());
  }
  return verdicts;
}

Expectation folder_expectation(const Package& package, const std::string& folder,
                               const Problem& problem) {
  Expectation expectation{.label = folder};
  std::optional<Requirement> requirement = folder_default(package, folder);
  if (!requirement) return expectation;
  set_time_bounds(*requirement);
  if (package.legacy()) {
    requirement->bounds_time_below = folder == "accepted";
    // Judging stops at the first failure there, so packages are not held to what comes after it.
    expectation.sufficient = requirement->required;
  }
  const std::optional<ScoreNode>& tree = problem.scoring.tree;
  if (folder == "accepted" && tree && tree->last_part_only) {
    // With ignore_sample, a right program may fail the samples.
    expectation.verdict = {Verdict::kAC};
    requirement->tests = "secret";
  }
  expectation.requirements = {*requirement};
  if (folder == "partially_accepted" && package.scoring) {
    expectation.partial_score = true;
    if (tree->rejected_part_score) expectation.verdict = {Verdict::kAC};
  }
  return expectation;
}

// The accepted submission that `judge hunt` takes its answers from; the lowest rank wins.
int rank_as_solution(const KnownSubmission& submission, bool is_model) {
  const std::vector<std::string> preferred = {".cpp", ".cc", ".cxx", ".c", ".py", ".java"};
  const auto found =
      std::find(preferred.begin(), preferred.end(), extension_of(submission.source.path));
  if (found == preferred.end() || submission.source.language == "python2") return 100;
  return static_cast<int>(found - preferred.begin()) + (is_model ? 0 : 10);
}

// Each with the folder that labels it. In the flat layout only a comment can.
std::vector<std::pair<std::string, fs::path>> find_submissions(const Package& package) {
  std::vector<std::pair<std::string, fs::path>> found;
  for (const fs::path& folder : children_of(package.folder / "submissions")) {
    for (const fs::path& path : children_of(folder))
      found.emplace_back(folder.filename().string(), path);
  }
  for (const fs::path& path :
       package.is_flat ? children_of(package.folder) : std::vector<fs::path>()) {
    const Verdicts named = verdicts_in_source(path);
    if (!named.empty())
      found.emplace_back(named == Verdicts{Verdict::kAC} ? "accepted" : "labelled", path);
  }
  std::erase_if(found, [](const auto& entry) { return is_supporting_file(entry.second); });
  return found;
}

}  // namespace

void read_submissions(const Package& package, Problem& problem, Host& host) {
  const fs::path top = package.folder / "submissions";
  const fs::path file = top / "submissions.yaml";
  const Node rules = fs::exists(file) ? load_yaml(file, Nulls::kAllow) : Node::map();
  int best_rank = std::numeric_limits<int>::max();
  for (const auto& [label, path] : find_submissions(package)) {
    KnownSubmission submission{label + "/" + path.filename().string(), source_of(package, path),
                               folder_expectation(package, label, problem)};
    Expectation& expectation = submission.expectation;
    const Verdicts named = verdicts_in_source(path);
    if (!named.empty() && !(named == Verdicts{Verdict::kAC} && label == "accepted")) {
      expectation = {.label = label, .verdict = named};
    }
    const bool has_default = !expectation.requirements.empty();
    const bool is_model = apply_rules(rules, has_default, submission);
    if (expectation.requirements.empty() && expectation.verdict.empty()) {
      problem.rules.notes.push_back(fmt::format(
          "submissions/{} is left out: nothing says what it should get", submission.name));
      continue;
    }
    if (!problem.output_only && submission.source.language.empty() && !fs::is_directory(path) &&
        !host.toolchains.language_of(path)) {
      problem.rules.notes.push_back(
          fmt::format("submissions/{} is left out: it is in no known language", submission.name));
      continue;
    }
    if (const int rank = rank_as_solution(submission, is_model);
        expectation.must_pass() && rank < best_rank) {
      best_rank = rank;
      problem.solution.source = submission.source;
    }
    problem.submissions.push_back(std::move(submission));
  }
}

}  // namespace gauntlet::kattis
