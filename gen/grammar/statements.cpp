#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"
#include "gen/grammar/compiler.h"
#include "gen/grammar/compound.h"
#include "gen/grammar/guide.h"
#include "gen/grammar/require.h"

namespace gauntlet::gen {
namespace {

constexpr Int kRowsWithoutCount = 100;

std::vector<std::string> statement_words() { return {"line", "one_of", "do", "require", "let"}; }

bool is_statement(const Node& entry) {
  return std::ranges::count(statement_words(), entry.key) > 0;
}

// `lien: {n: 1..5}` and `requier: n > 0` have the form of a named value, but are none.
void catch_misspelling(const Node& entry, const Kinds& kinds) {
  const bool is_condition = entry.is_scalar() && !entry.text.empty() &&
                            entry.text.find_first_of("<>=") != std::string::npos &&
                            entry.text.find_first_of("(.") == std::string::npos;
  if (!is_condition && (!entry.is_map() || kinds.find(entry) != nullptr)) return;
  const std::string hint = suggestion(entry.key, {"line", "repeat", "one_of", "require", "let"});
  if (hint.starts_with("; did you mean")) {
    entry.fail_at_key(fmt::format("unknown statement '{}'{}", printable(entry.key), hint));
  }
}

}  // namespace

Block Compiler::block(VarId branch, const std::function<void()>& body) {
  Block block{.first = grammar_.size(),
              .depth = loops_.size(),
              .branch_depth = branches_.size(),
              .branch = branch};
  const VarId scope = scope_;
  open_.push_back(&block);
  body();
  open_.pop_back();
  block.last_visible = std::exchange(scope_, scope);
  block.end = grammar_.size();
  return block;
}

void Compiler::items(const Node& list) {
  for (const Node& node : list.as_list()) item(node);
}

void Compiler::item(const Node& node) {
  if (!node.is_map()) node.fail("expected a statement such as 'line: {n: 1..10}'");
  if (node.find("repeat") != nullptr || node.find("until") != nullptr) return repeat(node);
  if (std::ranges::any_of(node.items, is_statement)) {
    std::vector<std::string> keys = statement_words();
    keys.insert(keys.end(), {"as", "repeat", "until"});
    node.allow_keys(keys);
    return statements(node);
  }
  for (const Node& entry : node.items) {
    if (is_hidden(entry)) {
      hidden(entry);
    } else {
      catch_misspelling(entry, kinds_);
      named_block(entry);
    }
  }
}

void Compiler::statements(const Node& node) {
  const Node* as = node.find("as");
  if (as != nullptr && node.find("line") == nullptr)
    as->fail_at_key("'as' spells a 'line', and belongs beside one");
  for (const Node& entry : node.items) {
    if (entry.key == "line") line(entry, as);
    if (entry.key == "one_of") one_of(entry);
    if (entry.key == "do") items(entry);
    if (entry.key == "let") let(entry);
    if (entry.key == "require") add_require(grammar_, open_, scope_, entry, false);
  }
}

void Compiler::line(const Node& node, const Node* as) {
  if (node.entries().size() == 1 && as == nullptr) return named_block(node.items[0]);
  for (const Node& entry : node.items) {
    if (kinds_.takes_lines(entry)) {
      entry.fail_at_key(fmt::format("'{0}' takes lines of its own; make it an item: '- {0}: ...'",
                                    printable(entry.key)));
    }
  }
  fields(node.items, as);
  end_line();
}

// A value may be called "hidden" too, but is then no map of names.
bool Compiler::is_hidden(const Node& entry) const {
  return entry.key == "hidden" && entry.is_map() &&
         (grammar_.plants || kinds_.find(entry) == nullptr);
}

void Compiler::hidden(const Node& node) {
  if (!grammar_.plants) {
    node.fail_at_key(
        "a hidden value cannot be read back from an input, so it belongs in a group's own 'input'");
  }
  std::vector<Step>& steps = open_.back()->steps;
  const std::size_t first = steps.size();
  for (const Node& entry : node.items) named_block(entry);
  for (Step& step : std::span(steps).subspan(first)) step.hidden = true;
}

void Compiler::named_block(const Node& entry) {
  value(entry);
  if (!kinds_.takes_lines(entry)) end_line();
}

void Compiler::repeat(const Node& node) {
  std::vector<std::string> keys = statement_words();
  keys.insert(keys.end(), {"as", "repeat", "until", "index", "from", "distinct", "sorted"});
  node.allow_keys(keys);
  if (std::ranges::none_of(node.items, is_statement)) {
    node.fail("this repeat needs a body: 'line', 'one_of' or 'do'");
  }
  const Node* size = node.find("repeat");
  const Node* until = node.find("until");
  if (size != nullptr && size->is_map()) {
    size->allow_keys({"until"});
    until = &size->get("until");
    size = nullptr;
  }
  RepeatRules rules;
  if (until != nullptr) {
    const bool to_end = until->as_text() == "eof";
    if (until->text == "EOF" && !until->quoted) {
      until->fail(
          "write eof for the end of the file, or \"EOF\" in quotes for a line that says so");
    }
    rules.until = to_end ? RepeatRules::Until::kEndOfFile : RepeatRules::Until::kTerminator;
    rules.terminator = until->text + "\n";
    if (until->text.find('\n') != std::string::npos) until->fail("a terminator is one line");
  }
  const VarId count = size != nullptr
                          ? extent(until != nullptr ? "rows" : "the number of rows", *size, true)
                          : extent("rows", Domain::between(0, kInfinity - 1, until->at));
  if (size == nullptr) {
    grammar_.variables[count].usual = Interval{1, kRowsWithoutCount};
  } else if (until == nullptr && !grammar_[count].domain.is_exact()) {
    size->fail("the input must state this count on an earlier line, or the repeat needs 'until'");
  }
  repeat(node, count, std::move(rules), [&] { statements(node); });
}

void Compiler::repeat(const Node& options, VarId count, RepeatRules rules,
                      const std::function<void()>& body) {
  loops_.push_back(count);
  const Int outer_first_row = std::exchange(first_row_, first_label(options));
  Block rows = block(kNoVar, [&] {
    rules.index = index(options, count);
    body();
  });
  first_row_ = outer_first_row;
  for (VarId id = rows.first; id < rows.end; ++id) {
    if (grammar_[id].role == Role::kScalar && grammar_[id].loops == loops_) {
      rules.columns.push_back(id);
    }
  }
  loops_.pop_back();
  rules.counters = counters_set_by(rows);
  if (const Node* distinct = options.find("distinct")) rules.distinct = row_keys(*distinct, rows);
  for (const VarId id : rules.distinct) {
    grammar_.variables[id].distinct = true;
    kinds_.count_distinct_primes(*this, id);
  }
  if (const Node* sorted = options.find("sorted")) {
    rules.descending = sorted->is_scalar() && sorted->text == "descending";
    rules.sorted = row_keys(*sorted, rows);
  }
  append({.kind = Step::Kind::kRepeat,
          .variable = count,
          .blocks = {std::move(rows)},
          .repeat = std::move(rules),
          .at = options.at});
}

std::vector<VarId> Compiler::row_keys(const Node& option, const Block& body) {
  if (option.is_scalar() && option.text == "false") return {};
  std::vector<VarId> keys;
  std::vector<std::string> names;
  bool complete = true;
  for (const Step& step : body.steps) {
    const bool is_sequence = step.compound && grammar_[step.compound->variable].length != kNoVar;
    if (step.kind == Step::Kind::kScalar || is_sequence) {
      keys.push_back(is_sequence ? step.compound->variable : step.variable);
      names.push_back(grammar_[keys.back()].name);
    } else {
      complete &= !step.has_value();
    }
  }
  const bool whole_rows =
      option.is_scalar() &&
      (option.text == "true" || option.text == "ascending" || option.text == "descending");
  if (whole_rows && (!complete || keys.empty())) {
    option.fail(fmt::format(
        "'{}' compares simple values, strings and arrays; list those to compare", option.key));
  }
  if (!whole_rows) {
    std::vector<VarId> chosen;
    for (Node name : option.as_list()) {
      name.key = "name";
      chosen.push_back(keys[std::ranges::find(names, name.as_choice(names)) - names.begin()]);
    }
    keys = std::move(chosen);
  }
  for (const VarId id : keys) grammar_.variables[id].remembered |= grammar_[id].length != kNoVar;
  return keys;
}

void Compiler::one_of(const Node& node) {
  if (!node.is_map() || node.items.empty()) {
    node.fail("'one_of' is a map from the name of each branch to its statements");
  }
  Step step{.kind = Step::Kind::kOneOf, .at = node.at};
  for (const Node& entry : node.items) {
    const VarId id = declare(entry.key, entry.key_at, Role::kBranch);
    grammar_.variables[id].domain = Domain::between(1, 1, entry.key_at);
    branches_.push_back(id);
    grammar_.variables[id].branches = branches_;
    path_.push_back(entry.key);
    step.blocks.push_back(block(id, [&] { items(entry); }));
    path_.pop_back();
    branches_.pop_back();
  }
  for (Block& branch : step.blocks) {
    for (VarId id = step.blocks.front().first; id < step.blocks.back().end; ++id) {
      const bool of_row = grammar_[id].role == Role::kScalar && grammar_[id].loops == loops_;
      if (of_row && (id < branch.first || id >= branch.end)) branch.skipped.push_back(id);
    }
  }
  append(std::move(step));
}

void Compiler::let(const Node& node) {
  for (const Node& entry : node.entries()) {
    Step step{.kind = Step::Kind::kLet, .at = entry.at};
    step.expr = binder(entry.at).bind(parse_expression(entry.as_text(), entry.at));
    step.variable =
        static_cast<VarId>(std::ranges::find(grammar_.variables, entry.key, &Variable::name) -
                           grammar_.variables.begin());
    if (assignments_[entry.key] == 1) {
      step.derived = declare(entry.key, entry.key_at, Role::kDerived);
      grammar_.variables[step.derived].domain = Domain::exactly(step.expr);
      make_visible(step.derived);
    }
    append(std::move(step));
  }
}

}  // namespace gauntlet::gen
