#include "core/check/protocols.h"

#include <cmath>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/check/claims.h"
#include "core/compare/real.h"

namespace gauntlet {
namespace {

constexpr std::size_t kMostMessageBytes = 16 << 10;
constexpr std::size_t kMostLineBytes = 300;

constexpr int kKattisAccepted = 42;
constexpr int kKattisRejected = 43;

constexpr const char* kReportFile = "report";

RunRequest request_for(const JuryProgram& jury, const Case& test,
                       std::vector<std::string> arguments) {
  RunRequest request{.program = &jury.program,
                     .arguments = std::move(arguments),
                     .limits = jury.limits,
                     .files = test.feedback};
  if (!jury.spec.files.empty()) request.arguments = jury.spec.files;
  request.files.push_back({"input", test.input});
  request.files.push_back({"answer", test.answer});
  for (const auto* more : {&jury.spec.arguments, &test.settings.checker_arguments}) {
    request.arguments.insert(request.arguments.end(), more->begin(), more->end());
  }
  return request;
}

// testlib takes whatever follows the three files, but for these options, for the name and form of
// its report.
bool names_no_report(const std::vector<std::string>& arguments) {
  std::size_t at = 3;
  while (at + 1 < arguments.size() && (arguments[at] == "--testset" || arguments[at] == "--group"))
    at += 2;
  return at == arguments.size();
}

RunRequest testlib_request(const JuryProgram& jury, const Case& test) {
  RunRequest request = request_for(jury, test, {"input", "output", "answer"});
  if (jury.has_testlib && jury.spec.files.empty() && names_no_report(request.arguments)) {
    request.arguments.insert(request.arguments.end(), {kReportFile, "-appes"});
    request.collect = {kReportFile};
  }
  return request;
}

RunRequest kattis_request(const JuryProgram& jury, const Case& test) {
  RunRequest request = request_for(jury, test, {"input", "answer", std::string(kFeedbackFolder)});
  request.folders = {"feedback"};
  request.collect = {std::string(kFeedbackFolder)};
  return request;
}

// `text` is what the program said: its first line is the message.
Outcome saying(Verdict verdict, std::string_view text) {
  text = trim(text);
  Outcome outcome{.verdict = verdict};
  outcome.message = trim(text.substr(0, std::min(text.find('\n'), kMostLineBytes)));
  if (outcome.message.size() < text.size()) outcome.detail = text;
  if (text.empty() && verdict == Verdict::kWA) outcome.message = "rejected, with no reason given";
  return outcome;
}

Outcome broken(const JuryProgram& jury, const RunResult& run, std::string_view fault) {
  return {.verdict = Verdict::kJE,
          .message = fmt::format("the {} {}", jury.role, fault),
          .detail = run.error_tail};
}

// Less than full marks is a WA that keeps its score.
Outcome scored(const JuryProgram& jury, const RunResult& run, std::optional<double> score,
               std::string_view text, const TestSettings& settings) {
  if (!score || *score < 0)
    return broken(jury, run, "did not give one clear score, a number from 0");
  const std::optional<double> out_of = jury.spec.out_of;
  if (jury.spec.whole_points && out_of == 1 && *score > 1) *score /= 100;
  if (out_of && *score > *out_of * (1 + 1e-9)) {
    return broken(jury, run,
                  fmt::format("gave a score of {}, where full marks are {}; set 'out_of' to the "
                              "score that means full marks",
                              *score, *out_of));
  }
  const std::optional<double> full_marks = out_of ? out_of : settings.points;
  const bool full = full_marks ? *score >= *full_marks * (1 - 1e-9) : *score > 0;
  Outcome outcome = saying(full ? Verdict::kAC : Verdict::kWA, text);
  if (out_of) {
    outcome.credit = full ? 1 : *score / *out_of;
    if (const double worth = settings.points.value_or(0); jury.spec.whole_points && worth > 0) {
      outcome.credit = std::floor(*outcome.credit * worth + 1e-9) / worth;
    }
  } else {
    outcome.points = score;
  }
  if (!full && *score > 0) {
    outcome.message =
        fmt::format("partly right, {} out of {}{}{}", *score, full_marks.value_or(0),
                    trim(text).empty() ? "" : ": ", trim(text).empty() ? "" : outcome.message);
  }
  return outcome;
}

// An uncaught error ends these runtimes with exit code 1 or 2, which testlib uses for rejections.
bool shows_a_crash(const JuryProgram& jury, const TestlibWords& words) {
  // A message may quote the contestant's output, so only the checker's own runtime counts.
  constexpr std::pair<std::string_view, std::string_view> kMarks[] = {
      {"py", "Traceback (most recent call last)"},
      {"py", "\nSyntaxError"},
      {"java", "Exception in thread \""},
      {"kotlin", "Exception in thread \""},
      {"go", "\ngoroutine "},
      {"javascript", "\nNode.js v"},
      {"shell", ": syntax error"},
      {"shell", ": Syntax error"},
      {"shell", ": No such file or directory"},
      {"shell", "] No such file or directory"},
      {"shell", ": command not found"},
      {"shell", "Traceback (most recent call last)"},
      {"shell", "compilation aborted"}};
  const std::string& language = jury.program.language;
  const bool known = language != "executable";
  for (const auto& [prefix, mark] : kMarks) {
    if ((!known || language.starts_with(prefix)) && words.shows(mark)) return true;
  }
  return false;
}

Outcome read_testlib(const JuryProgram& jury, const RunResult& run, const TestSettings& settings,
                     const fs::path& output) {
  const TestlibWords words(run, output);
  const auto report = run.collected.find(kReportFile);
  const bool reported = report != run.collected.end();
  const std::optional<Claim> claim =
      reported ? read_report(report->second) : words.claim(jury.spec.out_of);
  if (claim && (claim->score || !reported || run.code == kPoints)) {
    return scored(jury, run, claim->score, claim->text, settings);
  }
  const std::string message = words.message(claim ? claim->text : "");
  switch (run.code) {
    case kOk:
      return saying(Verdict::kAC, message);
    case kWrong:
    case kBadFormat:
    case kDirt:
    case kEof:
      if (!reported && shows_a_crash(jury, words)) return broken(jury, run, "crashed");
      return saying(Verdict::kWA, message);
    case kFail:
      return broken(jury, run, "failed: " + saying(Verdict::kJE, message).message);
    default:
      const bool is_kattis = run.code == kKattisAccepted || run.code == kKattisRejected;
      return broken(jury, run,
                    fmt::format("ended with exit code {}, which is no testlib verdict{}", run.code,
                                is_kattis ? "; it may need 'protocol: kattis'" : ""));
  }
}

Outcome read_kattis(const JuryProgram& jury, const RunResult& run) {
  const auto feedback = [&](const char* name) -> std::optional<std::string> {
    const auto file = run.collected.find(std::string(kFeedbackFolder) + name);
    if (file == run.collected.end()) return std::nullopt;
    return read_file(file->second, kMostMessageBytes);
  };
  std::string text = feedback("judgemessage.txt").value_or("");
  text += "\n" + feedback("teammessage.txt").value_or("");
  if (run.code != kKattisAccepted && run.code != kKattisRejected) {
    Outcome outcome =
        broken(jury, run, fmt::format("ended with exit code {}, not 42 or 43", run.code));
    outcome.detail += trim(text + feedback("judgeerror.txt").value_or(""));
    return outcome;
  }
  const bool accepted = run.code == kKattisAccepted;
  if (!accepted && feedback("nextpass.in")) {
    return broken(jury, run, "wrote nextpass.in although it rejected the output");
  }
  Outcome outcome =
      saying(accepted ? Verdict::kAC : Verdict::kWA, trim(text).empty() ? run.error_head : text);
  const std::optional<std::string> score = feedback("score.txt");
  const std::optional<std::string> multiplier = feedback("score_multiplier.txt");
  if (score && multiplier)
    return broken(jury, run, "wrote both score.txt and score_multiplier.txt");
  if (score && !(outcome.points = compare::parse_real(trim(*score)))) {
    return broken(jury, run, "wrote a score.txt that is not one number");
  }
  if (multiplier) {
    outcome.credit = compare::parse_real(trim(*multiplier));
    if (!outcome.credit || *outcome.credit < 0 || *outcome.credit > 1) {
      return broken(jury, run, "wrote a score_multiplier.txt that is not one number from 0 to 1");
    }
  }
  return outcome;
}

Outcome read_cms(const JuryProgram& jury, const RunResult& run, const TestSettings& settings) {
  if (run.code != 0) return broken(jury, run, fmt::format("ended with exit code {}", run.code));
  const std::string_view said = trim(run.error_head);
  // The IOI's testlib says so, and gives 0, where the jury's own files are at fault.
  if (said.starts_with("Judge Failure")) return broken(jury, run, "failed");
  const std::string_view text = said == "translate:wrong"        ? "the output is not correct"
                                : said.starts_with("translate:") ? ""
                                                                 : said;
  return scored(jury, run, cms_score(run.output, jury.spec.out_of), text, settings);
}

Outcome read_lemon(const JuryProgram& jury, const RunResult& run, const TestSettings& settings) {
  if (run.code != 0) return broken(jury, run, fmt::format("ended with exit code {}", run.code));
  const auto written = [&](const char* name) {
    return run.collected.contains(name) ? read_file(run.collected.at(name), kMostMessageBytes) : "";
  };
  return scored(jury, run, compare::parse_real(trim(written("score"))), written("message"),
                settings);
}

// The output is still to be added.
RunRequest request_by_protocol(const JuryProgram& checker, const Case& test) {
  switch (checker.spec.protocol) {
    case CheckerProtocol::kTestlib:
      return testlib_request(checker, test);
    case CheckerProtocol::kKattis:
      return kattis_request(checker, test);
    case CheckerProtocol::kCms:
    case CheckerProtocol::kExitCode:
      return request_for(checker, test, {"input", "answer", "output"});
    case CheckerProtocol::kSyzoj:
      return request_for(checker, test, {});
    case CheckerProtocol::kLemon:
      break;
  }
  const std::string points = fmt::format("{}", test.settings.points.value_or(0));
  RunRequest request =
      request_for(checker, test, {"input", "output", "answer", points, "score", "message"});
  request.collect = {"score", "message"};
  return request;
}

}  // namespace

RunRequest checker_request(const JuryProgram& checker, const Case& test, const fs::path& output) {
  RunRequest request = request_by_protocol(checker, test);
  const CheckerProtocol protocol = checker.spec.protocol;
  if (protocol == CheckerProtocol::kKattis) {
    request.input = output;
  } else {
    request.files.push_back({protocol == CheckerProtocol::kSyzoj ? "user_out" : "output", output});
  }
  return request;
}

RunRequest interactor_request(const JuryProgram& interactor, const Case& test) {
  if (interactor.spec.protocol == CheckerProtocol::kKattis) return kattis_request(interactor, test);
  if (interactor.spec.protocol == CheckerProtocol::kCms) {
    return {.program = &interactor.program,
            .arguments = interactor.spec.arguments,
            .limits = interactor.limits,
            .input = test.input,
            .files = {{"input.txt", test.input}}};
  }
  // testlib would take the checker's arguments for the name of a report file.
  const TestSettings none;
  const Case plain{test.input, test.answer, none, test.feedback};
  RunRequest request = testlib_request(interactor, plain);
  request.collect.emplace_back(kInteractorFile);
  return request;
}

Outcome read_judgement(const JuryProgram& jury, const RunResult& run, const TestSettings& settings,
                       const fs::path& output) {
  if (run.ending != Ending::kExited) {
    return broken(jury, run, "did not finish: " + describe_ending(run, jury.limits));
  }
  switch (jury.spec.protocol) {
    case CheckerProtocol::kKattis:
      return read_kattis(jury, run);
    case CheckerProtocol::kCms:
    case CheckerProtocol::kSyzoj:
      return read_cms(jury, run, settings);
    case CheckerProtocol::kLemon:
      return read_lemon(jury, run, settings);
    case CheckerProtocol::kExitCode:
      if (run.code != 0 && shows_a_crash(jury, {run, output})) return broken(jury, run, "crashed");
      return saying(run.code == 0 ? Verdict::kAC : Verdict::kWA,
                    read_file(run.output, kMostMessageBytes));
    case CheckerProtocol::kTestlib:
      break;
  }
  return read_testlib(jury, run, settings, output);
}

}  // namespace gauntlet
