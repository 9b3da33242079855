#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "judge/sweep/record.h"

// The JSON form of records, which baselines and reports share.
namespace gauntlet::judge::sweeps {

// One line each.
std::string json_text(const CellRecord& record);
std::string json_text(const GroupRecord& record);

// These throw nlohmann's exceptions, or std::invalid_argument.
void from_json(const nlohmann::json& object, CellRecord& record);
void from_json(const nlohmann::json& object, GroupRecord& record);

}  // namespace gauntlet::judge::sweeps
