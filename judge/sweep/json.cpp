#include "judge/sweep/json.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "judge/sweep/coverage.h"
#include "judge/sweep/findings.h"
#include "judge/sweep/growth.h"
#include "judge/sweep/record_json.h"

namespace gauntlet::judge::sweeps {
namespace {

using nlohmann::json;

std::string text_of(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

// A list with a line for each item.
template <typename Items, typename Convert>
std::string list_of(const Items& items, const Convert& convert) {
  std::vector<std::string> lines;
  lines.reserve(items.size());
  for (const auto& item : items) lines.push_back("\n   " + text_of(convert(item)));
  return "[" + join(lines, ",") + "]";
}

json cell_json(const CellResult& cell) {
  json object = json::parse(json_text(cell.now));
  object.update({{"position", cell.position},
                 {"name", cell.name},
                 {"suite", cell.suite},
                 {"run", cell.run},
                 {"submission", cell.submission},
                 {"machine", cell.machine},
                 {"memory_kib", cell.memory.count >> 10},
                 {"slowest_test", cell.slowest_test},
                 {"message", cell.message},
                 {"unexpected", cell.unexpected},
                 {"varies", cell.varies},
                 {"program", cell.program},
                 {"folder", cell.folder},
                 {"may_skip", cell.may_skip},
                 {"slowest_group", cell.slowest_group},
                 {"reads", cell.reads},
                 {"detail", cell.detail},
                 {"changes", cell.changes}});
  if (cell.before) object["baseline"] = json::parse(json_text(*cell.before));
  if (const auto& point = cell.point) {
    object["size"] = {
        {"plot", point->plot}, {"variable", point->variable}, {"value", point->value}};
  }
  return object;
}

CellResult read_cell(const json& object) {
  CellResult cell{.position = object.at("position"),
                  .name = object.at("name"),
                  .suite = object.at("suite"),
                  .run = object.at("run"),
                  .submission = object.at("submission"),
                  .machine = object.at("machine"),
                  .program = object.value("program", ""),
                  .folder = object.value("folder", ""),
                  .may_skip = object.value("may_skip", false),
                  .now = object.get<CellRecord>(),
                  .memory = kibibytes(object.at("memory_kib")),
                  .slowest_test = object.at("slowest_test"),
                  .slowest_group = object.value("slowest_group", ""),
                  .reads = object.value("reads", std::vector<std::string>()),
                  .detail = object.value("detail", ""),
                  .changes = object.value("changes", ""),
                  .message = object.at("message"),
                  .unexpected = object.at("unexpected"),
                  .varies = object.at("varies")};
  if (object.contains("baseline")) cell.before = object.at("baseline").get<CellRecord>();
  if (const auto size = object.find("size"); size != object.end()) {
    cell.point = {size->at("plot"), size->at("variable"), size->at("value")};
  }
  return cell;
}

json groups_json(const SuiteRecord& suite) {
  json object = json::object();
  for (const auto& [name, group] : suite) object[name] = json::parse(json_text(group));
  return object;
}

json suite_json(const std::pair<const std::string, SuiteResult>& entry) {
  const auto& [name, suite] = entry;
  json object = {{"name", name}, {"groups", groups_json(suite.now)}, {"error", suite.error}};
  if (suite.before) object["baseline"] = groups_json(*suite.before);
  return object;
}

json finding_json(const Finding& finding) {
  return {{"kind", key_of(finding.kind)}, {"regression", finding.is_regression},
          {"subject", finding.subject},   {"message", finding.message},
          {"detail", finding.detail},     {"reproduce", finding.reproduce}};
}

json library_file_json(const Coverage::value_type& entry) {
  return {{"file", entry.first}, {"checked_by", entry.second}};
}

json curve_json(const Curve& curve) {
  const auto number = [](std::optional<double> value) { return value ? json(*value) : json(); };
  return {{"plot", curve.plot},
          {"submission", curve.submission},
          {"variable", curve.variable},
          {"time_exponent", number(curve.time_exponent)},
          {"baseline_time_exponent", number(curve.time_exponent_before)},
          {"memory_exponent", number(curve.memory_exponent)}};
}

SweepResults read_sweep(ResultsFile contents) {
  const json sweep = json::parse(contents.extras["sweep"]);
  SweepResults results{.name = sweep.at("name"),
                       .file = sweep.at("file"),
                       .command = sweep.at("command"),
                       .complete = sweep.at("complete"),
                       .slowdown = sweep.at("slowdown"),
                       .baseline = sweep.at("baseline"),
                       .baseline_exists = sweep.at("baseline_exists"),
                       .baseline_machine = sweep.at("baseline_machine"),
                       .missing = sweep.at("missing"),
                       .runs = std::move(contents.runs),
                       .library = sweep.value("library", std::vector<std::string>()),
                       .ignored = sweep.value("ignored", std::vector<std::string>())};
  for (const json& cell : json::parse(contents.extras["cells"]))
    results.cells.push_back(read_cell(cell));
  for (const json& object : json::parse(contents.extras["suites"])) {
    SuiteResult& suite = results.suites[object.at("name")];
    suite = {.now = object.at("groups"), .error = object.at("error")};
    if (object.contains("baseline")) suite.before = object.at("baseline").get<SuiteRecord>();
  }
  return results;
}

SweepResults read_sweep(ShardFile& file) {
  try {
    SweepResults part = read_sweep(std::move(file.contents));
    for (const CellResult& cell : part.cells) {
      if (!part.suites.contains(cell.suite)) refuse_incomplete(file);
    }
    return part;
  } catch (const json::exception&) {
    refuse_incomplete(file);
  } catch (const std::invalid_argument&) {
    refuse_incomplete(file);
  }
}

template <typename T>
void move_all(std::vector<T>& from, std::vector<T>& to) {
  std::ranges::move(from, std::back_inserter(to));
}

}  // namespace

JsonExtras sweep_members(const SweepResults& results) {
  return {{"sweep", text_of({{"name", results.name},
                             {"file", results.file},
                             {"command", results.command},
                             {"complete", results.complete},
                             {"slowdown", results.slowdown},
                             {"baseline", results.baseline},
                             {"baseline_exists", results.baseline_exists},
                             {"baseline_machine", results.baseline_machine},
                             {"missing", results.missing},
                             {"library", results.library},
                             {"ignored", results.ignored}})},
          {"cells", list_of(results.cells, cell_json)},
          {"suites", list_of(results.suites, suite_json)},
          {"findings", list_of(findings_of(results), finding_json)},
          {"library", list_of(coverage_of(results), library_file_json)},
          {"growth", list_of(curves_of(results), curve_json)}};
}

bool is_sweep(const ShardFile& file) { return file.contents.extras.contains("sweep"); }

SweepResults merge_sweeps(std::vector<ShardFile> files) {
  SweepResults merged;
  std::map<std::string, const ShardFile*> builder_of;
  for (ShardFile& file : files) {
    SweepResults part = read_sweep(file);
    for (const auto& [name, suite] : part.suites) {
      const ShardFile* first = builder_of.emplace(name, &file).first->second;
      const SuiteResult& known = merged.suites.emplace(name, suite).first->second;
      if (known.now != suite.now) refuse_mismatch(*first, file, "the tests of " + name);
    }
    if (&file == &files.front()) {
      merged = std::move(part);
      continue;
    }
    move_all(part.cells, merged.cells);
    move_all(part.missing, merged.missing);
    move_all(part.runs, merged.runs);
  }
  put_in_order(merged);
  const std::size_t total = files.front().stamp.total;
  for (std::size_t position = 0; position < total; ++position) {
    if (position < merged.cells.size() && merged.cells[position].position == position) continue;
    for (const ShardFile& file : files) {
      if (file.stamp.shard.owns(position, total)) refuse_incomplete(file);
    }
  }
  return merged;
}

}  // namespace gauntlet::judge::sweeps
