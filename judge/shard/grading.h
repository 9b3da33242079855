#pragma once

#include <vector>

#include "judge/assignment/plan.h"
#include "judge/shard/shard_file.h"

// Bulk grading in shards. The items that are split are hand-ins: all of a student's problems fall
// to one shard.
namespace gauntlet::judge {

// Cuts `jobs`, which were prepared from `plan`, down to the shard's part, grades and finishes that,
// and stamps `extras`.
std::vector<Results> grade_shard(const Plan& plan, std::vector<GradeJob>& jobs, const Shard& shard,
                                 const GradeOptions& options, JsonExtras& extras, Host& host);

// What grading without shards gives.
std::vector<Results> merge_gradings(std::vector<ShardFile> files);

}  // namespace gauntlet::judge
