#include "gen/suite/earlier.h"

#include <atomic>

#include <fmt/core.h>

#include "core/host/host.h"

namespace gauntlet::gen {
namespace {

// As 0.2.0 recorded it for a problem with no validators. With some, it held this machine's builds.
Digest earlier_key(const Problem& problem, const Drafter& drafter) {
  const Node& recipe = drafter.group.recipe;
  const Node* require = recipe.find("require");
  const Digest rules = hash_fields(
      {"0.2.0", problem.input.value().to_string(), problem.constants.to_string(), hash_fields({}),
       drafter.group.name, require != nullptr ? require->to_string() : ""});
  return hash_fields({rules, recipe.to_string(), std::to_string(drafter.seed), "", ""});
}

}  // namespace

std::vector<TestRecord> earlier_default_suite(const Problem& problem, const Drafter& drafter,
                                              Host& host) {
  const SuiteFolder& folder = drafter.folder;
  if (drafter.group.recipe.find("input") != nullptr || folder.is_in_cache() ||
      folder.manifest().seed != drafter.seed)
    return {};
  const std::string start = drafter.group.test_name("");
  Digest key = earlier_key(problem, drafter);
  for (const TestRecord& record : folder.manifest().tests) {
    // Only its default suites had a test such as "31-random-5".
    const std::string_view name = record.name;
    if (!drafter.validators.empty() && name.starts_with(start) &&
        name.substr(start.size()).find("-random") == 2) {
      key = record.input.key;
    }
  }
  std::vector<TestRecord> records = folder.manifest().tests;
  std::erase_if(records, [&](const TestRecord& record) { return record.input.key != key; });
  const auto file_of = [&](const TestRecord& record) {
    return folder.path() / (record.name + ".in");
  };
  if (std::ranges::none_of(records,
                           [&](const TestRecord& one) { return fs::exists(file_of(one)); })) {
    return {};
  }

  std::atomic<bool> fits = true;
  host.workers.for_each(records.size(), [&](std::size_t i, Worker& worker) {
    const fs::path file = file_of(records[i]);
    if (folder.digest_of(records[i].name + ".in") != records[i].input.digest) {
      throw UserError(
          Position{file.string()},
          fmt::format("this test is missing or was edited, and only Gauntlet 0.2.0 can "
                      "make it again; restore it, or delete {} for today's default suite",
                      file.parent_path().string()));
    }
    if (!drafter.validators.empty() && (drafter.description.value().validate_file(file) ||
                                        drafter.validators.refusal(worker, file))) {
      fits = false;
    }
  });
  return fits ? records : std::vector<TestRecord>();
}

}  // namespace gauntlet::gen
