// The tables are plain HTML, so they can be read, searched and printed without scripts. The scripts
// in assets/ make the rest from page_data.h.

#include "judge/report/html.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>
#include <kainjow/mustache.hpp>

#include "core/base/text.h"
#include "judge/report/assets.h"
#include "judge/report/mistakes.h"
#include "judge/report/notices.h"
#include "judge/report/page.h"
#include "judge/report/page_data.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

using kainjow::mustache::list;
using kainjow::mustache::object;

constexpr std::size_t kMostTestsNamed = 4;

object with_verdict(Verdict verdict, object values) {
  values.insert(
      {{"verdict", std::string(to_string(verdict))}, {"words", std::string(in_words(verdict))}});
  return values;
}

// What a button needs to open a submission's details.
object link_to(const Results& results, const SubmissionResult& submission) {
  return with_verdict(submission.verdict,
                      {{"index", std::to_string(&submission - results.submissions.data())},
                       {"name", printable_line(display_name(submission.name, submission.student))},
                       {"score", score_text(submission.score)}});
}

object heading(const std::string& title, std::optional<double> most) {
  return {{"title", printable_line(title)}, {"most", most ? "of " + score_text(most) : ""}};
}

// The columns of a table of one problem.
object measures(const Results& results, const SubmissionResult& submission) {
  const Summary summary = summarize(submission);
  const double share = submission.verdict == Verdict::kTLE
                           ? 1
                           : to_seconds(summary.slowest) / to_seconds(submission.limits.time);
  list subtasks;
  for (std::size_t i = 0; has_subtasks(results) && i < results.groups.size(); ++i) {
    subtasks.emplace_back(i < submission.groups.size() ? score_text(submission.groups[i].score)
                                                       : "");
  }
  object values = link_to(results, submission);
  values.insert({{"subtask_scores", subtasks},
                 {"ran", summary.run > 0},
                 {"passed", std::to_string(summary.passed)},
                 {"tests", std::to_string(results.tests.size())},
                 {"time", to_string(summary.slowest)},
                 {"time_key", std::to_string(summary.slowest.count())},
                 {"time_share", fmt::format("{:.0f}", 100 * std::min(1.0, share))},
                 {"memory", to_string(summary.largest)},
                 {"memory_key", std::to_string(summary.largest.count)},
                 {"headline", printable_line(headline(results, submission))}});
  return values;
}

object standing_values(const std::vector<Results>& runs, const Standing& standing) {
  const std::string name = display_name(standing.name, standing.student);
  std::vector<std::string> notes;
  const auto add_note = [&](const std::string& text) {
    if (!text.empty() && std::ranges::count(notes, text) == 0) notes.push_back(text);
  };
  add_note(name == standing.name ? student_text(standing.student) : standing.name);
  if (standing.student.late) add_note("late");
  list parts;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const SubmissionResult* part = standing.results[run];
    object values;
    if (part != nullptr) {
      values = runs.size() == 1 ? measures(runs[run], *part) : link_to(runs[run], *part);
      std::ranges::for_each(side_notes(*part), add_note);
    }
    values.insert({{"run", std::to_string(run)}, {"entered", part != nullptr}});
    parts.emplace_back(values);
  }
  return {{"name", printable_line(name)},
          {"notes", printable_line(join(notes, " · "), 600)},
          {"total", score_text(standing.score)},
          {"parts", parts}};
}

list tiles(const std::vector<Results>& runs, const std::vector<Standing>& rows) {
  std::map<std::pair<Verdict, bool>, std::size_t> counts;
  std::vector<double> scores;
  for (const Standing& row : rows) {
    ++counts[{row.verdict, row.verdict == Verdict::kAC && row.lacks_some}];
    if (row.score && (row.verdict != Verdict::kSkip || *row.score > 0))
      scores.push_back(*row.score);
  }
  list values;
  const auto add = [&](const std::string& figure, std::string_view label, std::string_view tone) {
    values.emplace_back(
        object{{"figure", figure}, {"label", std::string(label)}, {"tone", std::string(tone)}});
  };
  for (const auto& [kind, count] : counts) {
    const auto [verdict, in_part] = kind;
    add(std::to_string(count),
        in_part                     ? "accepted, but incomplete"
        : verdict == Verdict::kSkip ? "nothing handed in"
                                    : in_words(verdict),
        to_string(verdict));
  }
  if (scores.size() > 1) {
    std::ranges::sort(scores);
    const double median = (scores[(scores.size() - 1) / 2] + scores[scores.size() / 2]) / 2;
    add(score_text(median, max_total(runs)), "median score", "plain");
  }
  return values;
}

// The verdicts that the page shows anywhere.
list legend(const std::vector<Results>& runs) {
  std::set<Verdict> verdicts;
  for (const Results& results : runs) {
    for (const SubmissionResult& submission : results.submissions) {
      verdicts.insert(submission.verdict);
      if (submission.counterexample) verdicts.insert(submission.counterexample->verdict);
      if (!submission.message.empty()) continue;
      for (const TestResult& test : submission.tests) verdicts.insert(test.verdict);
    }
  }
  list values;
  for (const Verdict verdict : verdicts) values.emplace_back(with_verdict(verdict, {}));
  return values;
}

list links(const Results& results, const Sharers& members) {
  list values;
  for (const std::size_t i : members) values.emplace_back(link_to(results, results.submissions[i]));
  return values;
}

object mistake_values(const Results& results, const Sharers& members) {
  const SubmissionResult& first = results.submissions[members.front()];
  std::vector<std::string> names;
  for (std::size_t i = 0; i < first.tests.size(); ++i) {
    if (failed(first.tests[i].verdict)) names.push_back(results.tests[i].name);
  }
  std::string what = "could not be run";
  if (names.size() == results.tests.size()) {
    what = "every test failed";
  } else if (!names.empty()) {
    const std::size_t count = names.size();
    names.resize(std::min(count, kMostTestsNamed));
    what = fmt::format("{} failed: {}{}", counted(count, "test"), join(names, ", "),
                       count > names.size() ? ", ..." : "");
  }
  return with_verdict(first.verdict, {{"size", counted(members.size(), "submission")},
                                      {"what", printable(what)},
                                      {"example", printable_line(headline(results, first))},
                                      {"members", links(results, members)}});
}

std::string facts(const Results& results) {
  return fmt::format("{}, {} and {} each", counted(results.tests.size(), "test"),
                     to_string(results.limits.time), to_string(results.limits.memory));
}

object problem_values(const Results& results, std::size_t run) {
  list mistakes;
  for (const Sharers& members : common_mistakes(results)) {
    mistakes.emplace_back(mistake_values(results, members));
  }
  list subtasks;
  for (const GroupInfo& group : results.groups) {
    if (has_subtasks(results)) subtasks.emplace_back(heading(group_name(group), group.max_score));
  }
  const list wrong = links(results, wrongly_accepted(results));
  object values = heading(results.problem, results.max_score);
  values.insert({{"run", std::to_string(run)},
                 {"facts", facts(results)},
                 {"subtasks", subtasks},
                 {"has_mistakes", !mistakes.empty()},
                 {"mistakes", mistakes},
                 {"has_wrong", !wrong.empty()},
                 {"wrong", wrong}});
  return values;
}

object page_values(const std::vector<Results>& runs, const std::vector<Standing>& rows) {
  list row_values;
  for (const Standing& row : rows) row_values.emplace_back(standing_values(runs, row));
  list problems;
  list warnings;
  for (const Results& results : runs) {
    problems.emplace_back(problem_values(results, problems.size()));
    for (const std::string& warning : results.warnings) warnings.emplace_back(printable(warning));
  }
  const std::vector<std::string> sentences = notices(runs);
  return {{"single", runs.size() == 1},
          {"notices", list(sentences.begin(), sentences.end())},
          {"has_warnings", !warnings.empty()},
          {"warning_count", counted(warnings.size(), "warning")},
          {"few_warnings", warnings.size() <= 5},
          {"warnings", warnings},
          {"tiles", tiles(runs, rows)},
          {"legend", legend(runs)},
          {"total_heading", heading(runs.size() == 1 ? "Score" : "Total", max_total(runs))},
          {"rows", row_values},
          {"problems", problems}};
}

}  // namespace

void write_html(const std::vector<Results>& runs, std::string_view title, Output& output) {
  const std::vector<Standing> rows = standings(runs);
  output << page_start(title,
                       counted(rows.size(), "submission") + " on " +
                           (runs.size() == 1 ? facts(runs[0]) : counted(runs.size(), "problem")));
  output << kainjow::mustache::mustache(std::string(assets::results_html))
                .render(page_values(runs, rows));
  write_page_data(runs, output);
  output << "<script>\n" << assets::details_js << assets::results_js << "</script>\n" << page_end();
}

}  // namespace gauntlet::judge
