#include "core/toolchain/job.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/cache/cache.h"
#include "core/workers/workers.h"

namespace gauntlet::toolchain {
namespace {

constexpr Bytes kMostOutput = mebibytes(512);
constexpr const char* kScriptFile = ".script";

}  // namespace

Digest Recipe::key() const {
  Words fields = {language->name,    tools.identity,
                  limits.key(),      language->precompiled_header,
                  language->warm_up, confined ? "confined" : ""};
  for (const Words& words :
       {flags, language->compile, language->compile_environment, language->precompile,
        language->environment, language->extensions, language->also_compiles, language->headers,
        language->prepare.command, language->prepare.flags, language->reads.environment,
        language->reads.list, language->reads.headers, language->reads.libraries}) {
    fields.push_back(hash_fields(words));
  }
  for (const Words& words : optional_flags) fields.push_back(hash_fields(words));
  if (!language->script.empty()) fields.push_back(read_file(language->script));
  return hash_fields(fields);
}

Words Recipe::compile_words() const {
  Placeholders values = tools.placeholders;
  values["flags"] = flags;
  for (const Words& set : optional_flags) append(values["flags"], set);
  Words words = language->compile;
  append(words, language->environment);
  append(words, language->compile_environment);
  return expand(words, values);
}

Limits compile_limits(const Language& language, const Source& source) {
  return {std::max(language.compile_time, source.least_compile_time),
          std::max(language.compile_memory, source.least_compile_memory), kMostOutput};
}

Placeholders values_of(const Job& job) {
  Placeholders values = job.values;
  values.insert(job.recipe.tools.placeholders.begin(), job.recipe.tools.placeholders.end());
  values["out"] = {kOutputFolder};
  values["precompiled"] = {};
  values["report"] = {kReportFile};
  values["included"] = {};
  if (!job.recipe.language->script.empty()) values["script"] = {kScriptFile};
  return values;
}

RunResult run_job(const Job& job, const fs::path& destination, Cache& cache, Worker& worker) {
  const Language& language = *job.recipe.language;
  Placeholders values = values_of(job);
  Program tool{.key = job.recipe.key(), .visible = job.recipe.tools.visible, .may_fork = true};
  if (!job.recipe.prepared.empty()) tool.visible.push_back(job.recipe.prepared);
  if (!job.readable.empty()) {
    tool.visible.push_back(job.readable);
    values["precompiled"] = {job.readable.string()};
  }
  const TempDir files(cache.scratch());
  job.files.write_to(files.path());
  if (mentions(job.command, "included") && job.files.link_included(files.path())) {
    values["included"] = {kIncludedFolder};
  }
  for (const std::string& folder : job.files.search) {
    values["included"].push_back("./" + folder);
    // A folder that is also searched last counts as the system's: late, and without warnings.
    std::erase_if(values["header_folders"], [&](const std::string& other) {
      return other == folder || other == "./" + folder;
    });
  }
  tool.command = expand(job.command, values);
  tool.environment = expand(language.environment, values);
  append(tool.environment, expand(language.compile_environment, values));
  if (job.reports) append(tool.environment, expand(language.reads.environment, values));

  RunRequest request{.program = &tool, .limits = job.recipe.limits, .lightly_watched = true};
  request.wall = 4 * request.limits.time + std::chrono::seconds(1);
  request.files = {{".", files.path()}};
  if (!language.script.empty()) request.files.push_back({kScriptFile, language.script});
  if (job.reports) request.collect = {kReportFile};
  if (job.files.scripted) {
    request.keep = {".", destination};
  } else if (mentions(job.command, "out")) {
    request.folders = {kOutputFolder};
    request.keep = {kOutputFolder, destination};
  }
  return worker.sandbox().run(request);
}

}  // namespace gauntlet::toolchain
