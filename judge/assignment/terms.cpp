#include "judge/assignment/terms.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/base/text.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

double read_percentage(const Node& node) {
  const std::string& text = node.as_text();
  const std::optional<double> value =
      text.ends_with('%') ? parse_number(trim(text.substr(0, text.size() - 1))) : std::nullopt;
  if (!value || *value < 0 || *value > 100) node.fail("expected a percentage, such as 10%");
  return *value;
}

std::string with_reason(const std::string& what, const Override& row) {
  return row.reason.empty() ? what : fmt::format("{} ({})", what, row.reason);
}

void add_note(std::string& notes, const std::string& note) {
  if (!note.empty()) notes += (notes.empty() ? "" : "; ") + note;
}

double points_of(const Override& row, std::optional<double> most) {
  if (row.score > (row.is_percentage ? std::optional(100.0) : most) && most) {
    note(fmt::format("warning: {}: {}{} is more than full marks", row.at.to_string(),
                     score_text(row.score), row.is_percentage ? "%" : ""));
  }
  if (!row.is_percentage) return row.score.value_or(0);
  if (!most) throw UserError(row.at, "there is no highest score to take a share of; give points");
  return row.score.value_or(0) * *most / 100;
}

// The override that decides the score of `problem`, or with "" the total.
const Override* deciding(const Terms& terms, const std::string& problem) {
  const Override* found = nullptr;
  for (const Override& row : terms.scores) {
    if (lower_case(row.problem) == lower_case(problem)) found = &row;
  }
  return found;
}

}  // namespace

LatePolicy read_late_policy(const Node& node) {
  if (node.is_scalar()) return {read_percentage(node)};
  node.allow_keys({"penalty", "per_day", "most", "due"});
  LatePolicy policy;
  if (const Node* value = node.find("penalty")) policy.penalty = read_percentage(*value);
  if (const Node* value = node.find("per_day")) policy.per_day = read_percentage(*value);
  if (const Node* value = node.find("most")) policy.most = read_percentage(*value);
  if (const Node* value = node.find("due")) {
    policy.due = parse_moment(value->as_text());
    if (!policy.due) value->fail("expected a time such as 2026-01-31 23:59, without a time zone");
  }
  if (policy.per_day > 0 && !policy.due) node.fail("'per_day' needs 'due'");
  return policy;
}

std::string Terms::key() const {
  std::string key = fmt::format("{} {} {} {}", late, penalty, may_be_in_team, lateness);
  for (const Override& row : scores) {
    key += fmt::format("\n{} {} {} {}\n{}", row.score.value_or(-1), row.is_percentage, row.excused,
                       row.problem, row.reason);
  }
  return key;
}

Terms settle_terms(const HandIn& hand_in, const std::vector<Override>& overrides,
                   const std::optional<LatePolicy>& policy) {
  Terms terms{.late = hand_in.student.late, .may_be_in_team = hand_in.may_be_in_team};
  std::optional<Moment> submitted = parse_moment(hand_in.submitted);
  std::optional<Override::Extension> extension;
  for (const Override& row : overrides) {
    if (row.score || row.excused) terms.scores.push_back(row);
    if (row.submitted) submitted = row.submitted;
    if (row.extension) {
      extension = row.extension;
      const std::string opening = extension->until ? " until " : extension->length ? " of " : "";
      terms.lateness = with_reason("extension" + opening + extension->text, row);
    } else if (row.submitted && !row.score && !row.excused && !row.reason.empty()) {
      add_note(terms.lateness, with_reason("time of submission set", row));
    }
  }
  if (!policy || hand_in.uploads.empty()) return terms;

  std::optional<Moment> due = policy->due;
  if (due && !submitted && !hand_in.submitted.empty()) {
    throw UserError(
        fmt::format("cannot tell when {} came from '{}' on the roster; write it as in "
                    "2026-01-31 23:59",
                    hand_in.name, printable_line(hand_in.submitted)));
  }
  terms.is_timed = (due && submitted) || terms.late || hand_in.is_from_canvas;
  if (due && submitted) terms.late = *submitted > *due;
  const bool has_end = extension && (extension->until || extension->length);
  const bool is_decided = deciding(terms, "") != nullptr;
  if (!terms.late || (extension && !has_end) || is_decided) return terms;
  if (extension) {
    due = extension->length && due ? std::optional(*due + *extension->length) : extension->until;
  }
  std::size_t days = 0;
  if (due && submitted) {
    if (*submitted <= *due) return terms;
    days = std::chrono::ceil<std::chrono::days>(*submitted - *due).count();
  } else if (extension || policy->per_day > 0) {
    throw UserError(fmt::format(
        "{} is late, but nothing says by how much; give {}, or an 'extension' of yes", hand_in.name,
        due ? "the time under 'submitted' in the roster or overrides" : "'late' a 'due' time"));
  }
  terms.penalty =
      std::min(policy->most, policy->penalty + policy->per_day * static_cast<double>(days));
  add_note(terms.lateness,
           fmt::format("{}late: {}% off", days > 0 ? counted(days, "day") + " " : "",
                       score_text(terms.penalty)));
  return terms;
}

void apply_terms(const Terms& terms, std::size_t row, std::vector<Results>& runs) {
  const Override* whole = deciding(terms, "");
  for (Results& results : runs) {
    SubmissionResult& submission = results.submissions[row];
    Adjustment& adjustment = submission.adjustment;
    const std::optional<double> earned = submission.score;
    const Override* own =
        runs.size() == 1 && whole != nullptr ? whole : deciding(terms, results.problem);
    submission.student.late = terms.late;
    if (whole != nullptr && whole->excused) {
      adjustment = {.note = with_reason("excused", *whole), .excused = true};
      submission.score.reset();
    } else if (own != nullptr) {
      submission.score = points_of(*own, results.max_score);
      adjustment = {.note = with_reason("score set to " + score_text(submission.score), *own),
                    .by_teacher = true};
    } else if (terms.may_be_in_team && whole == nullptr) {
      adjustment.note = "no score, as this student may be in a team that handed work in";
      submission.score.reset();
    } else {
      adjustment.note = terms.lateness;
      if (earned) submission.score = std::round(*earned * (100 - terms.penalty) * 1e7) / 1e9;
      if (terms.penalty == 0 || earned < 0.0) submission.score = earned;
    }
    if (whole != nullptr && whole != own && !whole->excused) {
      adjustment.total = points_of(*whole, max_total(runs));
      adjustment.by_teacher = true;
      add_note(adjustment.note,
               with_reason("total set to " + score_text(adjustment.total), *whole));
    }
    if (submission.score != earned) adjustment.earned = earned;
  }
}

}  // namespace gauntlet::judge
