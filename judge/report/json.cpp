#include "judge/report/json.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

using nlohmann::json;

constexpr int kFormat = 1;

std::string number(std::optional<double> value) {
  return value && std::isfinite(*value) ? fmt::format("{}", *value) : "null";
}

// A member that is left out when its text is empty.
std::string optional_member(std::string_view key, const std::string& text) {
  return text.empty() ? "" : fmt::format(R"(, "{}": {})", key, json_string(text));
}

std::string limits_json(const Limits& limits) {
  return fmt::format(R"({{"time_ms": {}, "memory_kib": {}, "output_kib": {}}})",
                     to_milliseconds(limits.time), limits.memory.count >> 10,
                     limits.output.count >> 10);
}

std::string strings_json(const std::vector<std::string>& texts) {
  return json(texts).dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string student_json(const Student& student) {
  return fmt::format(
      R"({{"id": {}, "name": {}, "late": {}{}{}{}{}}})", json_string(student.id),
      json_string(student.name), student.late, optional_member("system", student.system),
      optional_member("account", student.account), optional_member("team", student.team),
      student.aliases.empty() ? "" : R"(, "aliases": )" + strings_json(student.aliases));
}

std::string adjustment_member(const Adjustment& adjustment) {
  if (adjustment.note.empty()) return "";
  return fmt::format(
      R"(, "adjustment": {{"note": {}, "earned": {}, "total": {}, "excused": {}, "by_teacher": {}}})",
      json_string(adjustment.note), number(adjustment.earned), number(adjustment.total),
      adjustment.excused, adjustment.by_teacher);
}

std::string test_json(const std::string& quoted_name, const TestResult& test) {
  std::string text = fmt::format(
      R"({{"name": {}, "verdict": "{}", "cpu_ms": {}, "wall_ms": {}, "memory_kib": {}, )"
      R"("cached": {}, "message": {})",
      quoted_name, to_string(test.verdict), to_milliseconds(test.cpu), to_milliseconds(test.wall),
      test.memory.count >> 10, test.cached, json_string(test.message));
  text += optional_member("detail", test.detail);
  text += optional_member("output_digest", test.output_digest);
  if (test.credit) text += R"(, "credit": )" + number(test.credit);
  if (test.points) text += R"(, "points": )" + number(test.points);
  if (test.wall_clock_only) text += R"(, "wall_clock_only": true)";
  if (test.near_miss != 0)
    text += R"(, "near_miss": )" + strings_json(near_miss_names(test.near_miss));
  return text + "}";
}

std::string counterexample_json(const std::optional<FailingInput>& found) {
  if (!found) return "null";
  return fmt::format(
      R"({{"verdict": "{}", "message": {}, "input": {}, "expected": {}, "output": {}{}}})",
      to_string(found->verdict), json_string(found->message), json_string(found->input),
      found->expected ? json_string(*found->expected) : "null", json_string(found->output),
      optional_member("detail", found->detail));
}

// Writes `count` items, each on a line that starts with `indent`.
void write_list(Output& output, std::size_t count, std::string_view indent,
                const auto& write_item) {
  output << "[";
  for (std::size_t i = 0; i < count; ++i) {
    output << (i == 0 ? "\n" : ",\n") << indent;
    write_item(i);
  }
  output << "]";
}

void write_submission(const Results& results, const std::vector<std::string>& quoted_test_names,
                      const SubmissionResult& submission, bool with_files, Output& output) {
  output << fmt::format(
      R"({{"name": {}, "verdict": "{}", "score": {}, "message": {}, "language": {},{})"
      "\n    \"student\": {}, \"limits\": {},\n    \"groups\": ",
      json_string(submission.name), to_string(submission.verdict), number(submission.score),
      json_string(submission.message), json_string(submission.language),
      submission.unreadable ? R"( "unreadable": true,)" : "", student_json(submission.student),
      limits_json(submission.limits));
  write_list(output, submission.groups.size(), "     ", [&](std::size_t i) {
    output << fmt::format(
        R"({{"name": {}, "verdict": "{}", "score": {}}})", json_string(results.groups[i].name),
        to_string(submission.groups[i].verdict), number(submission.groups[i].score));
  });
  output << ",\n    \"tests\": ";
  write_list(output, submission.tests.size(), "     ", [&](std::size_t i) {
    output << test_json(quoted_test_names[i], submission.tests[i]);
  });
  if (submission.hunted) {
    output << ",\n    \"counterexample\": " << counterexample_json(submission.counterexample);
  }
  if (with_files) {
    write_list(
        output << ",\n    \"files\": ", submission.files.size(), "     ", [&](std::size_t i) {
          const SourceFile& file = submission.files[i];
          output << fmt::format(R"({{"name": {}, "whole": {}, "text": {}}})",
                                json_string(file.name), file.is_whole, json_string(file.text));
        });
  }
  output << adjustment_member(submission.adjustment) << optional_member("doubt", submission.doubt);
  output << "}";
}

void write_run_members(const Results& results, bool with_files, Output& output) {
  if (results.has_own_checker) output << R"("own_checker": true, )";
  output << fmt::format(R"("problem": {}, "max_score": {}, "limits": {}, "sandbox": {},)"
                        "\n \"warnings\": {},\n \"groups\": ",
                        json_string(results.problem), number(results.max_score),
                        limits_json(results.limits), json_string(results.sandbox),
                        strings_json(results.warnings));
  write_list(output, results.groups.size(), "   ", [&](std::size_t i) {
    const GroupInfo& group = results.groups[i];
    output << fmt::format(R"({{"name": {}, "public": {}, "max_score": {}}})",
                          json_string(group.name), group.is_public, number(group.max_score));
  });
  std::vector<std::string> quoted_names;
  output << ",\n \"tests\": ";
  write_list(output, results.tests.size(), "   ", [&](std::size_t i) {
    const TestInfo& test = results.tests[i];
    output << fmt::format(R"({{"name": {}, "group": {}{}{}{}}})",
                          quoted_names.emplace_back(json_string(test.name)), test.group,
                          optional_member("input_digest", test.input_digest),
                          optional_member("answer_digest", test.answer_digest),
                          optional_member("input_head", test.input_head));
  });
  output << ",\n \"submissions\": ";
  write_list(output, results.submissions.size(), "   ", [&](std::size_t i) {
    write_submission(results, quoted_names, results.submissions[i], with_files, output);
  });
}

void write_totals(const std::vector<Results>& runs, Output& output) {
  const std::vector<Standing> rows = standings(runs);
  output << ",\n \"max_total\": " << number(max_total(runs)) << ", \"totals\": ";
  write_list(output, rows.size(), "   ", [&](std::size_t i) {
    output << fmt::format(R"({{"name": {}, "verdict": "{}", "score": {}}})",
                          json_string(rows[i].name), verdict_text(rows[i]), number(rows[i].score));
  });
}

std::optional<double> read_number(const json& object, const char* key) {
  const auto member = object.find(key);
  if (member == object.end() || member->is_null()) return std::nullopt;
  return member->get<double>();
}

Duration read_milliseconds(const json& object, const char* key) {
  return from_seconds(object.at(key).get<double>() / 1000);
}

Verdict read_verdict(const json& object) {
  const std::string text = object.at("verdict");
  if (const std::optional<Verdict> verdict = parse_verdict(text)) return *verdict;
  throw std::invalid_argument(fmt::format("unknown verdict '{}'", printable_line(text)));
}

Limits read_limits(const json& limits) {
  return {read_milliseconds(limits, "time_ms"), kibibytes(limits.at("memory_kib")),
          kibibytes(limits.at("output_kib"))};
}

TestResult read_test(const json& object) {
  TestResult test;
  test.verdict = read_verdict(object);
  test.cpu = read_milliseconds(object, "cpu_ms");
  test.wall = read_milliseconds(object, "wall_ms");
  test.memory = kibibytes(object.at("memory_kib"));
  test.cached = object.at("cached");
  test.message = object.value("message", "");
  test.detail = object.value("detail", "");
  test.output_digest = object.value("output_digest", "");
  test.credit = read_number(object, "credit");
  test.points = read_number(object, "points");
  test.wall_clock_only = object.value("wall_clock_only", false);
  const auto names = object.value("near_miss", std::vector<std::string>{});
  for (unsigned bit = 1; bit <= kExitCode && !names.empty(); bit <<= 1) {
    if (std::ranges::count(names, near_miss_names(bit)[0]) > 0) test.near_miss |= bit;
  }
  return test;
}

std::optional<FailingInput> read_counterexample(const json& object) {
  if (object.is_null()) return std::nullopt;
  FailingInput found{.verdict = read_verdict(object),
                     .message = object.at("message"),
                     .detail = object.value("detail", ""),
                     .input = object.at("input"),
                     .output = object.at("output")};
  if (!object.at("expected").is_null()) found.expected = object.at("expected").get<std::string>();
  return found;
}

SubmissionResult read_submission(const json& object) {
  SubmissionResult submission;
  submission.name = object.at("name");
  submission.verdict = read_verdict(object);
  submission.score = read_number(object, "score");
  submission.message = object.at("message");
  submission.language = object.at("language");
  submission.unreadable = object.value("unreadable", false);
  submission.limits = read_limits(object.at("limits"));
  const json& student = object.at("student");
  submission.student = {student.at("id"),
                        student.at("name"),
                        student.at("late"),
                        student.value("system", ""),
                        student.value("account", ""),
                        student.value("aliases", std::vector<std::string>{}),
                        student.value("team", "")};
  submission.doubt = object.value("doubt", "");
  if (const auto found = object.find("adjustment"); found != object.end()) {
    submission.adjustment = {found->at("note"), read_number(*found, "earned"),
                             read_number(*found, "total"), found->at("excused"),
                             found->at("by_teacher")};
  }
  for (const json& group : object.at("groups")) {
    submission.groups.push_back({read_verdict(group), read_number(group, "score")});
  }
  for (const json& test : object.at("tests")) submission.tests.push_back(read_test(test));
  submission.hunted = object.contains("counterexample");
  submission.counterexample = read_counterexample(object.value("counterexample", json()));
  for (const json& file : object.value("files", json::array())) {
    submission.files.push_back({file.at("name"), file.at("text"), file.at("whole")});
  }
  return submission;
}

Results read_run(const json& object) {
  Results results;
  results.problem = object.at("problem");
  results.max_score = read_number(object, "max_score");
  results.limits = read_limits(object.at("limits"));
  results.sandbox = object.at("sandbox");
  results.has_own_checker = object.value("own_checker", false);
  object.at("warnings").get_to(results.warnings);
  for (const json& group : object.at("groups")) {
    results.groups.push_back(
        {group.at("name"), group.at("public"), read_number(group, "max_score")});
  }
  for (const json& item : object.at("tests")) {
    TestInfo& test = results.tests.emplace_back();
    test.name = item.at("name");
    test.group = item.at("group");
    test.input_digest = item.value("input_digest", "");
    test.answer_digest = item.value("answer_digest", "");
    test.input_head = item.value("input_head", "");
    if (test.group >= results.groups.size()) throw std::invalid_argument("a test has no group");
  }
  for (const json& item : object.at("submissions")) {
    const SubmissionResult& submission = results.submissions.emplace_back(read_submission(item));
    if (submission.tests.size() != results.tests.size() ||
        submission.groups.size() > results.groups.size()) {
      throw std::invalid_argument("a submission's tests are not those of its problem");
    }
  }
  return results;
}

JsonExtras read_extras(const json& top) {
  const std::vector<std::string> ours = split_words(
      "format runs max_total totals problem max_score limits sandbox warnings groups tests "
      "submissions own_checker");
  JsonExtras extras;
  for (const auto& [key, value] : top.items()) {
    if (std::ranges::find(ours, key) == ours.end()) extras[key] = value.dump();
  }
  return extras;
}

}  // namespace

std::string json_string(std::string_view text) {
  if (text.empty()) return "\"\"";
  return json(text).dump(-1, ' ', false, json::error_handler_t::replace);
}

void write_json(const std::vector<Results>& runs, Output& output, const JsonExtras& extras) {
  output << fmt::format(R"({{"format": {}, )", kFormat);
  for (const auto& [key, value] : extras) output << json_string(key) << ": " << value << ",\n ";
  // The page that is made of merged shards shows the source, like any other.
  const bool with_files = extras.contains("shard");
  if (runs.size() == 1) {
    write_run_members(runs.front(), with_files, output);
  } else {
    output << "\"runs\": ";
    write_list(output, runs.size(), "", [&](std::size_t i) {
      write_run_members(runs[i], with_files, output << "{");
      output << "}";
    });
    write_totals(runs, output);
  }
  output << "}\n";
}

ResultsFile read_json(const fs::path& file) {
  const Position at{file.string()};
  const auto not_results = [&](const std::exception& error) {
    return UserError(at, fmt::format("this is not a results file of judge --json ({})",
                                     printable_line(error.what())));
  };
  try {
    const json top = json::parse(read_file(file));
    if (const int format = top.at("format"); format != kFormat) {
      throw UserError(at, fmt::format("results format {} is {} than format {}, which this version "
                                      "of Gauntlet reads",
                                      format, format > kFormat ? "newer" : "older", kFormat));
    }
    ResultsFile contents{{}, read_extras(top)};
    if (!top.contains("runs")) {
      contents.runs.push_back(read_run(top));
      return contents;
    }
    for (const json& run : top.at("runs")) contents.runs.push_back(read_run(run));
    return contents;
  } catch (const json::exception& error) {
    throw not_results(error);
  } catch (const std::invalid_argument& error) {
    throw not_results(error);
  }
}

}  // namespace gauntlet::judge
