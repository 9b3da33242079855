#include "judge/dataset/row_report.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kMostNoted = 20;

std::vector<std::size_t> read_ks(const Arguments& arguments) {
  std::vector<std::size_t> ks;
  const std::optional<Node> list = arguments.value("pass-at");
  if (!list) return ks;
  for (const std::string& word : split(list->text, ',')) {
    ks.push_back(parse_count(trim(word)).value_or(0));
    if (ks.back() == 0) list->fail("expected numbers from 1, such as 1,10,100");
  }
  return ks;
}

}  // namespace

std::vector<Option> row_report_options() {
  return {output_option("jsonl", "FILE", Writes::kReport,
                        "for a data set: write a row for each program; '-' is standard output"),
          {"pass-at", "K,...", "for a data set: the k of pass@k (default: 1, 5, 10 and 100)"}};
}

void allow_only(const Arguments& arguments, const std::vector<Option>& allowed,
                std::string_view work) {
  for (const auto& [name, values] : arguments.options) {
    if (std::ranges::find(allowed, name, &Option::long_name) != allowed.end()) continue;
    throw UserError(fmt::format("--{} does not apply to {}", name, work));
  }
}

RowReport::RowReport(const Arguments& arguments)
    : rows_(arguments.output("jsonl")),
      summary_(arguments.output("json")),
      mode_(arguments.has("shard") ? Output::Mode::kWhole : Output::Mode::kInPlace),
      tally_(read_ks(arguments)) {}

Output& RowReport::output() {
  if (!output_) output_.emplace(rows_, mode_);
  return *output_;
}

void RowReport::add(const RowResult& result, const std::optional<RowStamp>& stamp) {
  tally_.add(result);
  if (rows_) (output() << format_row(result, stamp)).flush();
  if (!rows_.is_standard_output()) progress_->show(counted(++count_, "program"));
  if (result.verdict != Verdict::kJE || noted_.size() > kMostNoted ||
      std::ranges::count(noted_, result.message) > 0) {
    return;
  }
  noted_.push_back(result.message);
  if (noted_.size() > kMostNoted) {
    note("error: there are more such faults; each has the verdict JE in --jsonl");
  } else {
    note("error: " + (result.problem ? fmt::format("the program on line {}: ", result.line) : "") +
         result.message);
  }
}

ExitStatus RowReport::finish(std::size_t problems) {
  if (rows_) output().finish();
  progress_.reset();
  const std::string summary = tally_.text(problems);
  if (rows_.is_standard_output() || summary_.is_standard_output()) {
    note(trim(summary));
  } else {
    fmt::print("{}", summary);
    std::fflush(stdout);
  }
  if (summary_) write_output(summary_, tally_.json(problems));
  return tally_.exit_status();
}

}  // namespace gauntlet::judge
