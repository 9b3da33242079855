#include "core/check/jury.h"

#include <fstream>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/compare/builtin.h"
#include "core/host/host.h"

namespace gauntlet {
namespace {

// Naming every member makes a new one fail to compile until it has its place in the key.
Digest key_of(const Comparison& comparison) {
  const auto& [spacing, tokens, ignore_case, ignore, absolute, relative, exact_integers, one_token,
               any_order, only_blanks, skip_output_bom, lenient, values] = comparison;
  return hash_bytes(fmt::format("{} {} {} {} {} {} {} {} {} {} {} {}{}", static_cast<int>(spacing),
                                static_cast<int>(tokens), ignore_case, hash_fields(ignore),
                                absolute.value_or(-1), relative.value_or(-1), exact_integers,
                                one_token, any_order, only_blanks, skip_output_bom, lenient,
                                values ? " values" : ""));
}

bool has_same_bytes(const fs::path& file, const fs::path& other) {
  bool same = fs::file_size(file) == fs::file_size(other);
  if (!same) return false;
  std::ifstream stream(other.string(), std::ios::binary);
  std::string theirs;
  read_blocks(file, [&](std::string_view block) {
    theirs.resize(block.size());
    same = same && stream.read(theirs.data(), std::ssize(theirs)) && theirs == block;
  });
  return same;
}

}  // namespace

Jury::Jury(const CheckerSpec& spec, Host& host) : accepts_answers_(spec.accepts_answers) {
  const auto build = [&](const CheckerProgram& program, std::string_view role) {
    JuryProgram jury{
        .spec = program,
        .program = host.toolchains.build_trusted(program.source, role, host.workers.first()),
        .role = role};
    jury.limits = jury.program.effective(spec.limits);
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
    comparison_key_ = key_of(comparison);
  }
}

std::optional<Comparison> Jury::own_comparison(const TestSettings& settings) const {
  if (!kattis_flags_ || settings.checker_arguments.empty()) return std::nullopt;
  std::vector<std::string> flags = *kattis_flags_;
  flags.insert(flags.end(), settings.checker_arguments.begin(), settings.checker_arguments.end());
  return kattis_comparison(flags, Repeats::kLastWins);
}

Digest Jury::key(const Case& test, const std::vector<Pin>& pins, Scope scope) const {
  std::vector<std::string> fields;
  const auto add = [&](const JuryProgram& jury, const RunRequest& request) {
    fields.push_back(key_of(request, pins, scope));
    fields.push_back(fmt::format("{} {} {} {}", jury.role, static_cast<int>(jury.spec.protocol),
                                 jury.spec.out_of.value_or(0), test.settings.points.value_or(-1)));
    if (jury.spec.whole_points) fields.emplace_back("whole points");
  };
  if (interactor_) add(*interactor_, interactor_request(*interactor_, test));
  for (const JuryProgram& checker : checkers_) add(checker, checker_request(checker, test, {}));
  if (accepts_answers_) fields.emplace_back("accepts answers");
  if (comparer_) {
    const std::optional<Comparison> own = own_comparison(test.settings);
    fields.insert(fields.end(),
                  {own ? key_of(*own) : comparison_key_, content_of(test.answer, pins),
                   test.settings.exact_data ? "exact" : ""});
  }
  return hash_fields(fields);
}

Ruling Jury::judge(Worker& worker, const Case& test, const fs::path& output) const {
  const bool exact = test.settings.exact_data;
  if (const auto own = own_comparison(test.settings)) {
    return {Comparer(*own).compare(test.answer, output, exact)};
  }
  if (comparer_) return {comparer_->compare(test.answer, output, exact)};
  Ruling ruling{{.verdict = Verdict::kAC}};
  if (accepts_answers_ && has_same_bytes(test.answer, output)) return ruling;
  for (const JuryProgram& checker : checkers_) {
    RunResult run = worker.jury_sandbox().run(checker_request(checker, test, output));
    Outcome outcome = read_judgement(checker, run, test.settings, output);
    if (outcome.verdict == Verdict::kAC && !outcome.points) outcome.points = ruling.outcome.points;
    ruling = {std::move(outcome), std::move(run.collected)};
    if (ruling.outcome.verdict != Verdict::kAC) break;
  }
  return ruling;
}

}  // namespace gauntlet
