// The tables are plain HTML, so they can be read, searched and printed without scripts. What grows
// with submissions times tests goes into the page once, as compact data in which equal texts are
// shared; assets/results.js draws the heat maps from it on canvases, and builds a submission's
// details when they are asked for.

#include "judge/report/html.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include <fmt/core.h>
#include <kainjow/mustache.hpp>

#include "core/base/text.h"
#include "judge/report/assets.h"
#include "judge/report/json.h"
#include "judge/report/page.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

using kainjow::mustache::list;
using kainjow::mustache::object;

constexpr std::size_t kMostTestsNamed = 4;

std::string name_of(Verdict verdict) { return std::string(to_string(verdict)); }

std::string percent(double part, double whole) {
  return fmt::format("{:.0f}", whole > 0 ? std::clamp(100 * part / whole, 0.0, 100.0) : 0);
}

std::string index_in(const Results& results, const SubmissionResult& submission) {
  return std::to_string(&submission - results.submissions.data());
}

object measures(const Results& results, const SubmissionResult& submission) {
  const Summary summary = summarize(submission);
  return {{"ran", summary.run > 0},
          {"passed", std::to_string(summary.passed)},
          {"tests", std::to_string(results.tests.size())},
          {"time", to_string(summary.slowest)},
          {"time_key", std::to_string(summary.slowest.count())},
          {"time_share",
           submission.verdict == Verdict::kTLE
               ? "100"
               : percent(to_seconds(summary.slowest), to_seconds(submission.limits.time))},
          {"memory", to_string(summary.largest)},
          {"memory_key", std::to_string(summary.largest.count)},
          {"headline", printable_line(headline(results, submission))},
          {"index", index_in(results, submission)}};
}

object standing_values(const std::vector<Results>& runs, const Standing& standing) {
  object row = runs.size() == 1 ? measures(runs[0], *standing.results[0]) : object();
  list parts;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const SubmissionResult* part = standing.results[run];
    parts.emplace_back(part == nullptr ? object{{"entered", false}}
                                       : object{{"entered", true},
                                                {"run", std::to_string(run)},
                                                {"index", index_in(runs[run], *part)},
                                                {"verdict", name_of(part->verdict)},
                                                {"score", score_text(part->score)}});
  }
  row.insert({{"name", printable_line(standing.name)},
              {"student", printable_line(student_text(standing.student))},
              {"late", standing.student.late},
              {"verdict", name_of(standing.verdict)},
              {"score", score_text(standing.score)},
              {"parts", parts}});
  return row;
}

list tiles(const std::vector<Results>& runs, const std::vector<Standing>& rows) {
  std::map<Verdict, std::size_t> counts;
  std::vector<double> scores;
  for (const Standing& row : rows) {
    ++counts[row.verdict];
    if (row.score && row.verdict != Verdict::kSkip) scores.push_back(*row.score);
  }
  list values;
  for (const auto& [verdict, count] : counts) {
    values.emplace_back(object{{"figure", std::to_string(count)},
                               {"label", name_of(verdict)},
                               {"kind", name_of(verdict)}});
  }
  if (scores.size() > 1) {
    std::ranges::sort(scores);
    const double median = (scores[(scores.size() - 1) / 2] + scores[scores.size() / 2]) / 2;
    values.emplace_back(object{{"figure", score_text(median, max_total(runs))},
                               {"label", "median score"},
                               {"kind", "SKIP"}});
  }
  return values;
}

object cluster_values(const Results& results, const std::vector<const SubmissionResult*>& members) {
  const SubmissionResult& first = *members.front();
  std::vector<std::string> names;
  for (std::size_t i = 0; i < first.tests.size(); ++i) {
    if (failed(first.tests[i].verdict)) names.push_back(results.tests[i].name);
  }
  const std::string what = names.empty() ? "could not be run"
                           : names.size() == results.tests.size()
                               ? "every test failed"
                               : counted(names.size(), "test") + " failed";
  if (names.size() == results.tests.size()) names.clear();
  if (names.size() > kMostTestsNamed) {
    names.resize(kMostTestsNamed);
    names.emplace_back("...");
  }
  list links;
  for (const SubmissionResult* member : members) {
    links.emplace_back(
        object{{"name", printable_line(member->name)}, {"index", index_in(results, *member)}});
  }
  return {{"size", counted(members.size(), "submission")},
          {"verdict", name_of(first.verdict)},
          {"what", what},
          {"failed_tests", printable(join(names, ", "))},
          {"example", printable_line(headline(results, first))},
          {"members", links}};
}

// Submissions with the same verdict that fail the same tests, the largest group first.
list clusters(const Results& results) {
  std::map<std::pair<Verdict, std::vector<bool>>, std::size_t> group_of;
  std::vector<std::vector<const SubmissionResult*>> groups;
  for (const SubmissionResult& submission : results.submissions) {
    std::vector<bool> failures;
    for (const TestResult& test : submission.tests) failures.push_back(failed(test.verdict));
    if (!failed(submission.verdict) && std::ranges::count(failures, true) == 0) continue;
    const auto [place, is_new] =
        group_of.emplace(std::pair(submission.verdict, failures), groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(&submission);
  }
  std::ranges::stable_sort(groups,
                           [](const auto& a, const auto& b) { return a.size() > b.size(); });
  list values;
  for (const auto& members : groups) values.emplace_back(cluster_values(results, members));
  return values;
}

std::string facts(const Results& results) {
  return fmt::format("{}, {} and {} each", counted(results.tests.size(), "test"),
                     to_string(results.limits.time), to_string(results.limits.memory));
}

object page_values(const std::vector<Results>& runs, const std::vector<Standing>& rows) {
  list row_values;
  for (const Standing& row : rows) row_values.emplace_back(standing_values(runs, row));
  list problems;
  list warnings;
  for (const Results& results : runs) {
    const list groups = clusters(results);
    problems.emplace_back(object{{"run", std::to_string(problems.size())},
                                 {"problem", printable_line(results.problem)},
                                 {"facts", facts(results)},
                                 {"has_clusters", !groups.empty()},
                                 {"clusters", groups}});
    for (const std::string& warning : results.warnings) warnings.emplace_back(printable(warning));
  }
  return {{"single", runs.size() == 1},
          {"has_students",
           std::ranges::any_of(
               rows, [](const Standing& row) { return !student_text(row.student).empty(); })},
          {"has_warnings", !warnings.empty()},
          {"warning_count", counted(warnings.size(), "warning")},
          {"few_warnings", warnings.size() <= 5},
          {"warnings", warnings},
          {"tiles", tiles(runs, rows)},
          {"rows", row_values},
          {"problems", problems}};
}

// A string for JSON inside a <script>, which no text can end.
std::string script_string(std::string_view text) {
  return replace_all(json_string(printable(text)), "<", "\\u003c");
}

// Numbers the different texts.
class Texts {
 public:
  std::size_t number(std::string_view text) {
    const auto [place, is_new] = numbers_.emplace(text, texts_.size());
    if (is_new) texts_.push_back(text);
    return place->second;
  }

  void write(Output& output) const {
    for (const std::string_view& text : texts_)
      output << (&text == texts_.data() ? "" : ",\n") << script_string(text);
  }

 private:
  std::unordered_map<std::string_view, std::size_t> numbers_;
  std::vector<std::string_view> texts_;
};

void write_submission_data(const SubmissionResult& submission, Texts& texts, Output& output) {
  output << fmt::format(
      R"({{"name":{},"verdict":"{}","score":"{}","language":{},"limit":{},"message":{},"cells":[)",
      script_string(submission.name), to_string(submission.verdict), score_text(submission.score),
      script_string(submission.language), to_milliseconds(submission.limits.time),
      script_string(submission.message));
  for (const TestResult& test : submission.tests) {
    const std::size_t message = texts.number(test.message);
    output << fmt::format(R"({}["{}",{:.1f},{},{},{}])",
                          &test == submission.tests.data() ? "" : ",", to_string(test.verdict),
                          to_milliseconds(test.cpu), test.memory.count >> 10, message,
                          texts.number(test.detail));
  }
  output << "]}";
}

void write_data(const std::vector<Results>& runs, Output& output) {
  Texts texts;
  output << R"(<script type="application/json" id="data">{"runs":[)";
  for (const Results& results : runs) {
    output << (&results == runs.data() ? "" : ",") << R"({"problem":)"
           << script_string(results.problem) << R"(,"tests":[)";
    for (const TestInfo& test : results.tests) {
      output << fmt::format(R"({}{{"name":{},"group":{},"input":{}}})",
                            &test == results.tests.data() ? "" : ",\n", script_string(test.name),
                            script_string(results.groups[test.group].name),
                            script_string(input_excerpt(test)));
    }
    output << R"(],"submissions":[)";
    for (const SubmissionResult& submission : results.submissions) {
      write_submission_data(submission, texts,
                            output << (&submission == results.submissions.data() ? "" : ",\n"));
    }
    output << "]}";
  }
  texts.write(output << R"(],"texts":[)");
  output << "]}</script>\n";
}

}  // namespace

void write_html(const std::vector<Results>& runs, std::string_view title, Output& output) {
  const std::vector<Standing> rows = standings(runs);
  output << page_start(title,
                       counted(rows.size(), "submission") + " on " +
                           (runs.size() == 1 ? facts(runs[0]) : counted(runs.size(), "problem")));
  output << kainjow::mustache::mustache(std::string(assets::results_html))
                .render(page_values(runs, rows));
  write_data(runs, output);
  output << "<script>\n" << assets::results_js << "</script>\n" << page_end();
}

}  // namespace gauntlet::judge
