#include "gen/suite/drafting.h"

#include <unistd.h>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/interrupt.h"
#include "core/base/text.h"
#include "core/workers/failure.h"
#include "core/workers/workers.h"
#include "gen/compose/compose.h"
#include "gen/random/rng.h"
#include "gen/search/witnesses.h"

namespace gauntlet::gen {
namespace {

constexpr int kMostDraws = 100;
constexpr int kMostCostlyDraws = 4;  // of the default suite's many large tests
constexpr std::uintmax_t kLargeDraft = 16 << 10;
constexpr Limits kGeneratorLimits{std::chrono::seconds(60), mebibytes(4096), mebibytes(1024)};

class DraftWriter {
 public:
  explicit DraftWriter(const SuiteFolder& folder) : folder_(folder), file_(folder.new_draft()) {
    restart();
  }

  void restart() {
    ::unlink(file_.c_str());
    fd_ = open_for_writing(file_);
    hasher_ = std::make_unique<Hasher>();
  }
  void write(std::string_view bytes) {
    throw_if_interrupted();
    hasher_->add(bytes);
    write_all(fd_, bytes, folder_.path());
  }
  Draft finish() { return {file_, hasher_->finish()}; }

 private:
  const SuiteFolder& folder_;
  fs::path file_;
  Fd fd_;
  std::unique_ptr<Hasher> hasher_;
};

std::optional<Violation> violation(const Drafter& drafter, const Draft& draft) {
  if (!drafter.description) return std::nullopt;
  return drafter.description->validate_file(draft.file);
}

std::string where(const Violation& found) {
  return fmt::format("line {}, column {}: {}", found.line, found.column, found.message);
}

// An input that we drew ourselves has to fit its description.
void check_own(const Drafter& drafter, const Draft& draft, const std::string& name) {
  // What is planted is for the validators to refuse.
  if (drafter.group.recipe.find("input") != nullptr) return;
  if (const auto found = violation(drafter, draft)) {
    throw ToolError(fmt::format("a fault in Gauntlet made test {} invalid (seed {}): {}",
                                drafter.group.test_name(name), drafter.seed, where(*found)));
  }
}

std::uint64_t seed_of(const Drafter& drafter, std::size_t number, int draw) {
  const std::uint64_t seed = derive_seed(drafter.seed, drafter.group.name, number);
  return draw == 0 ? seed : derive_seed(seed, "redraw", draw);
}

[[noreturn]] void give_up(const Drafter& drafter, const std::string& name, int draws,
                          const std::string& refusal) {
  throw InvalidInput(
      drafter.group.at,
      fmt::format("test {} is not valid{}: {}", drafter.group.test_name(name),
                  draws > 1 ? fmt::format(" in any of {} draws", draws) : "", refusal));
}

}  // namespace

Draft Drafter::supplied(Worker& worker, const TestSource& test, const SuppliedFile& file) const {
  Draft draft{folder.new_draft()};
  draft.digest = file.copy_to(draft.file);
  // Many editors leave out the last newline, which no strict reader forgives.
  MemoryFile finished;
  const fs::path& input =
      lacks_last_newline(draft.file) && !test.settings.exact_data ? finished.path() : draft.file;
  if (&input != &draft.file) finished.assign(read_file(draft.file) + "\n");
  if (const auto found = description ? description->validate_file(input) : std::nullopt) {
    throw InvalidInput({file.path().string(), found->line, found->column},
                       fmt::format("{} (a test of group '{}')", found->message, group.name));
  }
  const auto refusal = validators.refusal(worker, draft.file, test.settings);
  if (refusal && (&input == &draft.file || validators.refusal(worker, input, test.settings))) {
    throw InvalidInput(Position{file.path().string()}, *refusal);
  }
  return draft;
}

RunRequest Drafter::generator_request(const TestSource& test, const Program& generator,
                                      std::size_t number, int draw) const {
  RunRequest request{.program = &generator, .limits = generator.effective(kGeneratorLimits)};
  // 31 bits, so that any language can parse it as an int.
  const std::string own_seed = std::to_string(seed_of(*this, number, draw) >> 33);
  const Invocation invocation = test.generator.value_or(Invocation{});
  for (const std::string& argument : invocation.arguments) {
    request.arguments.push_back(
        replace_all(replace_all(argument, "{seed}", own_seed), "{index}", std::to_string(number)));
  }
  if (!test.generated_file.empty()) request.collect = {test.generated_file};
  return request;
}

Draft Drafter::run(Worker& worker, const TestSource& test, const Program& generator,
                   std::size_t number) const {
  const Invocation invocation = test.generator.value_or(Invocation{});
  const bool seeded = join(invocation.arguments, " ").find("{seed}") != std::string::npos;
  for (int draw = 0;; ++draw) {
    const RunRequest request = generator_request(test, generator, number, draw);
    const RunResult result = worker.jury_sandbox().run(request);
    const auto fault = [&](const std::string& how) {
      return fmt::format(
          "test {}: the generator '{}' {}", group.test_name(test.name),
          trim(invocation.source.path.filename().string() + " " + join(request.arguments, " ")),
          how);
    };
    if (!result.succeeded()) {
      throw UserError(group.at, fault("failed: " + describe_failure(result, request.limits)));
    }
    if (result.collected.size() != request.collect.size()) {
      throw UserError(group.at, fault("wrote no file " + test.generated_file));
    }

    DraftWriter writer(folder);
    writer.write(test.header);
    read_blocks(request.collect.empty() ? result.output : result.collected.begin()->second,
                [&](std::string_view block) { writer.write(block); });
    writer.write(test.footer);
    Draft draft = writer.finish();
    if (const auto found = violation(*this, draft)) {
      throw InvalidInput(group.at, fault("wrote an invalid input: " + where(*found)));
    }
    const auto refusal = validators.refusal(worker, draft.file, test.settings);
    if (!refusal) return draft;
    fs::remove(draft.file);
    if (!seeded || draw + 1 == kMostDraws) give_up(*this, test.name, draw + 1, *refusal);
  }
}

Draft Drafter::planned(Worker& worker, const Plan& plan, std::size_t number, int variation) const {
  if (!source) throw ToolError("a plan needs its description");
  for (int draw = 0;; ++draw) {
    DraftWriter writer(folder);
    const bool as_planned = source->generate(
        plan, seed_of(*this, number, variation * kMostDraws + draw),
        [&](std::string_view bytes) { writer.write(bytes); }, [&] { writer.restart(); });
    Draft draft = writer.finish();
    draft.as_planned = as_planned;
    draft.redraws = draw;
    check_own(*this, draft, plan.name);
    const auto refusal = validators.refusal(worker, draft.file);
    if (!refusal) return draft;
    const bool is_costly = fs::file_size(draft.file) > kLargeDraft && has_default_suite(group);
    fs::remove(draft.file);
    if (witnesses != nullptr && draw > 0) {
      if (const auto met = witnesses->meet(
              worker, *plan.steering, seed_of(*this, number, variation * kMostDraws + draw + 1))) {
        return found(worker, plan.name, met->text());
      }
    }
    if (draw + 1 < (witnesses != nullptr ? (has_default_suite(group) ? 2 : kMostCostlyDraws)
                    : is_costly          ? kMostCostlyDraws
                                         : kMostDraws))
      continue;
    // The user did not ask for this particular corner, and their validator rules it out.
    if (group.recipe.find("count") == nullptr && group.recipe.find("with") == nullptr)
      return {.refusal = *refusal};
    if (witnesses != nullptr) {
      throw InvalidInput(
          group.at,
          fmt::format(
              "the search found no input for test {}: {}; a group's own 'input' can plant one",
              group.test_name(plan.name), *refusal));
    }
    give_up(*this, plan.name, kMostDraws, *refusal);
  }
}

Draft Drafter::found(Worker& worker, const std::string& name, std::string_view input) const {
  DraftWriter writer(folder);
  writer.write(input);
  Draft draft = writer.finish();
  check_own(*this, draft, name);
  if (const auto refusal = validators.refusal(worker, draft.file))
    give_up(*this, name, 1, *refusal);
  return draft;
}

}  // namespace gauntlet::gen
