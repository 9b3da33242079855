#include "judge/sweep/record_json.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gauntlet::judge::sweeps {

std::string json_text(const CellRecord& record) {
  std::string text = fmt::format(R"({{"verdict": "{}")", to_string(record.verdict));
  if (record.score) text += fmt::format(R"(, "score": {})", *record.score);
  if (record.cpu) text += fmt::format(R"(, "cpu_ms": {})", to_milliseconds(*record.cpu));
  if (record.timeouts) text += R"(, "timeouts": true)";
  if (record.near_limit) text += R"(, "near_limit": true)";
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
            .near_limit = object.value("near_limit", false)};
  if (object.contains("score")) record.score = object.at("score").get<double>();
  if (object.contains("cpu_ms"))
    record.cpu = from_seconds(object.at("cpu_ms").get<double>() / 1000);
}

void from_json(const nlohmann::json& object, GroupRecord& record) {
  record = {object.at("tests"), object.at("inputs"), object.at("answers")};
}

}  // namespace gauntlet::judge::sweeps
