#include "core/check/crash.h"

#include <re2/re2.h>

#include <array>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet {
namespace {

constexpr std::size_t kLongestWords = 120;

// How one runtime reports. Patterns work on bytes, as stderr may hold any.
struct Report {
  Report(const char* error_pattern, const char* place_pattern, bool last = false)
      : error(error_pattern, RE2::Latin1),
        place(place_pattern, RE2::Latin1),
        innermost_last(last) {}

  RE2 error;  // the name and the words
  RE2 place;  // the file and the line, where the file is the program's own
  bool innermost_last;
};

const std::array<Report, 9>& reports() {
  static const std::array<Report, 9> kReports = {
      // Sanitizers. Their own frames, and the system's, have absolute paths or start with "../".
      Report(R"((?m)^\S+:\d+:\d+: (runtime error): (.*))",
             R"((?m)^(?:\./|\.included/)?(\S+):(\d+):\d+: runtime error: )"),
      Report(R"(==ERROR: (\w+Sanitizer): ([\w-]+))",
             R"((?m)^ +#\d+ 0x\w+ in .* (?:\./|\.included/|/work/)?([^/.\s]\S*?):(\d+)(?::\d+)?$)"),
      // Python. Indented lines lie between the frames and the error, unless the start was cut off.
      Report(R"((?m)^  File ".*\n(?: .*\n)*([A-Za-z_][\w.]*)(?:: (.*))?$)",
             R"re((?m)^  File "([^/<"][^"]*)", line (\d+))re", true),
      // The JVM. The library's frames start with a module, or with "kotlin.".
      Report(R"(Exception in thread ".*?" (?:[\w$]+\.)*([\w$]+)(?:: (.*))?)",
             R"((?m)^\tat (?:[^/(.]+|(?:[^/(.k][^/(.]*|k[^o][^/(.]*)\.[^/(]*)\(([^:()]+):(\d+)\))"),
      // Node.js
      Report(R"((?m)^(\w*Error)(?: \[\w+\])?: (.*)\n(?:.*\n)*?    at )",
             R"((?m)^    at (?:.*\()?(?:file://)?([^/(:][^(:]*):(\d+):\d+)"),
      // C++
      Report(R"(terminate called after throwing an instance of '(.*)'\n(?:  what\(\): +(.*))?)",
             R"(\b\B()())"),
      Report(R"((Assertion) (`.*' failed))", R"(: ([^\s:]+):(\d+): .*Assertion `)"),
      // Rust, in its older and its newer wording.
      Report(R"(thread '.*?' (?:\(\d+\) )?(panic)ked at (?:'|.*:\n)(.*?)(?:', \S+)?\n)",
             R"(panicked at (?:'.*', )?([^/\s:][^\s:]*):(\d+))"),
      // Go
      Report(R"((?m)^(panic): (.*))", R"((?m)^\t\S*?([^/\s]*main\.go):(\d+))")};
  return kReports;
}

// The first or the last match's two groups.
bool find_pair(re2::StringPiece text, const RE2& pattern, bool last, std::string& first,
               std::string& second) {
  bool found = false;
  while ((last || !found) && RE2::FindAndConsume(&text, pattern, &first, &second)) found = true;
  return found;
}

}  // namespace

std::string describe_crash(const RunResult& run) {
  if (run.error_tail.empty()) return "";
  const std::string text = with_own_paths(
      run.error_head == run.error_tail ? run.error_tail : run.error_head + "\n" + run.error_tail);
  for (const Report& report : reports()) {
    std::string name;
    std::string words;
    if (!find_pair(text, report.error, report.innermost_last, name, words)) continue;
    std::string file;
    std::string line;
    std::string crash = printable_line(name, kLongestWords);
    if (find_pair(text, report.place, report.innermost_last, file, line)) {
      crash +=
          fmt::format(" in {}, line {}", printable_line(file, kLongestWords), line.substr(0, 9));
    }
    return words.empty() ? crash : crash + ": " + printable_line(words, kLongestWords);
  }
  return "";
}

std::string error_excerpt(const RunResult& run) {
  // A sanitizer says what happened, and where, at the start of a long report.
  static const RE2 kStart(R"((?m)^(==\d+==ERROR: \w+Sanitizer))", RE2::Latin1);
  for (const std::string* text : {&run.error_head, &run.error_tail}) {
    re2::StringPiece start;
    if (!RE2::PartialMatch(*text, kStart, &start)) continue;
    const std::string report = text->substr(start.data() - text->data());
    return with_own_paths(report.substr(0, report.find("Shadow bytes around")));
  }
  return with_own_paths(run.error_tail);
}

std::string file_of_crash(std::string_view message) {
  static const RE2 kPlace(R"( in (\S+\.\w+), line \d)", RE2::Latin1);
  std::string file;
  RE2::PartialMatch({message.data(), message.size()}, kPlace, &file);
  return file;
}

std::string with_own_paths(std::string text) {
  if (text.find("/program/") == text.npos) return text;
  static const RE2 kFolder(R"((^|[\s"'(]|file://)/[^\s"'():]*?/program/)", RE2::Latin1);
  RE2::GlobalReplace(&text, kFolder, "\\1");
  return text;
}

}  // namespace gauntlet
