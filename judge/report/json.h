#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/cli/output.h"
#include "judge/results/results.h"

// The JSON report, whose fields docs/results.md lists.
namespace gauntlet::judge {

// Further members of the top object, such as a shard's identity: JSON text by key.
using JsonExtras = std::map<std::string, std::string>;

// One run is written as the top object itself, and any other number under "runs".
void write_json(const std::vector<Results>& runs, Output& output, const JsonExtras& extras = {});

struct ResultsFile {
  std::vector<Results> runs;
  JsonExtras extras;
};

// What write_json() was given. Any other file, or a newer format, is a UserError.
ResultsFile read_json(const fs::path& file);

// `text` as a JSON string, in which bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

}  // namespace gauntlet::judge
