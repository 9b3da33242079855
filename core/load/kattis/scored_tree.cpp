// Scoring in the 2025-09 format.
#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/load/kattis/data.h"

namespace gauntlet::kattis {
namespace {

using Reported = ScoreNode::Reported;

// The drafts kept these keys, under shorter names, in a map called `scoring`.
const Node* setting(const Data& folder, std::string_view key, std::string_view draft_key) {
  const Node* draft = folder.config.find("scoring");
  if (draft == nullptr) return folder.config.find(key);
  draft->allow_keys({"score", "aggregation", "require_pass"});
  return value_of(*draft, draft_key);
}

void add_cases(const Data& data, Reported reported, ScoreNode& group) {
  for (const Data& part : data.parts) {
    if (part.is_case) {
      group.parts.push_back({.name = part.name, .is_test = true, .reported = reported});
    } else if (part.configured && reported != Reported::kIgnored) {
      part.config.fail("groups must lie directly in data/secret, with no other tests beside them");
    } else {
      add_cases(part, reported, group);
    }
  }
}

void read_needs(const Node& needs, const std::map<std::string, Aggregate>& earlier,
                ScoreNode& node) {
  for (const Node& need : needs.as_list()) {
    const std::string name = earlier.contains("secret/" + need.as_text()) && need.text != "sample"
                                 ? "secret/" + need.text
                                 : need.text;
    if (!earlier.contains(name)) {
      need.fail(fmt::format("'{}' is neither sample nor a group that comes earlier", name));
    }
    if (earlier.at(name) != Aggregate::kAll) {
      need.fail(fmt::format("'{}' must have 'score_aggregation: pass-fail' to be required", name));
    }
    node.needs.push_back(name);
  }
}

// Without its parts.
ScoreNode read_group(const Data& folder, const std::map<std::string, Aggregate>& earlier) {
  const bool is_secret = folder.name == "secret";
  ScoreNode node{.name = folder.name, .aggregate = is_secret ? Aggregate::kSum : Aggregate::kAll};
  if (is_secret) node.worth = 100;
  if (const Node* most = setting(folder, "max_score", "score")) {
    node.worth = most->as_text() == "unbounded" ? std::nullopt : std::optional(most->as_number());
    if (node.worth.value_or(0) < 0) most->fail("a score cannot be negative");
  }
  if (const Node* aggregation = setting(folder, "score_aggregation", "aggregation")) {
    const std::string& rule = aggregation->as_choice({"pass-fail", "sum", "min"});
    node.aggregate = rule == "sum"   ? Aggregate::kSum
                     : rule == "min" ? Aggregate::kMin
                                     : Aggregate::kAll;
  }
  if (node.aggregate == Aggregate::kAll && !node.worth) {
    folder.config.fail("a pass-fail group needs a max_score");
  }
  if (const Node* needs = setting(folder, "require_pass", "require_pass")) {
    read_needs(*needs, earlier, node);
  }
  if (node.worth) node.highest = *node.worth;
  return node;
}

void fill_with_cases(const Data& folder, ScoreNode& group) {
  add_cases(folder,
            group.aggregate == Aggregate::kAll ? Reported::kForbidden
            : group.worth                      ? Reported::kChecked
                                               : Reported::kRequired,
            group);
  const auto shares =
      static_cast<double>(group.aggregate == Aggregate::kSum ? group.parts.size() : 1);
  for (ScoreNode& test : group.parts) {
    if (group.worth) test.worth = *group.worth / shares;
  }
}

}  // namespace

ScoreNode scored_tree(const Data& root) {
  ScoreNode tree{.name = "data"};
  if (const Data* folder = root.part("sample")) {
    ScoreNode sample{.name = "sample", .worth = 0};
    add_cases(*folder, Reported::kIgnored, sample);
    tree.parts.push_back(std::move(sample));
  }
  std::map<std::string, Aggregate> earlier = {{"sample", Aggregate::kAll}};
  const Data& folder = *root.part("secret");
  ScoreNode secret = read_group(folder, earlier);
  if (std::all_of(folder.parts.begin(), folder.parts.end(),
                  [](const Data& part) { return part.configured; })) {
    for (const Data& part : folder.parts) {
      ScoreNode group = read_group(part, earlier);
      if (secret.worth && !group.worth) {
        part.config.fail("this group needs a max_score, unless that of secret is unbounded");
      }
      fill_with_cases(part, group);
      earlier[group.name] = group.aggregate;
      secret.parts.push_back(std::move(group));
    }
  } else {
    fill_with_cases(folder, secret);
  }
  tree.worth = secret.worth;
  tree.parts.push_back(std::move(secret));
  return tree;
}

}  // namespace gauntlet::kattis
