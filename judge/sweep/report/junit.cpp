#include <sstream>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "core/base/text.h"
#include "judge/sweep/findings.h"
#include "judge/sweep/report/formats.h"

namespace gauntlet::judge::sweeps {
namespace {

// XML cannot hold most control characters, even escaped.
void set(pugi::xml_node node, const char* name, std::string_view text) {
  node.append_attribute(name) = printable_line(text, text.size()).c_str();
}

// A testcase has one fault at most, so further findings join its text.
void add_finding(pugi::xml_node test, const Finding& finding) {
  const char* element = finding.kind == Finding::Kind::kError     ? "error"
                        : finding.kind == Finding::Kind::kSkipped ? "skipped"
                        : finding.is_regression                   ? "failure"
                                                                  : "system-out";
  pugi::xml_node fault = test.child(element);
  const std::string summary = fmt::format("{}: {}", title_of(finding.kind), finding.message);
  if (!fault) {
    fault = test.append_child(element);
    if (finding.is_regression) set(fault, "type", key_of(finding.kind));
    if (finding.is_regression || finding.kind == Finding::Kind::kSkipped)
      set(fault, "message", summary);
  }
  fault.text() = printable(fmt::format("{}{}\nreproduce: {}\n", fault.text().get(), summary,
                                       finding.reproduce))
                     .c_str();
}

void set_counts(pugi::xml_node node, pugi::xml_node suite) {
  std::map<std::string, std::size_t> counts;
  for (const pugi::xml_node test : suite.children()) {
    ++counts["testcase"];
    for (const pugi::xml_node fault : test.children()) ++counts[fault.name()];
  }
  node.append_attribute("tests") = counts["testcase"];
  node.append_attribute("failures") = counts["failure"];
  node.append_attribute("errors") = counts["error"];
  node.append_attribute("skipped") = counts["skipped"];
}

}  // namespace

std::string sweep_junit(const SweepResults& results) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  pugi::xml_node suite = root.append_child("testsuite");
  set(suite, "name", results.name);
  std::map<std::string, pugi::xml_node> cases;
  const auto add_case = [&](const std::string& subject, const std::string& name,
                            const std::string& group) {
    const pugi::xml_node test = cases[subject] = suite.append_child("testcase");
    set(test, "name", name);
    set(test, "classname", group);
    return test;
  };
  for (const CellResult& cell : results.cells) {
    if (!cases.contains(cell.suite)) add_case(cell.suite, cell.suite + " (test data)", cell.suite);
    pugi::xml_node test = add_case(cell.name, cell.name, cell.suite);
    set(test, "time", fmt::format("{:.3f}", to_seconds(cell.now.cpu.value_or(Duration()))));
    if (!results.suites.at(cell.suite).error.empty()) {
      set(test.append_child("skipped"), "message", "its tests could not be built");
    }
  }
  for (const std::string& name : results.missing) add_case(name, name, "missing cells");
  for (const Finding& finding : findings_of(results))
    add_finding(cases.at(finding.subject), finding);
  set_counts(suite, suite);
  set_counts(root, suite);
  std::ostringstream text;
  document.save(text, "  ", pugi::format_default, pugi::encoding_utf8);
  return text.str();
}

}  // namespace gauntlet::judge::sweeps
