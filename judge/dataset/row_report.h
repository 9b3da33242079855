#pragma once

#include "core/base/terminal.h"
#include "core/cli/command.h"
#include "core/cli/output.h"
#include "judge/dataset/tally.h"

namespace gauntlet::judge {

// --jsonl, --pass-at
std::vector<Option> row_report_options();

// Throws a UserError for the first option that is given and is not among `allowed`.
void allow_only(const Arguments& arguments, const std::vector<Option>& allowed,
                std::string_view work);

// Where a data set's results go: --jsonl as they come, then the summary and its --json.
class RowReport {
 public:
  // A shard's file appears whole or not at all; any other is opened with its first result.
  explicit RowReport(const Arguments& arguments);

  void add(const RowResult& result, const std::optional<RowStamp>& stamp = {});
  ExitStatus finish(std::size_t problems);

 private:
  Output& output();

  const OutputFile rows_;
  const OutputFile summary_;
  const Output::Mode mode_;
  std::optional<Output> output_;
  RowTally tally_;
  std::optional<Progress> progress_{std::in_place, "judging", 0};
  std::size_t count_ = 0;
  std::vector<std::string> noted_;  // the messages of the first few JEs
};

}  // namespace gauntlet::judge
