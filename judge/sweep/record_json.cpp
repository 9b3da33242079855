#include "judge/sweep/record_json.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"

namespace gauntlet::judge::sweeps {

std::string json_text(const CellRecord& record) {
  std::string text = fmt::format(R"({{"verdict": "{}")", to_string(record.verdict));
  if (record.score) text += fmt::format(R"(, "score": {})", *record.score);
  if (record.cpu) text += fmt::format(R"(, "cpu_ms": {})", to_milliseconds(*record.cpu));
  if (record.timeouts) text += R"(, "timeouts": true)";
  if (record.near_limit) text += R"(, "near_limit": true)";
  if (record.memory) text += fmt::format(R"(, "peak_kib": {})", record.memory->count >> 10);
  std::vector<std::string> groups;
  groups.reserve(record.group_cpu.size());
  for (const auto& [name, cpu] : record.group_cpu) {
    groups.push_back(fmt::format("{}: {}", nlohmann::json(name).dump(), to_milliseconds(cpu)));
  }
  if (!groups.empty()) text += fmt::format(R"(, "group_ms": {{{}}})", join(groups, ", "));
  if (!record.tests.empty()) text += R"(, "tests": )" + nlohmann::json(record.tests).dump();
  return text + "}";
}

std::string json_text(const GroupRecord& record) {
  return fmt::format(R"({{"tests": {}, "inputs": {}, "answers": {}}})", record.tests,
                     nlohmann::json(record.inputs).dump(), nlohmann::json(record.answers).dump());
}

void from_json(const nlohmann::json& object, CellRecord& record) {
  const std::string text = object.at("verdict");
  const std::optional<Verdict> verdict = parse_verdict(text);
  if (!verdict) throw std::invalid_argument(fmt::format("unknown verdict '{}'", text));
  record = {.verdict = *verdict,
            .timeouts = object.value("timeouts", false),
            .near_limit = object.value("near_limit", false),
            .tests = object.value("tests", "")};
  if (object.contains("peak_kib")) record.memory = kibibytes(object.at("peak_kib"));
  for (const auto& [name, time] : object.value("group_ms", std::map<std::string, double>())) {
    record.group_cpu[name] = from_seconds(time / 1000);
  }
  if (object.contains("score")) record.score = object.at("score").get<double>();
  if (object.contains("cpu_ms"))
    record.cpu = from_seconds(object.at("cpu_ms").get<double>() / 1000);
}

void from_json(const nlohmann::json& object, GroupRecord& record) {
  record = {object.at("tests"), object.at("inputs"), object.at("answers")};
}

}  // namespace gauntlet::judge::sweeps
