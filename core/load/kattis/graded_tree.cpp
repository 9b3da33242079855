// Scoring in the legacy format.
#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/load/kattis/data.h"

namespace gauntlet::kattis {
namespace {

using VerdictRule = ScoreNode::VerdictRule;

void read_grader_flags(const Node& flags, bool is_root, ScoreNode& node) {
  const std::map<std::string, Aggregate> aggregates = {{"sum", Aggregate::kSum},
                                                       {"avg", Aggregate::kAverage},
                                                       {"min", Aggregate::kMin},
                                                       {"max", Aggregate::kMax}};
  const std::map<std::string, VerdictRule> rules = {{"worst_error", VerdictRule::kWorstFailure},
                                                    {"no_errors", VerdictRule::kWorstFailure},
                                                    {"first_error", VerdictRule::kFirstFailure},
                                                    {"always_accept", VerdictRule::kAlwaysAccept}};
  for (const std::string& flag : split_words(flags.as_text())) {
    if (aggregates.contains(flag)) {
      node.aggregate = aggregates.at(flag);
    } else if (rules.contains(flag)) {
      node.verdict_rule = rules.at(flag);
    } else if (flag == "accept_if_any_accepted") {
      node.accept_if_any = true;
    } else if (flag == "ignore_sample") {
      node.last_part_only = is_root;
      if (is_root) node.stop_at_failure = false;
    } else {
      flags.fail(fmt::format(
          "the default grader has no flag '{}'{}", flag,
          suggestion(flag, {"sum", "avg", "min", "max", "worst_error", "first_error",
                            "always_accept", "accept_if_any_accepted", "ignore_sample"})));
    }
  }
}

void read_range(const Node& range, ScoreNode& node) {
  std::vector<double> ends;
  for (const std::string& word : split_words(join(range.as_texts(), " "))) {
    const bool infinite = word == "inf" || word == "+inf" || word == "-inf";
    ends.push_back(infinite ? (word[0] == '-' ? -HUGE_VAL : HUGE_VAL)
                            : Node::scalar(word, range.at).as_number());
  }
  if (ends.size() != 2 || ends[0] > ends[1]) range.fail("expected a range such as 0 100");
  node.lowest = ends[0];
  node.highest = ends[1];
}

// The score if every part is accepted, where the package's settings alone decide it.
std::optional<double> full_marks(const ScoreNode& node) {
  std::vector<double> worths;
  for (const ScoreNode& part : node.parts) {
    if (node.last_part_only && &part != &node.parts.back()) continue;
    if (!part.worth || node.grader_arguments) return std::nullopt;
    worths.push_back(*part.worth);
  }
  if (node.aggregate == Aggregate::kMin) return *std::min_element(worths.begin(), worths.end());
  if (node.aggregate == Aggregate::kMax) return *std::max_element(worths.begin(), worths.end());
  double sum = 0;
  for (const double worth : worths) sum += worth;
  return node.aggregate == Aggregate::kSum ? sum : sum / static_cast<double>(worths.size());
}

ScoreNode graded_folder(const Package& package, const Data& folder, Node config,
                        const Problem& problem) {
  for (const Node& entry : folder.config.entries()) {
    for (const char* key : {"max_score", "score_aggregation", "require_pass", "scoring"}) {
      if (entry.key == key)
        entry.fail_at_key("this key cannot be mixed with legacy grader settings");
    }
    config.set(entry.key, entry);
  }
  const auto number = [&](const char* key, double otherwise) {
    return config.find(key) != nullptr ? config.get(key).as_number() : otherwise;
  };
  const auto says = [&](const char* key, const std::string& usual, const std::string& other) {
    return config.find(key) != nullptr && config.get(key).as_choice({usual, other}) == other;
  };
  ScoreNode node{.name = folder.name.empty() ? "data" : folder.name,
                 .verdict_rule = VerdictRule::kWorstFailure,
                 .stop_at_failure = !says("on_reject", "break", "continue"),
                 .rejected_part_score = number("reject_score", 0)};
  const Node flags = config.find("grader_flags") != nullptr ? config.get("grader_flags") : Node();
  if (says("grading", "default", "custom")) {
    if (!problem.scoring.grader) config.get("grading").fail("there is no grader in graders/");
    node.grader_arguments = split_words(flags.as_text());
  } else {
    read_grader_flags(flags, folder.name.empty(), node);
  }
  if (package.scoring && config.find("range") != nullptr) read_range(config.get("range"), node);

  bool own_cases = false;
  for (const Data& part : folder.parts) {
    own_cases |= part.is_case;
    node.parts.push_back(part.is_case ? ScoreNode{.name = part.name,
                                                  .is_test = true,
                                                  .worth = number("accept_score", 1),
                                                  .reported = ScoreNode::Reported::kTrusted}
                                      : graded_folder(package, part, config, problem));
  }
  const bool validator_decides =
      own_cases && package.validator_scores && !problem.checker.comparison;
  if (!validator_decides) node.worth = full_marks(node);
  if (std::isfinite(node.highest))
    node.worth = std::min(node.worth.value_or(HUGE_VAL), node.highest);
  return node;
}

}  // namespace

ScoreNode graded_tree(const Package& package, const Data& root, const Problem& problem) {
  return graded_folder(package, root, Node::map(), problem);
}

bool uses_graders(const Data& data) {
  for (const char* key :
       {"on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"}) {
    if (data.config.find(key) != nullptr) return true;
  }
  return std::any_of(data.parts.begin(), data.parts.end(), uses_graders);
}

}  // namespace gauntlet::kattis
