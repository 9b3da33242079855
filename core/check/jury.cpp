#include "core/check/jury.h"

#include <fmt/core.h>

#include "core/compare/builtin.h"
#include "core/host/host.h"

namespace gauntlet {
namespace {

std::string key_of(const Comparison& c) {
  return fmt::format("{} {} {} {} {} {} {} {} {} {} {}", static_cast<int>(c.spacing),
                     static_cast<int>(c.tokens), c.ignore_case, hash_fields(c.ignore),
                     c.absolute_tolerance.value_or(-1), c.relative_tolerance.value_or(-1),
                     c.exact_integers, c.one_token, c.any_order, c.only_blanks, c.skip_output_bom);
}

std::string key_of(const JuryProgram& jury) {
  return fmt::format("{} {} {} {} {} {}", jury.role, jury.program.key,
                     static_cast<int>(jury.spec.protocol), hash_fields(jury.spec.arguments),
                     jury.spec.out_of.value_or(0), jury.limits.key());
}

}  // namespace

Jury::Jury(const CheckerSpec& spec, Host& host) {
  std::vector<std::string> fields;
  const auto build = [&](const CheckerProgram& program, std::string_view role) {
    JuryProgram jury{
        .spec = program,
        .program = host.toolchains.build_trusted(program.source, role, host.workers.first()),
        .role = role};
    jury.limits = jury.program.effective(spec.limits);
    fields.push_back(key_of(jury));
    return jury;
  };
  for (const CheckerProgram& program : spec.programs)
    checkers_.push_back(build(program, "checker"));
  if (spec.interactor) interactor_ = build(*spec.interactor, "interactor");
  if (spec.comparison && checkers_.empty()) {
    kattis_flags_ = spec.kattis_flags;
    const Comparison comparison =
        kattis_flags_ ? kattis_comparison(*kattis_flags_, Repeats::kLastWins) : *spec.comparison;
    comparer_.emplace(comparison);
    fields.push_back(key_of(comparison));
    if (kattis_flags_) fields.push_back(hash_fields(*kattis_flags_));
  }
  key_ = hash_fields(fields);
}

Ruling Jury::judge(Worker& worker, const Case& test, const fs::path& output) const {
  const std::vector<std::string>& more_flags = test.settings.checker_arguments;
  if (kattis_flags_ && !more_flags.empty()) {
    std::vector<std::string> flags = *kattis_flags_;
    flags.insert(flags.end(), more_flags.begin(), more_flags.end());
    return {Comparer(kattis_comparison(flags, Repeats::kLastWins)).compare(test.answer, output)};
  }
  if (comparer_) return {comparer_->compare(test.answer, output)};
  Ruling ruling{{.verdict = Verdict::kAC}};
  for (const JuryProgram& checker : checkers_) {
    RunResult run = worker.jury_sandbox().run(checker_request(checker, test, output));
    Outcome outcome = read_judgement(checker, run, test.settings);
    if (outcome.verdict == Verdict::kAC && !outcome.points) outcome.points = ruling.outcome.points;
    ruling = {std::move(outcome), std::move(run.collected)};
    if (ruling.outcome.verdict != Verdict::kAC) break;
  }
  return ruling;
}

}  // namespace gauntlet
