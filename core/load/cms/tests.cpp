// From the listing, input/ and task.yaml's own scoring to the problem's groups.
#include <re2/re2.h>

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/load/cms/task.h"
#include "core/problem/package_files.h"

namespace gauntlet::cms {
namespace {

std::string ready_name(const char* kind, std::size_t number) {
  return fmt::format("{0}/{0}{1}.txt", kind, number);
}

std::size_t count_ready_inputs(const Task& task) {
  std::size_t count = 0;
  while (fs::exists(task.folder / ready_name("input", count))) ++count;
  return count;
}

void list_ready_inputs(const Task& task, std::size_t ready, Listing& listing) {
  const Node* stated = value_of(task.config, "n_input");
  if (stated != nullptr && stated->as_count() > ready) {
    stated->fail(
        fmt::format("there is no {}, and no gen/GEN to make it", ready_name("input", ready)));
  }
  listing.tests.resize(stated != nullptr ? stated->as_count() : ready);
  if (listing.tests.empty()) task.config.fail("this CMS task has no tests in gen/GEN or input/");
  listing.subtasks = {{.name = "tests", .at = task.config.at}};
  listing.subtasks[0].tests.resize(listing.tests.size());
  std::iota(listing.subtasks[0].tests.begin(), listing.subtasks[0].tests.end(), 0);
}

// CMS judges on input/ and output/, so those count if they have just the listed tests.
void settle_files(const Task& task, bool ready, const Problem& problem, Listing& listing) {
  const Position at = listing.subtasks[0].at;
  for (std::size_t i = 0; i < listing.tests.size(); ++i) {
    TestSource& test = listing.tests[i];
    test.name = fmt::format("{:03}", i);
    if (ready) {
      test.generator.reset();
      test.input = package_file(task.folder, ready_name("input", i), at);
    }
    if (!test.generator && !fs::exists(test.input)) {
      throw UserError(Position{at.file},
                      fmt::format("there is no {}, and no {}", ready_name("input", i),
                                  test.input.empty() ? "generator" : test.input.string()));
    }
    if (ready && fs::exists(task.folder / ready_name("output", i))) {
      test.answer = package_file(task.folder, ready_name("output", i), at);
    } else if (!problem.solution && problem.checker.needs_answer()) {
      task.config.fail(
          fmt::format("there is no {}, and no sol/solution to write it", ready_name("output", i)));
    }
  }
}

// A count, a pattern for the names, or a list of them.
std::vector<std::size_t> chosen_tests(const Node& choice, const Listing& listing,
                                      std::size_t& next) {
  std::vector<std::size_t> chosen;
  if (choice.is_scalar() && !choice.quoted && is_number(choice.text)) {
    if (choice.as_count() > listing.tests.size() - next) choice.fail("there are not so many tests");
    for (std::uint64_t left = choice.as_count(); left > 0; --left) chosen.push_back(next++);
    return chosen;
  }
  const RE2 pattern(
      choice.is_list() ? "(?:" + join(choice.as_texts(), "|") + ")$" : choice.as_text(),
      RE2::Quiet);
  if (!pattern.ok()) choice.fail("we cannot read this pattern: " + pattern.error());
  for (std::size_t i = 0; i < listing.tests.size(); ++i) {
    re2::StringPiece name(listing.tests[i].name);
    if (RE2::Consume(&name, pattern)) chosen.push_back(i);
  }
  return chosen;
}

void read_stated_groups(const Node& groups, Listing& listing) {
  std::vector<Subtask> subtasks;
  std::size_t next = 0;
  for (const Node& group : groups.as_list()) {
    if (!group.is_map() && group.items.size() < 2) group.fail("expected [points, tests]");
    const Node& points = group.is_map() ? group.get("max_score") : group.items[0];
    subtasks.push_back(
        {.name = fmt::format("subtask{}", subtasks.size() + 1),
         .at = group.at,
         .points = points.as_number(),
         .tests = chosen_tests(group.is_map() ? group.get("testcases") : group.items[1], listing,
                               next)});
  }
  for (std::size_t i = 0;
       listing.has_subtasks && subtasks.size() == listing.subtasks.size() && i < subtasks.size();
       ++i) {
    subtasks[i].name = listing.subtasks[i].name;
  }
  listing.subtasks = std::move(subtasks);
}

void settle_scoring(const Task& task, const Problem& problem, Listing& listing) {
  const Node* type = value_of(task.config, "score_type");
  const Node* parameters = value_of(task.config, "score_type_parameters");
  const bool stated = type && parameters && value_of(task.config, "n_input");
  bool sums = !listing.has_subtasks || (task.is_original && listing.subtasks.size() == 1);
  if (type != nullptr) {
    const std::string rule = lower_case(type->as_text());
    // Without partial scores, a product is a minimum.
    const bool is_min =
        rule == "groupmin" || rule == "min" || (rule == "groupmul" && problem.checker.comparison);
    if (!is_min && rule != "sum")
      type->fail(fmt::format("the score type '{}' is not supported", type->text));
    sums = !is_min;
  }
  if (stated && parameters->is_list()) {
    read_stated_groups(*parameters, listing);
  } else if (stated) {
    for (Subtask& subtask : listing.subtasks) {
      subtask.points = parameters->as_number() * static_cast<double>(subtask.tests.size());
    }
  } else if (!listing.has_subtasks) {
    const Node* total = value_of(task.config, "total_value");
    listing.subtasks[0].points = total != nullptr ? total->as_number() : 100;
  }
  for (Subtask& subtask : listing.subtasks)
    subtask.aggregate = sums ? Aggregate::kSum : Aggregate::kMin;
}

}  // namespace

void read_tests(const Task& task, Problem& problem) {
  Listing listing = read_listing(task, problem);
  const std::size_t ready = count_ready_inputs(task);
  const bool is_listed = !listing.tests.empty();
  if (!is_listed) list_ready_inputs(task, ready, listing);
  if (const Node* stated = value_of(task.config, "n_input");
      stated && stated->as_count() != listing.tests.size()) {
    stated->fail(fmt::format("gen/ lists {}", counted(listing.tests.size(), "test")));
  }
  settle_files(task, !is_listed || ready == listing.tests.size(), problem, listing);
  settle_scoring(task, problem, listing);
  set_subtasks(std::move(listing.tests), listing.subtasks, problem);
}

}  // namespace gauntlet::cms
