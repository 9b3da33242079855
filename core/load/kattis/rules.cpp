#include "core/load/kattis/rules.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/problem/package_files.h"

namespace gauntlet::kattis {
namespace {

constexpr std::int64_t kMostCount = 1000;
constexpr std::size_t kMostRules = 100'000;

bool is_case_rule(const Node& node) {
  return !node.is_map() || std::ranges::any_of(node.items, [](const Node& item) {
    const std::string kind = item.key.substr(0, item.key.find('.'));
    return std::ranges::count(
               split_words("generate input copy count match in ans out interaction hint desc yaml"),
               kind) > 0;
  });
}

// N, a list, or FIRST..=LAST.
std::vector<std::int64_t> counts_of(const Node& rule) {
  const Node* count = rule.is_map() ? value_of(rule, "count") : nullptr;
  if (count == nullptr) return {1};
  const auto whole = [&](const std::string& text) {
    const double value = Node::scalar(text, count->at).as_number();
    if (value != std::trunc(value) || std::abs(value) > 1e15) count->fail("expected whole numbers");
    return static_cast<std::int64_t>(value);
  };
  std::vector<std::int64_t> counts;
  counts.reserve(count->items.size());
  for (const Node& item : count->items) counts.push_back(whole(item.as_text()));
  if (count->is_scalar()) {
    const std::size_t dots = count->text.find("..=");
    const std::int64_t first = dots == std::string::npos ? 1 : whole(count->text.substr(0, dots));
    const std::int64_t last = whole(count->text.substr(dots == std::string::npos ? 0 : dots + 3));
    for (std::int64_t i = first; i <= last && last - first < kMostCount; ++i) counts.push_back(i);
  }
  if (counts.empty()) count->fail(fmt::format("expected 1 to {} cases", kMostCount));
  return counts;
}

// The entries of a list keep its order, and are numbered; those of a map go by name.
std::vector<Node> children_of_rule(const Node& folder) {
  const Node* data = value_of(folder, "data");
  std::vector<Node> children;
  for (const Node& part : data != nullptr ? data->as_list() : std::vector<Node>()) {
    if (part.is_scalar() && part.text.empty()) continue;
    std::vector<Node> entries = part.entries();
    std::ranges::sort(entries, {}, &Node::key);
    children.insert(children.end(), entries.begin(), entries.end());
  }
  return children;
}

bool is_numbered(const Node& folder) {
  return value_of(folder, "data") && folder.get("data").is_list();
}

std::size_t count_numbered(const Node& folder) {
  std::size_t count = 0;
  for (const Node& child : children_of_rule(folder)) {
    count += !is_case_rule(child)  ? count_numbered(child)
             : is_numbered(folder) ? counts_of(child).size()
                                   : 0;
  }
  return count;
}

std::string with_number(std::size_t number, std::size_t most, const std::string& key) {
  return fmt::format("{:0{}}{}{}", number, std::to_string(most).size(), key.empty() ? "" : "-",
                     key);
}

Node with_inherited(Node own, const Node& above) {
  for (const char* key : {"solution", "random_salt", "retries"}) {
    if (own.find(key) == nullptr && above.find(key) != nullptr) own.set(key, above.get(key));
  }
  return own;
}

// The format lets other tools add keys. One that is nearly ours is a slip, and so is any in a
// folder without cases, where they have most likely lost their `data`.
void check_folder_keys(Node folder) {
  const std::vector<std::string> keys = split_words(
      "data include solution random_salt retries testdata.yaml test_group.yaml generators "
      "visualizer version type parallel gitignore_generated");
  if (value_of(folder, "data") != nullptr) {
    std::erase_if(folder.items, [&](const Node& item) {
      return !suggestion(item.key, keys).starts_with("; did you mean");
    });
  }
  folder.allow_keys(keys);
}

class RuleReader {
 public:
  explicit RuleReader(const Node& root) : numbered_cases_(count_numbered(root)) {
    read_folder(root, "");
  }

  Rules rules;

 private:
  using Members = std::vector<std::size_t>;

  // `prefix` is empty or ends in '/'. Returns the cases below the folder, included ones too.
  Members read_folder(const Node& folder, const std::string& prefix) {
    check_folder_keys(folder);
    for (const char* file : {"testdata.yaml", "test_group.yaml"}) {
      if (const Node* settings = value_of(folder, file)) rules.settings[prefix + file] = *settings;
    }
    Members members = read_includes(folder, prefix);
    std::vector<Node> children = children_of_rule(folder);
    if (prefix.empty()) {
      // A folder may include the cases of those that come earlier in this order.
      const std::vector<std::string> order =
          split_words("sample secret invalid_output invalid_answer invalid_input");
      std::ranges::stable_sort(children, {}, [&](const Node& child) {
        return std::ranges::find_if(
                   order, [&](const std::string& name) { return child.key.starts_with(name); }) -
               order.begin();
      });
    }
    const auto folders =
        static_cast<std::size_t>(std::ranges::count_if(children, std::not_fn(is_case_rule)));
    std::size_t number = 0;
    for (const Node& child : children) {
      if (child.key.starts_with('.') || child.key.find('/') != std::string::npos)
        child.fail_at_key("this cannot name a test or a group");
      const Members own =
          is_case_rule(child)
              ? read_cases(child, folder, prefix)
              : read_folder(with_inherited(child, folder),
                            prefix +
                                (is_numbered(folder) ? with_number(++number, folders, child.key)
                                                     : child.key) +
                                "/");
      members.insert(members.end(), own.begin(), own.end());
      by_key_[child.key].push_back(own);
    }
    std::ranges::sort(members);
    members.erase(std::unique(members.begin(), members.end()), members.end());
    return members;
  }

  Members read_includes(const Node& folder, const std::string& prefix) {
    Members members;
    const Node* keys = value_of(folder, "include");
    for (const Node& key : keys != nullptr ? keys->as_list() : std::vector<Node>()) {
      const std::vector<Members>& found = by_key_[key.as_text()];
      if (found.size() != 1)
        key.fail(fmt::format("'{}' is the key of {} earlier cases or groups, not of one", key.text,
                             found.size()));
      for (const std::size_t index : found[0]) {
        const std::string& name = rules.cases[index].name;
        rules.included[prefix + name.substr(name.rfind('/') + 1)] = index;
        members.push_back(index);
      }
    }
    return members;
  }

  Members read_cases(const Node& rule, const Node& folder, const std::string& prefix) {
    Node keys = rule.is_map() ? rule : Node::map(rule.at);
    if (rule.is_scalar() && !rule.text.empty()) {
      const bool copies = rule.text.ends_with(".in");
      keys.set(copies ? "copy" : "generate",
               Node::scalar(rule.text.substr(0, rule.text.size() - (copies ? 3 : 0)), rule.at));
    }
    const std::vector<std::int64_t> counts = counts_of(rule);
    const auto [least, most] = std::ranges::minmax(counts);
    const bool in_a_row = most - least + 1 == std::ssize(counts);
    const std::size_t width =
        in_a_row ? std::max(std::to_string(least).size(), std::to_string(most).size()) : 1;
    Members members;
    for (const std::int64_t count : counts) {
      std::string name =
          is_numbered(folder) ? with_number(++case_number_, numbered_cases_, rule.key) : rule.key;
      if (keys.find("count") != nullptr) name += fmt::format("-{:0{}}", count, width);
      if (name.empty() || rules.cases.size() == kMostRules)
        rule.fail(name.empty() ? "this case has no name" : "there are too many cases");
      members.push_back(rules.cases.size());
      rules.cases.push_back({prefix + name, with_inherited(keys, folder), count});
    }
    return members;
  }

  const std::size_t numbered_cases_;
  std::size_t case_number_ = 0;
  std::map<std::string, std::vector<Members>> by_key_;
};

}  // namespace

Rules read_rules(const Node& root) { return RuleReader(root).rules; }

}  // namespace gauntlet::kattis
