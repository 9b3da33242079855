#include "judge/grade/diagnose.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/check/crash.h"
#include "core/toolchain/code_text.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kMostRead = 1 << 20;
constexpr std::size_t kLongestModule = 64;

bool is_wrong(const Outcome& test) {
  return test.verdict == Verdict::kWA || test.verdict == Verdict::kRE;
}

// The name between `before` and `after` in `text`; empty if there is none that a module could have.
std::string module_between(std::string_view text, std::string_view before, std::string_view after) {
  const std::size_t start = text.find(before);
  if (start == text.npos) return "";
  text.remove_prefix(start + before.size());
  const std::string_view name = text.substr(0, text.find(after));
  const auto fits = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("._-/@+").find(static_cast<char>(c)) != std::string_view::npos;
  };
  const bool is_name = name.size() < std::min(text.size(), kLongestModule) &&
                       !name.starts_with('.') && std::ranges::all_of(name, fits);
  return is_name ? std::string(name) : "";
}

std::string text_of(const Source& source) {
  if (!fs::is_directory(source.path)) return read_file(source.path, kMostRead);
  std::string text;
  for (const fs::path& file : list_files(source.path)) {
    if (text.size() < kMostRead && !fs::is_symlink(file)) text += read_file(file, kMostRead) + "\n";
  }
  return text;
}

std::string missing_header(const SubmissionResult& result) {
  if (result.verdict != Verdict::kCE) return "";
  const std::string header = module_between(result.message, "fatal error: ", ": No such file");
  return header.empty() ? module_between(result.message, "fatal error: '", "' file not") : header;
}

// A program can print any message, so the module must also be one that its code asks for. A header
// in quotes is one that the student forgot to hand in, unless others lack it too.
std::string missing_module(const Source& source, const SubmissionResult& result,
                           const std::multiset<std::string>& missing_headers) {
  if (result.verdict == Verdict::kCE) {
    std::string header = missing_header(result);
    if (!header.empty() && (missing_headers.count(header) > 1 ||
                            text_of(source).find("<" + header + ">") != std::string::npos)) {
      return header;
    }
    std::string package = module_between(result.message, "error: package ", " does not exist");
    if (!package.empty() && !package.starts_with("java.") &&
        text_of(source).find("import " + package + ".") != std::string::npos) {
      return package;
    }
  }
  for (const TestResult& test : result.tests) {
    if (test.verdict != Verdict::kRE) continue;
    std::string name = module_between(test.message, "No module named '", "' (");
    for (const char* words : {"Cannot find module '", "Cannot find package '"}) {
      if (name.empty()) name = module_between(test.message, words, "'");
    }
    if (name.empty()) continue;
    // A notebook holds its lines with escapes.
    const std::string code = replace_all(text_of(source), "\\n", "\n");
    // The name is shown to the student, so none of it may come from a hidden test.
    const bool asked = toolchain::imported_words(code).contains(toolchain::first_word(name)) &&
                       code.find(name) != std::string::npos;
    return asked ? name : "";
  }
  return "";
}

bool is_other_text(const fs::path& file) {
  constexpr std::size_t kLongestCharacter = 4;
  if (file.empty()) return false;
  const std::string bytes = read_file(file, kMostRead);
  const std::size_t slack = bytes.size() == kMostRead ? kLongestCharacter : 0;
  return bytes.find('\0') == bytes.npos && utf8_length(bytes) + slack < bytes.size();
}

// Looks at a test's files only once something has failed on it.
class Encodings {
 public:
  explicit Encodings(const Suite& suite) : suite_(suite) {}

  // The first test that `result` may have failed for its encoding; empty if there is none.
  std::string first_in_the_way(const SubmissionResult& result) {
    // These hand bytes on as they come, so only what they print by themselves can be at odds.
    const bool reads_bytes = result.language == "c" || result.language == "cpp";
    for (std::size_t i = 0; i < result.tests.size(); ++i) {
      if (!is_wrong(result.tests[i])) continue;
      const Test& test = suite_.tests[i];
      const auto [known, is_new] = known_.try_emplace(i);
      if (is_new) known->second = {is_other_text(test.input), is_other_text(test.answer)};
      const auto [input, answer] = known->second;
      if (reads_bytes ? answer && !input : answer || input) return test.name;
    }
    return "";
  }

 private:
  const Suite& suite_;
  std::map<std::size_t, std::pair<bool, bool>> known_;
};

}  // namespace

void use_own_file_name(const Problem& problem, const Submission& submission, Outcome& outcome) {
  const std::string built = is_wrong(outcome) ? file_of_crash(outcome.message) : "";
  if (built.empty() || outcome.detail.find(built) == std::string::npos) return;
  const Source& source = submission.source;
  const Source& defaults = problem.submission_defaults;
  if (!source.includes.empty() || !source.helpers.empty() || !defaults.includes.empty() ||
      !defaults.includes_by_language.empty() || !defaults.graders.empty() ||
      fs::is_directory(source.path)) {
    return;
  }
  const std::string own = printable_line(
      submission.file_name.empty() ? source.path.filename().string() : submission.file_name);
  outcome.message = replace_all(outcome.message, " in " + built + ",", " in " + own + ",");
  outcome.detail = replace_all(outcome.detail, built, own);
}

void diagnose(const GradeJob& job, Results& results) {
  Encodings encodings(*job.suite);
  std::multiset<std::string> headers;
  for (const SubmissionResult& result : results.submissions) headers.insert(missing_header(result));
  for (std::size_t i = 0; i < results.submissions.size(); ++i) {
    const Submission& submission = job.submissions[i];
    SubmissionResult& result = results.submissions[i];
    if (submission.unrunnable) continue;
    for (TestResult& test : result.tests) use_own_file_name(*job.problem, submission, test);
    if (const std::string name = missing_module(submission.source, result, headers);
        !name.empty()) {
      result.doubt = "this machine lacks the module " + name;
    } else if (const std::string test = encodings.first_in_the_way(result); !test.empty()) {
      result.doubt = "the test " + printable_line(test) + " is not UTF-8";
    }
  }
}

}  // namespace gauntlet::judge
