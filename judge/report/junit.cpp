#include "judge/report/junit.h"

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

struct Counts {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  std::size_t skipped = 0;

  void add(Verdict verdict) {
    ++tests;
    if (verdict == Verdict::kJE) {
      ++errors;
    } else if (verdict == Verdict::kSkip) {
      ++skipped;
    } else if (verdict != Verdict::kAC) {
      ++failures;
    }
  }

  void add(const SubmissionResult& submission) {
    if (!submission.message.empty()) add(submission.verdict);
    if (!submission.message.empty() && summarize(submission).run == 0) return;
    for (const TestResult& test : submission.tests) add(test.verdict);
  }
};

// XML cannot hold most control characters, even escaped.
void set(pugi::xml_node node, const char* name, std::string_view text) {
  node.append_attribute(name) = printable_line(text, text.size()).c_str();
}

void add_case(pugi::xml_node suite, const std::string& name, const Outcome& outcome) {
  pugi::xml_node test = suite.append_child("testcase");
  set(test, "name", name);
  set(test, "classname", suite.attribute("name").value());
  set(test, "time", fmt::format("{:.3f}", to_seconds(outcome.cpu)));
  if (outcome.verdict == Verdict::kAC) return;
  const bool skipped = outcome.verdict == Verdict::kSkip;
  pugi::xml_node fault = test.append_child(skipped                           ? "skipped"
                                           : outcome.verdict == Verdict::kJE ? "error"
                                                                             : "failure");
  if (!skipped) set(fault, "type", to_string(outcome.verdict));
  if (!outcome.message.empty()) set(fault, "message", outcome.message);
  if (!outcome.detail.empty()) fault.text() = printable(outcome.detail).c_str();
}

void write_suite(const Results& results, const SubmissionResult& submission,
                 const std::string& name, Output& output) {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuite");
  Counts counts;
  counts.add(submission);
  set(suite, "name", name);
  suite.append_attribute("tests") = counts.tests;
  suite.append_attribute("failures") = counts.failures;
  suite.append_attribute("errors") = counts.errors;
  suite.append_attribute("skipped") = counts.skipped;
  if (!submission.message.empty()) {
    add_case(suite, "build",
             {.verdict = submission.verdict,
              .message = headline(results, submission),
              .detail = submission.message});
  }
  Duration total{};
  const bool was_run = submission.message.empty() || summarize(submission).run > 0;
  for (std::size_t i = 0; was_run && i < submission.tests.size(); ++i) {
    add_case(suite, results.tests[i].name, submission.tests[i]);
    total += submission.tests[i].cpu;
  }
  set(suite, "time", fmt::format("{:.3f}", to_seconds(total)));
  if (const std::string note = remarks({&submission}); !note.empty()) {
    suite.append_child("system-out").text() = printable(note).c_str();
  }
  OutputWriter writer(output);
  suite.print(writer, "  ", pugi::format_default, pugi::encoding_utf8, 1);
}

}  // namespace

void write_junit(const std::vector<Results>& runs, Output& output) {
  Counts counts;
  for (const Results& results : runs) {
    for (const SubmissionResult& submission : results.submissions) counts.add(submission);
  }
  output << fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuites tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
      counts.tests, counts.failures, counts.errors, counts.skipped);
  for (const Results& results : runs) {
    for (const SubmissionResult& submission : results.submissions) {
      const std::string prefix = runs.size() > 1 ? results.problem + "/" : "";
      write_suite(results, submission, prefix + submission.name, output);
    }
  }
  output << "</testsuites>\n";
}

}  // namespace gauntlet::judge
