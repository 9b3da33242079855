#include "judge/dataset/row_result.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/config/json.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kShardRowFormat = 1;

std::optional<std::size_t> count_in(const JsonObject& object, std::string_view key) {
  const std::optional<Json> value = object.find(key);
  if (!value) return std::nullopt;
  if (const auto count = parse_count(value->source())) return count;
  throw UserError(fmt::format("'{}' is no count", key));
}

}  // namespace

std::string format_row(const RowResult& result, const std::optional<RowStamp>& stamp) {
  std::string text =
      fmt::format(R"({{"id": {}, "verdict": "{}", "passed": {}, "tests": {}, "line": {})",
                  result.id, to_string(result.verdict), result.passed, result.tests, result.line);
  const auto add = [&](const char* key, const auto& value) {
    text += fmt::format(", \"{}\": {}", key, value);
  };
  if (result.index) add("index", *result.index);
  if (result.skipped > 0) add("skipped", result.skipped);
  if (result.test > 0) add("test", result.test);
  if (!result.message.empty()) add("message", json_quoted(result.message));
  if (!result.reference.empty()) add("reference_fails", json_quoted(result.reference));
  if (stamp) {
    text += fmt::format(R"(, "shard": {{"format": {}, "run": "{}")", kShardRowFormat, stamp->run);
    add("position", stamp->position);
    add("programs", stamp->programs);
    add("problems", stamp->problems);
    if (result.problem) add("problem", *result.problem);
    if (result.machine_fault) add("machine_fault", true);
    text += '}';
  }
  return text + "}\n";
}

std::pair<RowResult, RowStamp> parse_shard_row(std::string_view line) {
  const JsonObject row(Json::parse(line));
  if (!row.find("shard")) {
    throw UserError("these are not the results of a shard; write those with --shard I/N");
  }
  const JsonObject shard(row.get("shard"));
  if (count_in(shard, "format") > kShardRowFormat) throw UserError("this needs a newer Gauntlet");
  const std::optional<Verdict> verdict = parse_verdict(row.text("verdict"));
  if (!verdict) throw UserError("it has no verdict");
  return {{.id = row.find("id") ? row.get("id").on_one_line() : "null",
           .verdict = *verdict,
           .passed = count_in(row, "passed").value_or(0),
           .tests = count_in(row, "tests").value_or(0),
           .skipped = count_in(row, "skipped").value_or(0),
           .line = count_in(row, "line").value_or(0),
           .index = count_in(row, "index"),
           .test = count_in(row, "test").value_or(0),
           .message = row.text("message"),
           .reference = row.text("reference_fails"),
           .problem = count_in(shard, "problem"),
           .machine_fault = shard.find("machine_fault").has_value()},
          {shard.text("run"), count_in(shard, "position").value_or(0),
           count_in(shard, "programs").value_or(0), count_in(shard, "problems").value_or(0)}};
}

}  // namespace gauntlet::judge
