#include "judge/shard/grading.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/check/examiner.h"
#include "core/host/host.h"
#include "core/run/building.h"
#include "judge/grade/consensus.h"

namespace gauntlet::judge {
namespace {

// Of every job in full, since a shard's results do not tell of the other shards' submissions.
Fingerprint fingerprint_of(const std::vector<GradeJob>& jobs, const GradeOptions& options,
                           Host& host) {
  std::map<std::string, std::vector<std::string>> fields;
  fields["use of --fail-fast"] = {options.fail_fast ? "yes" : "no"};
  for (const GradeJob& job : jobs) {
    fields["problems"].push_back(job.problem->name);
    fields["problems' programs"].push_back(digest_of_programs(*job.problem, host.toolchains));
    fields["limits"].push_back(job.problem->limits.key());
    const Examiner examiner(*job.problem, host);
    fields["checkers"].push_back(examiner.key({.answer = "/dev/null"}, Scope::kAnyMachine));
    std::vector<std::string>& tests = fields["tests"];
    for (const Test& test : job.suite->tests) {
      tests.insert(tests.end(), {test.name, examiner.key(test, Scope::kAnyMachine)});
    }
    for (const Submission& submission : job.submissions) {
      fields["submissions"].push_back(hash_fields(
          {submission.name, submission.student.id,
           submission.unrunnable
               ? ""
               : digest_of_submission(*job.problem, submission.source, host.toolchains)}));
    }
  }
  Fingerprint fingerprint;
  for (const auto& [what, values] : fields) fingerprint[what] = hash_fields(values);
  return fingerprint;
}

Digest scoring_of(const std::vector<Results>& runs) {
  std::vector<std::string> fields;
  for (const Results& results : runs) {
    fields.push_back(fmt::format("{}", results.max_score.value_or(-1)));
    for (const GroupInfo& group : results.groups) {
      fields.push_back(fmt::format("{} {}", group.is_public, group.max_score.value_or(-1)));
    }
  }
  return hash_fields(fields);
}

// The places in the whole run of a shard's submissions.
std::vector<std::size_t> positions_of(const Shard& shard, std::size_t total) {
  std::vector<std::size_t> positions;
  for (std::size_t position = 0; position < total; ++position) {
    if (shard.owns(position, total)) positions.push_back(position);
  }
  return positions;
}

Results merge_run(std::vector<ShardFile>& files, std::size_t run) {
  const std::size_t total = files.front().stamp.total;
  std::map<std::size_t, SubmissionResult> rows;
  Results merged;
  for (ShardFile& file : files) {
    Results& part = file.contents.runs[run];
    // A shard is never smaller than this, which bounds the work that a damaged `total` can cause.
    if (part.submissions.size() < total / files.size()) refuse_incomplete(file);
    const std::vector<std::size_t> positions = positions_of(file.stamp.shard, total);
    if (part.submissions.size() != positions.size()) refuse_incomplete(file);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      rows[positions[i]] = std::move(part.submissions[i]);
    }
    part.submissions.clear();
    if (&file == &files.front()) merged = part;
    for (const std::string& warning : part.warnings) {
      if (std::ranges::count(merged.warnings, warning) == 0) merged.warnings.push_back(warning);
    }
    if (part.tests.size() != merged.tests.size()) refuse_incomplete(file);
    for (std::size_t test = 0; test < part.tests.size(); ++test) {
      std::string& head = merged.tests[test].input_head;
      if (head.empty()) head = part.tests[test].input_head;
    }
  }
  for (auto& [position, row] : rows) merged.submissions.push_back(std::move(row));
  warn_of_consensus(merged);
  return merged;
}

}  // namespace

std::vector<Results> grade_shard(const Plan& plan, std::vector<GradeJob>& jobs, const Shard& shard,
                                 const GradeOptions& options, JsonExtras& extras, Host& host) {
  ShardStamp stamp{shard, jobs.front().submissions.size(), plan.assignment.name,
                   fingerprint_of(jobs, options, host)};
  std::vector<std::string> terms;
  terms.reserve(plan.terms.size());
  for (const auto& [name, own] : plan.terms) terms.push_back(own.key());
  stamp.fingerprint["overrides or late penalties"] = hash_fields(terms);
  const std::vector<std::size_t> positions = positions_of(shard, stamp.total);
  for (GradeJob& job : jobs) {
    std::vector<Submission> all = std::exchange(job.submissions, {});
    for (const std::size_t position : positions) {
      job.submissions.push_back(std::move(all[position]));
    }
  }
  std::vector<Results> runs = grade(jobs, options, host);
  // Whether most submissions agree can be told only from all of them, when merging.
  for (Results& results : runs) results.warnings.clear();
  finish_runs(plan, runs);
  stamp.fingerprint["scoring"] = scoring_of(runs);
  add_stamp(stamp, extras);
  return runs;
}

std::vector<Results> merge_gradings(std::vector<ShardFile> files) {
  const std::size_t problems = files.front().contents.runs.size();
  for (const ShardFile& file : files) {
    if (problems == 0 || file.contents.runs.size() != problems) refuse_incomplete(file);
  }
  std::vector<Results> runs;
  runs.reserve(problems);
  for (std::size_t run = 0; run < problems; ++run) runs.push_back(merge_run(files, run));
  return runs;
}

}  // namespace gauntlet::judge
