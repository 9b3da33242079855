#pragma once

#include <optional>
#include <string>

#include "core/base/hash.h"
#include "core/verdict/verdict.h"

namespace gauntlet::judge {

// What one program of a data set got. It holds no measurement, so it repeats from run to run.
struct RowResult {
  std::string id = "null";  // as JSON
  Verdict verdict = Verdict::kJE;
  std::size_t passed = 0;
  std::size_t tests = 0;
  std::size_t skipped = 0;
  std::size_t line = 0;              // of the program's row
  std::optional<std::size_t> index;  // in that row's list
  std::size_t test = 0;              // that gave the verdict, from 1; 0 for none
  std::string message;
  std::string reference;  // how the problem's own solution fails; on its first program only

  std::optional<std::size_t> problem;  // an index into the file of problems
  bool machine_fault = false;          // a JE that is not the rows'
};

// What a shard's row says of the whole run.
struct RowStamp {
  Digest run;
  std::size_t position = 0;  // among the programs
  std::size_t programs = 0;
  std::size_t problems = 0;
};

// One line of JSON.
std::string format_row(const RowResult& result, const std::optional<RowStamp>& stamp = {});
// A line that has a stamp; any other is a UserError.
std::pair<RowResult, RowStamp> parse_shard_row(std::string_view line);

}  // namespace gauntlet::judge
