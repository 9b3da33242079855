#include "gen/steer/with.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "gen/grammar/binder.h"

namespace gauntlet::gen {
namespace {

constexpr std::uint64_t kMostWeight = 1'000'000'000;

bool can_steer(const Variable& variable) {
  if (variable.role == Role::kExtent)
    return variable.name == "rows" || variable.name.starts_with("len(");
  return !variable.is_running() && variable.role != Role::kIndex;
}

class WithReader {
 public:
  WithReader(Steerer& steerer, std::size_t turn) : steerer_(steerer), turn_(turn) {}

  void entry(const Node& node) {
    std::vector<VarId> ids = find(node.key);
    const std::vector<VarId> lengths = find("len(" + node.key + ")");
    if (ids.empty() && (lengths.empty() || !node.is_map())) fail_unknown(node);
    if (!node.is_map()) return values(ids, node);
    std::vector<std::string> keys = {"shape", "of", "length", "weight", "split"};
    for (const Variable& variable : grammar().variables) {
      if (std::ranges::count(variable.path, node.key) > 0 && can_steer(variable)) {
        keys.push_back(variable.name);
      }
    }
    node.allow_keys(keys);
    for (const Node& option : node.items) {
      const std::vector<VarId> parts = find(node.key + "." + option.key);
      const bool is_branch = !ids.empty() && grammar()[ids[0]].role == Role::kBranch;
      if (option.key == "length") {
        length(ids, lengths, option);
      } else if (option.key == "weight" && is_branch) {
        weigh(ids, option);
      } else if (!parts.empty()) {
        Node part = option;
        part.key = node.key + "." + option.key;
        entry(part);
      } else if (ids.empty() || is_branch || option.key == "weight") {
        option.fail_at_key(fmt::format("'{}' does not apply to {}", option.key, node.key));
      } else if (option.key == "shape") {
        shape(ids, option);
      } else if (option.key == "split") {
        split(ids, option);
      } else {
        values(ids, option);
      }
    }
  }

 private:
  const Grammar& grammar() const { return steerer_.grammar(); }

  std::vector<VarId> find(const std::string& name) const {
    std::vector<VarId> ids;
    for (VarId id = 0; id < grammar().size(); ++id) {
      if (can_steer(grammar()[id]) && grammar().is_called(id, name)) ids.push_back(id);
    }
    // A value goes before a branch that shares its name.
    const auto is_branch = [&](VarId id) { return grammar()[id].role == Role::kBranch; };
    if (!std::ranges::all_of(ids, is_branch)) std::erase_if(ids, is_branch);
    return ids;
  }

  [[noreturn]] void fail_unknown(const Node& node) const {
    std::vector<std::string> names;
    for (VarId id = 0; id < grammar().size(); ++id) {
      if (grammar()[id].name == node.key) {
        node.fail_at_key(
            fmt::format("'{}' follows from other values; steer those, or use 'require'", node.key));
      }
      if (!can_steer(grammar()[id]) || grammar()[id].role == Role::kExtent) continue;
      for (const std::string& name : {grammar()[id].name, grammar().label(id)}) {
        if (std::ranges::count(names, name) == 0) names.push_back(name);
      }
    }
    node.fail_at_key(fmt::format("the input has no variable '{}'{}", printable(node.key),
                                 suggestion(node.key, names)));
  }

  void length(const std::vector<VarId>& ids, const std::vector<VarId>& lengths,
              const Node& option) {
    std::vector<VarId> own;
    for (const VarId id : ids) {
      if (grammar()[id].length != kNoVar) own.push_back(grammar()[id].length);
    }
    if (own.empty() && lengths.empty())
      option.fail_at_key("only an array or a string has a length");
    values(own.empty() ? lengths : own, option);
  }

  void weigh(const std::vector<VarId>& ids, const Node& option) {
    const std::uint64_t weight = option.as_count();
    if (weight > kMostWeight) option.fail(fmt::format("a weight is at most {}", kMostWeight));
    for (const VarId id : ids) steerer_.style(id).weight = weight;
    steerer_.keep_shapes();
    const auto rule_out = [&](Grammar& changed) {
      for (const VarId id : ids)
        changed.variables[id].limits.push_back(Domain::between(0, 0, option.at));
    };
    if (weight == 0 && !steerer_.change_grammar(rule_out))
      option.fail("this leaves no branch to take");
  }

  void shape(const std::vector<VarId>& ids, const Node& option) {
    std::vector<std::string> names;
    for (const VarId id : ids) {
      for (const std::string& name : grammar()[id].shapes) {
        if (std::ranges::count(names, name) == 0) names.push_back(name);
      }
    }
    if (names.empty()) option.fail("a single value has no shape");
    std::vector<Node> wanted = option.as_list();
    if (wanted.empty()) option.fail("this list needs at least one shape");
    for (Node& name : wanted) {
      name.key = "shape";
      name.as_choice(names);
    }
    for (const VarId id : ids) steerer_.style(id).shape = wanted[turn_ % wanted.size()].text;
    steerer_.keep_shapes();
  }

  void split(const std::vector<VarId>& ids, const Node& option) {
    const std::string& how = option.as_choice({"random", "even", "one"});
    for (const VarId id : ids) {
      const VarId length = grammar()[id].length;
      const bool by_length = length != kNoVar && grammar()[id].feeds.empty();
      Style& style = steerer_.style(by_length ? length : id);
      style.split = how == "even" ? Split::kEven : how == "one" ? Split::kOne : Split::kRandom;
      style.pick = Pick::kMax;
    }
  }

  void values(const std::vector<VarId>& ids, const Node& node) {
    const Variable& first = grammar()[ids[0]];
    if (first.role == Role::kBranch) node.fail("a branch is steered by {weight: N}");
    const bool plain_word =
        node.is_scalar() && std::ranges::count(first.notation.words, node.text) == 0;
    if (first.role == Role::kStructure ||
        (plain_word && std::ranges::count(first.shapes, node.text) > 0)) {
      return shape(ids, node);
    }
    if (plain_word && (node.text == "min" || node.text == "max")) {
      for (const VarId id : ids) steerer_.pin(id, node.text == "min" ? End::kLow : End::kHigh);
      return;
    }
    const Steerer before = steerer_;
    const auto add_limits = [&](Grammar& changed) {
      for (const VarId id : ids) {
        Domain domain = limit(changed, id, node);
        changed.variables[id].limits.push_back(std::move(domain));
      }
    };
    const auto had_values = [&](VarId id) { return !is_empty(before.values(id)); };
    bool feasible = steerer_.change_grammar(add_limits);
    if (feasible) {
      feasible = std::ranges::none_of(ids, had_values);
      for (const VarId id : ids) feasible |= steerer_.make_room_for(id);
    }
    if (!feasible) fail_infeasible(before, ids, node);
  }

  static Domain limit(Grammar& grammar, VarId id, const Node& node) {
    const Notation notation = grammar[id].notation;
    if (notation.is_number()) {
      for (const Node& item : node.as_list()) check_plain(item);
      return Binder(grammar, {}, grammar[id].previous, node.at).domain(node, notation.places);
    }
    std::vector<std::string> tokens;
    if (notation.form == Notation::Form::kWord) {
      tokens = node.as_texts();
    } else {
      if (node.is_scalar() && node.text.find("..") != std::string::npos) {
        node.fail(fmt::format("a range here would be letters; for the length write {{length: {}}}",
                              node.text));
      }
      for (const char letter : parse_alphabet(node)) tokens.emplace_back(1, letter);
    }
    Domain domain = Domain::between(1, 0, node.at);
    for (const std::string& token : tokens) {
      if (const std::optional<Int> value = notation.parse(token)) {
        domain.ranges.push_back({Expr::constant(*value), Expr::constant(*value)});
      }
    }
    return domain;
  }

  static void check_plain(const Node& item) {
    const RangeSyntax range = parse_range(item.as_text(), item.at);
    const auto visit = [&](const auto& self, const Syntax& syntax) -> void {
      if (syntax.op == Op::kVariable && (syntax.name == "min" || syntax.name == "max")) {
        item.fail(
            fmt::format("'{}' stands alone; in a range use a number or a constant", syntax.name));
      }
      if (Binder::is_total(syntax)) item.fail("a total belongs in the group's 'require'");
      for (const Syntax& operand : syntax.operands) self(self, operand);
    };
    visit(visit, range.low);
    if (range.high) visit(visit, *range.high);
  }

  [[noreturn]] static void fail_infeasible(const Steerer& before, const std::vector<VarId>& ids,
                                           const Node& node) {
    std::vector<std::string> sources;
    for (const VarId id : ids) {
      const Variable& variable = before.grammar()[id];
      const Interval left = before.values(id);
      const std::string range =
          variable.notation.write(left.low) + ".." + variable.notation.write(left.high);
      const bool narrower = variable.notation.is_number() && !is_empty(left) &&
                            range != variable.domain.text && !variable.domain.is_exact();
      sources.push_back(fmt::format("line {} ({}) allows {}{}", variable.at.line,
                                    variable.at.to_string(), variable.domain.text,
                                    narrower ? ", which here is " + range : ""));
    }
    node.fail(fmt::format("no feasible value of {} lies in {}: {}", before.grammar()[ids[0]].name,
                          node.to_string(), join(sources, "; ")));
  }

  Steerer& steerer_;
  std::size_t turn_;
};

}  // namespace

void apply_with(Steerer& steerer, const Node& with, std::size_t turn) {
  WithReader reader(steerer, turn);
  for (const Node& entry : with.entries()) reader.entry(entry);
  steerer.shave();
  steerer.fit_graph_shapes();
}

std::size_t count_turns(const Node& with) {
  std::size_t turns = with.key == "shape" && with.is_list() ? with.items.size() : 1;
  for (const Node& item : with.items) turns = std::max(turns, count_turns(item));
  return std::max<std::size_t>(turns, 1);
}

}  // namespace gauntlet::gen
