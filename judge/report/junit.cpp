#include "judge/report/junit.h"

#include <array>
#include <map>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "core/base/text.h"
#include "judge/report/notices.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

class OutputWriter : public pugi::xml_writer {
 public:
  explicit OutputWriter(Output& output) : output_(output) {}

  void write(const void* data, std::size_t size) override {
    output_ << std::string_view(static_cast<const char*>(data), size);
  }

 private:
  Output& output_;
};

using CaseEnding = JunitCase::Ending;

struct Counts {
  std::size_t tests = 0;
  std::map<CaseEnding, std::size_t> endings;
  Duration time{};

  void add(const JunitSuite& suite) {
    tests += suite.cases.size();
    for (const JunitCase& test : suite.cases) {
      ++endings[test.ending];
      time += test.time;
    }
  }
};

// XML cannot hold most control characters, even escaped.
void set(pugi::xml_node node, const char* name, std::string_view text) {
  if (!text.empty()) node.append_attribute(name) = printable_line(text, text.size()).c_str();
}

void add_case(pugi::xml_node suite, const JunitCase& test) {
  pugi::xml_node node = suite.append_child("testcase");
  set(node, "name", test.name);
  set(node, "classname", test.group);
  set(node, "time", fmt::format("{:.3f}", to_seconds(test.time)));
  if (test.ending == CaseEnding::kPassed && test.text.empty()) return;
  constexpr std::array kElements = {"system-out", "skipped", "failure", "error"};
  pugi::xml_node ending = node.append_child(kElements.at(static_cast<std::size_t>(test.ending)));
  if (test.ending > CaseEnding::kSkipped) set(ending, "type", test.type);
  if (test.ending != CaseEnding::kPassed) set(ending, "message", test.message);
  if (!test.text.empty()) ending.text() = printable(test.text).c_str();
}

void write_suite(const JunitSuite& suite, Output& output) {
  pugi::xml_document document;
  pugi::xml_node node = document.append_child("testsuite");
  Counts counts;
  counts.add(suite);
  set(node, "name", suite.name);
  node.append_attribute("tests") = counts.tests;
  node.append_attribute("failures") = counts.endings[CaseEnding::kFailure];
  node.append_attribute("errors") = counts.endings[CaseEnding::kError];
  node.append_attribute("skipped") = counts.endings[CaseEnding::kSkipped];
  set(node, "time", fmt::format("{:.3f}", to_seconds(counts.time)));
  for (const JunitCase& test : suite.cases) add_case(node, test);
  if (!suite.output.empty())
    node.append_child("system-out").text() = printable(suite.output).c_str();
  OutputWriter writer(output);
  node.print(writer, "  ", pugi::format_default, pugi::encoding_utf8, 1);
}

JunitSuite suite_of(const Results& results, const SubmissionResult& submission, std::string name) {
  JunitSuite suite{.name = std::move(name), .output = remarks({&submission})};
  const auto add = [&](const std::string& test, const Outcome& outcome) {
    suite.cases.push_back({test, suite.name, outcome.cpu});
    if (outcome.verdict == Verdict::kAC) return;
    JunitCase& added = suite.cases.back();
    added.ending = outcome.verdict == Verdict::kSkip ? CaseEnding::kSkipped
                   : outcome.verdict == Verdict::kJE ? CaseEnding::kError
                                                     : CaseEnding::kFailure;
    added.type = to_string(outcome.verdict);
    added.message = outcome.message;
    added.text = outcome.detail;
  };
  if (!submission.message.empty()) {
    add("build", {.verdict = submission.verdict,
                  .message = headline(results, submission),
                  .detail = submission.message});
    if (summarize(submission).run == 0) return suite;
  }
  for (std::size_t i = 0; i < submission.tests.size(); ++i) {
    add(results.tests[i].name, submission.tests[i]);
  }
  return suite;
}

}  // namespace

void write_junit(std::size_t suites, const std::function<JunitSuite(std::size_t)>& suite_at,
                 Output& output) {
  Counts counts;
  for (std::size_t i = 0; i < suites; ++i) counts.add(suite_at(i));
  output << fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuites tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
      counts.tests, counts.endings[CaseEnding::kFailure], counts.endings[CaseEnding::kError],
      counts.endings[CaseEnding::kSkipped]);
  for (std::size_t i = 0; i < suites; ++i) write_suite(suite_at(i), output);
  output << "</testsuites>\n";
}

void write_junit(const std::vector<Results>& runs, Output& output) {
  std::vector<std::pair<const Results*, const SubmissionResult*>> rows;
  for (const Results& results : runs) {
    for (const SubmissionResult& submission : results.submissions)
      rows.emplace_back(&results, &submission);
  }
  const auto suite_at = [&](std::size_t index) {
    const auto [results, submission] = rows[index];
    const std::string prefix = runs.size() > 1 ? results->problem + "/" : "";
    return suite_of(*results, *submission, prefix + submission->name);
  };
  write_junit(rows.size(), suite_at, output);
}

}  // namespace gauntlet::judge
