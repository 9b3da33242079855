#include "judge/dataset/grade_rows.h"

#include <algorithm>
#include <list>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/install.h"
#include "core/base/text.h"
#include "core/cli/common_options.h"
#include "core/cli/protect.h"
#include "core/run/building.h"
#include "judge/cluster/cluster_run.h"
#include "judge/dataset/row_report.h"
#include "judge/dataset/stream.h"

namespace gauntlet::judge {
namespace {

// The options that can change a result.
std::vector<Option> judging_options() {
  return {{"time"},        {"memory"},   {"checker"},  {"input-file"},
          {"output-file"}, {"language"}, {"fail-fast"}};
}

std::vector<Option> row_output_options() {
  std::vector<Option> options = row_report_options();
  options.push_back({"json"});
  return options;
}

void check_row_arguments(const Arguments& arguments) {
  std::vector<Option> allowed = judging_options();
  for (const auto& more : {row_output_options(), distribution_options(), host_options()}) {
    allowed.insert(allowed.end(), more.begin(), more.end());
  }
  allow_only(arguments, allowed, "a data set's rows");
  const fs::path problems = arguments.operands[0];
  const fs::path programs = arguments.operands[1];
  if (arguments.operands.size() > 2 || fs::is_directory(programs)) {
    throw UserError(
        "give the programs as one file of rows; 'cat FILES | judge PROBLEMS -' joins several");
  }
  if (problems == "-") throw UserError("only the programs can come from standard input");
  if (!is_rows_file(problems) &&
      (fs::is_directory(problems) || !fs::exists(problems) || extension_of(problems) == ".yaml")) {
    throw UserError(
        fmt::format("rows of programs need rows of problems, which 'judge export {} -o "
                    "FILE.jsonl' writes",
                    shell_quoted(problems.string())));
  }
  if (!arguments.has("shard") && !arguments.has("slurm")) return;
  if (!fs::is_regular_file(problems) || !fs::is_regular_file(programs)) {
    throw UserError("every shard reads the problems and the programs, so both must be files");
  }
}

std::size_t count_programs(const fs::path& file) {
  std::size_t count = 0;
  for (ProgramRows programs(file); programs.next();) ++count;
  return count;
}

// Of all that the shards of one run must agree on.
Digest digest_of_run(const Arguments& arguments, const ProblemRows& rows, const Problem& given,
                     Host& host) {
  std::vector<std::string> fields = {std::string(version()), rows.digest(),
                                     hash_file(arguments.operands[1]),
                                     digest_of_programs(given, host.toolchains)};
  for (const Option& option : judging_options()) {
    fields.push_back(hash_fields(option_words(arguments, option.name)));
  }
  return hash_fields(fields).substr(0, 16);
}

// A shard's file, at its next row.
struct ShardCursor {
  explicit ShardCursor(const fs::path& path) : file(path), reader(path) {}

  bool advance() {
    const std::optional<Row> row = reader.next();
    if (!row) return false;
    try {
      if (!row->fault.empty()) throw UserError(row->fault);
      std::tie(result, stamp) = parse_shard_row(row->text);
    } catch (const UserError& error) {
      throw UserError(Position{file.string(), static_cast<int>(row->line)}, error.what());
    }
    return true;
  }

  fs::path file;
  RowReader reader;
  RowResult result;
  RowStamp stamp;
};

// Gives `take` every result in order, and returns the number of problems.
std::size_t join_shards(const std::vector<fs::path>& files,
                        const std::function<void(const RowResult&)>& take) {
  std::list<ShardCursor> shards;
  for (const fs::path& file : files) {
    if (!shards.emplace_back(file).advance()) shards.pop_back();
  }
  if (shards.empty()) throw UserError("there are no results to merge");
  const RowStamp whole = shards.front().stamp;
  const std::string first = shards.front().file.string();
  std::size_t position = 0;
  for (; !shards.empty(); ++position) {
    const auto next = std::ranges::min_element(
        shards, {}, [](const ShardCursor& shard) { return shard.stamp.position; });
    if (next->stamp.run != whole.run) {
      throw UserError(
          fmt::format("{} and {} are not shards of the same run: they differ in their "
                      "problems, programs, options or version of Gauntlet",
                      first, next->file.string()));
    }
    if (next->stamp.position < position) {
      throw UserError(fmt::format("a shard is repeated: {} holds a result that another has too",
                                  next->file.string()));
    }
    if (next->stamp.position > position) break;
    take(next->result);
    if (!next->advance()) shards.erase(next);
  }
  if (position == whole.programs) return whole.problems;
  throw UserError(fmt::format("a shard is missing or cut short: none has program {} of {}",
                              position + 1, whole.programs));
}

ExitStatus report_shards(const std::vector<fs::path>& files, RowReport& report) {
  join_shards(files, [](const RowResult&) {});  // so that a refusal writes nothing
  return report.finish(join_shards(files, [&](const RowResult& result) { report.add(result); }));
}

std::vector<fs::path> row_shards_among(const std::vector<std::string>& operands) {
  std::vector<fs::path> files;
  for (const fs::path operand : operands) {
    for (const fs::path& file :
         fs::is_directory(operand) ? list_files(operand) : std::vector{operand}) {
      if (is_rows_file(file) && extension_of(file) != ".json") files.push_back(file);
    }
  }
  return files;
}

}  // namespace

bool names_rows(const Arguments& arguments) {
  const std::string& programs = arguments.operands.at(1);
  return arguments.has("jsonl") || arguments.has("pass-at") || programs == "-" ||
         (is_rows_file(programs) && is_rows_file(arguments.operands[0]));
}

ExitStatus grade_rows(const Arguments& arguments) {
  check_row_arguments(arguments);
  const Distribution distribution = read_distribution(arguments, row_report_options());
  const RowOptions options{read_overrides(arguments), arguments.text("language").value_or("python"),
                           arguments.has("fail-fast")};
  Problem given;
  apply_overrides(options.overrides, given);
  protect(given, *arguments.guard);
  RowReport report(arguments);
  Host host(read_host_options(arguments));
  const fs::path programs = arguments.operands[1];
  ExitStatus status = ExitStatus::kOk;
  if (distribution.cluster) {
    run_on_cluster({"", "jsonl"}, count_programs(programs), *distribution.cluster,
                   [&](const fs::path& folder) {
                     status = report_shards(row_shards_among({folder.string()}), report);
                   });
    return status;
  }

  const ProblemRows rows(arguments.operands[0], host.cache);
  constexpr std::size_t kMostNamed = 20;
  for (std::size_t i = 0; i < rows.faults().size() && i <= kMostNamed; ++i) {
    note("error: " + (i < kMostNamed ? rows.faults()[i]
                                     : fmt::format("and {} more", rows.faults().size() - i)));
    status = ExitStatus::kBadInput;
  }
  std::optional<RowStamp> stamp;
  if (distribution.shard) {
    stamp = {digest_of_run(arguments, rows, given, host), 0, count_programs(programs), rows.size()};
  }
  bool has_programs = false;
  const auto wanted = [&](std::size_t position) {
    has_programs = true;
    return !stamp || distribution.shard->owns(position, stamp->programs);
  };
  const auto deliver = [&](const RowResult& result, std::size_t position) {
    if (stamp) stamp->position = position;
    report.add(result, stamp);
  };
  grade_stream(rows, {programs, wanted, deliver}, options, host);
  if (!has_programs && programs != "-") {
    throw UserError(Position{programs.string()}, "there are no programs in it");
  }
  return std::max(status, report.finish(rows.size()));
}

bool names_row_shards(const Arguments& arguments) {
  return arguments.has("jsonl") || arguments.has("pass-at") ||
         !row_shards_among(arguments.operands).empty();
}

ExitStatus merge_rows(const Arguments& arguments) {
  allow_only(arguments, row_output_options(), "the shards of a data set");
  std::vector<fs::path> files;
  for (const std::string& operand : arguments.operands) {
    const std::vector<fs::path> found =
        fs::is_directory(operand) ? row_shards_among({operand}) : std::vector<fs::path>{operand};
    files.insert(files.end(), found.begin(), found.end());
  }
  for (const fs::path& file : files) arguments.guard->reads(file);
  RowReport report(arguments);
  return report_shards(files, report);
}

}  // namespace gauntlet::judge
