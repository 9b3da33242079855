#include "judge/sweep/size.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "core/base/text.h"
#include "gen/description/description.h"
#include "gen/values/kinds.h"

namespace gauntlet::judge::sweeps {
namespace {

using Names = std::set<std::string>;

Names names_in(const Node& node) {
  std::string text = node.to_string();
  std::ranges::replace_if(
      text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
  const std::vector<std::string> words = split_words(text);
  return {words.begin(), words.end()};
}

// What a key says of the size of a value, if it names a kind.
gen::Kind::Size size_under(const std::string& key) {
  const auto kinds = gen::all_kinds().all;
  const auto kind = std::ranges::find(kinds, key, &gen::Kind::name);
  return kind == kinds.end() ? gen::Kind::Size::kNone : (*kind)->size;
}

struct Variable {
  std::string name;
  bool is_length = false;  // a string or array whose own length is a range
  Names repeated_by;       // the counts of the repeats around it
};

// What a description says of sizes.
struct Survey {
  std::vector<Variable> variables;
  Names sizes;  // all that the sizes of its values and repeats mention

  void visit(const Node& node, Names repeated_by) {
    const Node* repeat = node.is_map() ? node.find("repeat") : nullptr;
    if (repeat != nullptr) repeated_by.merge(names_in(*repeat));
    for (const Node& item : node.items) {
      if (item.key == "repeat" || size_under(item.key) != gen::Kind::Size::kNone) {
        sizes.merge(names_in(item));
      }
      if (has_free_length(item)) {
        variables.push_back({item.key, true, repeated_by});
      } else if (node.key == "line" && !item.is_map()) {
        variables.push_back({item.key, false, repeated_by});
      }
      visit(item, repeated_by);
    }
  }

  static bool has_free_length(const Node& value) {
    return value.is_map() && std::ranges::any_of(value.items, [](const Node& option) {
             return size_under(option.key) == gen::Kind::Size::kStatedOrRange &&
                    option.text.find("..") != std::string::npos;
           });
  }
};

Survey survey_of(const Problem& problem) {
  Survey survey;
  if (problem.input) survey.visit(*problem.input, {});
  return survey;
}

// `recipe` with one more entry in its `with`. Errors point at the size axis.
Node steered(Node recipe, const Variable& variable, const std::string& value, const Node& axis) {
  Node entry = Node::scalar(value, axis.at);
  if (variable.is_length) {
    entry.key_at = axis.key_at;
    Node length = std::exchange(entry, Node::map(axis.at));
    entry.set("length", std::move(length));
  }
  entry.key_at = axis.key_at;
  Node with = recipe.get("with");
  with.set(variable.name, std::move(entry));
  recipe.set("with", std::move(with));
  return recipe;
}

bool is_feasible(const gen::Description& description, const Node& recipe) {
  try {
    description.plan(recipe);
    return true;
  } catch (const UserError&) {
    return false;
  }
}

Node recipe_for(const Size& size, const Problem& problem) {
  const Survey survey = survey_of(problem);
  const Variable& swept = *std::ranges::find(survey.variables, size.variable.key, &Variable::name);
  const std::string value = std::to_string(size.value);
  Node recipe = Node::map(size.variable.at);
  recipe.set("count", Node::scalar("1", size.variable.at));
  recipe.set("with", Node::map(size.variable.at));
  recipe = steered(recipe, swept, value, size.variable);
  Node with = recipe.get("with");
  for (const Node& entry : size.steering.items) with.set(entry.key, entry);
  recipe.set("with", with);

  const gen::Description description(*problem.input, problem.constants);
  for (const Variable& other : survey.variables) {
    const bool is_size = other.is_length || survey.sizes.contains(other.name);
    if (!is_size || recipe.get("with").find(other.name) != nullptr) continue;
    if (swept.repeated_by.contains(other.name)) {
      recipe = steered(recipe, other, "min", size.variable);
    } else if (other.repeated_by == swept.repeated_by) {
      const Node following = steered(recipe, other, value, size.variable);
      recipe = is_feasible(description, following) ? following
                                                   : steered(recipe, other, "max", size.variable);
    }
  }
  return recipe;
}

}  // namespace

std::vector<std::string> sizable_variables(const Problem& problem) {
  std::vector<std::string> names;
  for (const Variable& variable : survey_of(problem).variables) names.push_back(variable.name);
  return names;
}

void apply_size(const Size& size, Problem& problem) {
  problem.groups = {{.name = "size",
                     .at = size.variable.key_at,
                     .recipe = recipe_for(size, problem),
                     .described = true}};
  problem.scoring = {};
}

}  // namespace gauntlet::judge::sweeps
