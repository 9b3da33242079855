#include "gen/description/statement.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/text.h"
#include "gen/description/constraints.h"
#include "gen/description/description.h"
#include "gen/grammar/compound.h"
#include "gen/grammar/prose.h"

namespace gauntlet::gen {
namespace {

using Texts = std::vector<std::string>;

constexpr std::string_view kBranchesFollow = "One of these comes next:";

class StatementWriter {
 public:
  explicit StatementWriter(const Grammar& grammar)
      : constraints(grammar), grammar_(grammar), prose_(grammar) {}

  std::string write() {
    const std::string layout = join(block(grammar_.root, ""), "\n\n");
    return fmt::format("## Input\n\n{}\n\n## Constraints\n\n",
                       layout.empty() ? "There is no input." : layout);
  }

  Constraints constraints;

 private:
  // What a fixed value looks like; empty for any other.
  std::string fixed_text(const Step& step) const {
    if (step.kind != Step::Kind::kScalar) return "";
    const Variable& variable = grammar_[step.variable];
    const Expr& low = variable.domain.ranges[0].low;
    return variable.domain.is_exact() && low.is_constant()
               ? variable.notation.write(low.evaluate({}))
               : "";
  }

  std::string row_rules(const RepeatRules& rules, std::string_view noun) const {
    const auto names = [&](const std::vector<VarId>& ids) {
      Texts parts;
      for (const VarId id : ids) parts.push_back(prose_.name(id));
      return parts;
    };
    std::string text;
    if (!rules.distinct.empty())
      text +=
          fmt::format(" No two {}s have the same {}.", noun, Prose::listed(names(rules.distinct)));
    if (!rules.sorted.empty()) {
      text += fmt::format(" The {}s are in {} order of {}.", noun,
                          rules.descending ? "non-increasing" : "non-decreasing",
                          join(names(rules.sorted), ", then "));
    }
    if (const Variable& index = grammar_[rules.index]; !index.name.empty()) {
      text += fmt::format(" The {}s are numbered by {}, from ${}$.", noun, prose_.name(rules.index),
                          index.start);
    }
    return text;
  }

  // "two integers $n$ and $m$ and a string $s$". Further sentences go to `after`.
  std::string contents(std::span<const Step> steps, const std::string& within, std::string& after) {
    constexpr std::array<const char*, 7> kNumbers = {"", "", "two", "three", "four", "five", "six"};
    Texts parts;
    Texts run;
    std::string noun;
    const auto end_run = [&] {
      const std::string count = run.size() == 1                ? (noun[0] == 'i' ? "an" : "a")
                                : run.size() < kNumbers.size() ? kNumbers.at(run.size())
                                                               : "the";
      if (!run.empty())
        parts.push_back(
            fmt::format("{} {}{} {}", count, noun, run.size() > 1 ? "s" : "", Prose::listed(run)));
      run.clear();
    };
    for (const Step& step : steps) {
      if (!step.has_value()) continue;
      const std::string fixed = fixed_text(step);
      if (step.kind != Step::Kind::kScalar || !fixed.empty() || prose_.noun(step.variable) != noun)
        end_run();
      if (!fixed.empty()) {
        parts.push_back(fmt::format("the {} {}", prose_.noun(step.variable), Prose::code(fixed)));
      } else if (step.kind == Step::Kind::kScalar) {
        noun = prose_.noun(step.variable);
        run.push_back(prose_.name(step.variable));
        constraints.note_value(step.variable, within);
      } else if (step.compound) {
        parts.push_back(step.compound->explain(prose_));
        for (const VarId id : step.compound->elements) constraints.note_value(id, within);
      } else {
        parts.push_back(fmt::format("{}, each {}", prose_.count(step.variable, "item"),
                                    contents(step.blocks[0].steps, within, after)));
        after += row_rules(step.repeat, "item");
      }
    }
    end_run();
    return parts.size() == 2 && parts[0].find(" and ") != std::string::npos ? join(parts, ", and ")
                                                                            : Prose::listed(parts);
  }

  // How a line with a template looks: "[<a>,...]".
  std::string form(std::span<const Step> steps) const {
    std::string text;
    bool open = false;
    for (const Step& step : steps) {
      const bool is_literal = step.kind == Step::Kind::kLiteral;
      if (!is_literal && !step.has_value()) continue;
      if (std::exchange(open, !is_literal || step.joints.after) &&
          (!is_literal || step.joints.before))
        text += ' ';
      if (is_literal) {
        text += step.literal;
      } else if (step.kind == Step::Kind::kRepeat) {
        text += form(step.blocks[0].steps) + step.repeat.separator.value_or(" ") + "...";
      } else {
        const Variable& variable =
            grammar_[step.compound ? step.compound->variable : step.variable];
        text += fixed_text(step).empty() ? "<" + variable.name + ">" : fixed_text(step);
        if (step.compound && !variable.is_text)
          text += variable.notation.spelling.separator + "...";
      }
    }
    return text;
  }

  static bool is_spelled(const Step& step) {
    return step.kind == Step::Kind::kLiteral ||
           (step.kind == Step::Kind::kRepeat &&
            std::ranges::any_of(step.blocks[0].steps, is_spelled));
  }

  std::string line(std::span<const Step> steps, const std::string& subject,
                   const std::string& within) {
    std::string after;
    const std::string values = contents(steps, within, after);
    const std::string look = std::ranges::any_of(steps, is_spelled) ? Prose::code(form(steps)) : "";
    if (values.empty()) return fmt::format("{} is {}.", subject, look.empty() ? "empty" : look);
    return fmt::format("{} contains {}{}.{}", subject, values,
                       look.empty() ? "" : ", in the form " + look, after);
  }

  static std::string bullet(const Texts& paragraphs) {
    return "- " +
           replace_all(replace_all(join(paragraphs, "\n\n"), "\n", "\n  "), "\n  \n", "\n\n");
  }

  std::string repeat(const Step& step, const std::string& within) {
    const Block& body = step.blocks[0];
    const RepeatRules& rules = step.repeat;
    std::string end;
    if (rules.until == RepeatRules::Until::kEndOfFile) end = " They run to the end of the input.";
    if (rules.until == RepeatRules::Until::kTerminator)
      end = fmt::format(" After them comes the line {}.", Prose::code(trim(rules.terminator)));
    const auto prints = [](const Step& one) {
      return one.has_value() || one.kind == Step::Kind::kEndLine;
    };
    if (std::ranges::none_of(body.steps, prints)) {
      return fmt::format("Take {}.{} {}", prose_.count(step.variable, "step"),
                         row_rules(rules, "step"), join(block(body, "after each step"), " "));
    }
    const auto ends_line = [](const Step& one) { return one.kind == Step::Kind::kEndLine; };
    const auto is_block = [&](const Step& one) { return takes_lines(one); };
    if (std::ranges::count_if(body.steps, ends_line) == 1 &&
        std::ranges::none_of(body.steps, is_block)) {
      const Texts paragraphs = block(
          body, within, fmt::format("Then follow {}. Each", prose_.count(step.variable, "line")));
      return join(paragraphs, " ") + row_rules(rules, "line") + end;
    }
    const bool only_branches = std::ranges::count_if(body.steps, &Step::has_value) == 1 &&
                               std::ranges::count(body.steps, Step::Kind::kOneOf, &Step::kind) == 1;
    const std::string noun = only_branches ? "item" : "block";
    const Texts inner = block(body, within.empty() && !only_branches ? "in each block" : within);
    std::string text = fmt::format("Then follow {}.{}{}", prose_.count(step.variable, noun),
                                   row_rules(rules, noun), end);
    if (only_branches)
      return text + " " +
             replace_all(join(inner, "\n\n"), kBranchesFollow, "Each is one of these:");
    text += " Each is as follows.\n";
    for (const std::string& paragraph : inner) text += "\n" + bullet({paragraph});
    return text;
  }

  bool takes_lines(const Step& step) const {
    if (step.compound) return grammar_[step.compound->variable].length == kNoVar;
    return step.kind == Step::Kind::kOneOf ||
           (step.kind == Step::Kind::kRepeat && !step.repeat.on_one_line);
  }

  std::string branches(const Step& step) {
    std::string text = std::string(kBranchesFollow) + "\n";
    for (const Block& branch : step.blocks) {
      const std::string name = Prose::code(grammar_[branch.branch].name);
      Texts paragraphs = block(branch, "in " + name, "A line that");
      paragraphs.resize(std::max<std::size_t>(paragraphs.size(), 1), "Nothing.");
      paragraphs[0] = name + ": " + paragraphs[0];
      text += "\n" + bullet(paragraphs);
    }
    return text;
  }

  // Its paragraphs. `subject` is what to call its first line.
  Texts block(const Block& block, const std::string& within,
              std::string subject = "The first line") {
    Texts paragraphs;
    const std::span<const Step> steps = block.steps;
    for (std::size_t start = 0, i = 0; i < steps.size(); ++i) {
      const Step& step = steps[i];
      if (step.kind == Step::Kind::kLet) {
        const std::string value = prose_.tex(step.expr.text);
        const bool counts = grammar_[step.variable].first_row.has_value() || step.derived == kNoVar;
        const std::string sentence = fmt::format(
            fmt::runtime(counts ? "Then {}, at first $0$, becomes ${}$." : "Let {} be ${}$."),
            prose_.name(step.variable), value);
        paragraphs.empty()
            ? void(paragraphs.push_back(sentence))
            : void(paragraphs.back() +=
                   (paragraphs.back().find('\n') == std::string::npos ? " " : "\n\n") + sentence);
      }
      if (step.kind != Step::Kind::kEndLine && !takes_lines(step)) continue;
      if (step.kind == Step::Kind::kEndLine) {
        paragraphs.push_back(line(steps.subspan(start, i - start), subject, within));
      } else if (step.compound) {
        paragraphs.push_back(step.compound->explain(prose_));
        for (const VarId id : step.compound->elements) constraints.note_value(id, within);
      } else {
        paragraphs.push_back(step.kind == Step::Kind::kRepeat ? repeat(step, within)
                                                              : branches(step));
      }
      subject = "The next line";
      start = i + 1;
    }
    for (const std::string& condition : block.required)
      constraints.note("$" + prose_.tex(condition) + "$", within);
    return paragraphs;
  }

  const Grammar& grammar_;
  Prose prose_;
};

Texts conditions_in(const Node* node, const Prose& prose) {
  Texts texts;
  for (const Node& item : node != nullptr ? node->as_list() : std::vector<Node>()) {
    parse_expression(item.as_text(), item.at);  // so that a mistake has its own position
    texts.push_back("$" + prose.tex(item.text) + "$");
  }
  return texts;
}

std::string subtasks(const Problem& problem, const Description& description, const Prose& prose) {
  const bool scored = std::ranges::any_of(
      problem.groups, [](const Group& group) { return group.scoring.points.has_value(); });
  const auto cell = [](const std::string& text) {
    return replace_all(Prose::code(text), "|", "\\|");
  };
  std::string rows;
  for (const Group& group : problem.groups) {
    description.within(group.recipe);
    Texts conditions = conditions_in(group.recipe.find("require"), prose);
    for (const std::string& one : conditions_in(group.recipe.find("where"), prose))
      conditions.push_back(one);
    if (scored ? !group.scoring.points : conditions.empty()) continue;
    Texts needs;
    for (const std::string& name : group.scoring.needs) needs.push_back(cell(name));
    rows += fmt::format("| {} |{} {}{} |\n", cell(group.name),
                        scored ? fmt::format(" {} |", group.scoring.points.value_or(0)) : "",
                        conditions.empty() ? "None" : join(conditions, "; "),
                        needs.empty() ? ""
                                      : ". Counts only if " + Prose::listed(needs) +
                                            (needs.size() > 1 ? " pass" : " passes"));
  }
  if (rows.empty()) return "";
  return fmt::format("\n## Subtasks\n\n| Subtask |{} Further constraints |\n| --- |{} --- |\n{}",
                     scored ? " Points |" : "", scored ? " --- |" : "", rows);
}

}  // namespace

std::string input_statement(const Problem& problem) {
  const Description description(problem.input.value(), problem.constants);
  const Prose prose(description.grammar());
  StatementWriter writer(description.grammar());
  std::string text = writer.write();
  text += join(writer.constraints.lines(), "");
  for (const std::string& condition :
       conditions_in(problem.where ? &*problem.where : nullptr, prose)) {
    text += "- It is guaranteed that " + condition + "\n";
  }
  if (text.ends_with("\n\n")) text += "None.\n";
  return text + subtasks(problem, description, prose);
}

}  // namespace gauntlet::gen
