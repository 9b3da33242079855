#include "core/cli/occupant.h"

#include <unistd.h>

#include <algorithm>

#include "core/archive/archive.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/load/pairing.h"

namespace gauntlet {
namespace {

constexpr std::size_t kLookedAt = 4096;

constexpr std::string_view kProgramExtensions =
    ".c .h .cpp .cc .cxx .c++ .hpp .hh .inc .py .py2 .py3 .pypy .java .class .jar .kt .rs .go .js "
    ".mjs .cjs .ts .sh .bash .cs .d .dart .erl .ex .f90 .fs .hs .jl .lisp .lua .m .ml .nim .pas "
    ".php .pl .r .rb .rkt .scala .swift .vb .zig .ipynb .exe";
constexpr std::string_view kAnswerExtensions = ".ans .out .a .sol .expected .ok .answer .output";
constexpr std::string_view kInputExtensions = ".in .inp .input .dat";
constexpr std::string_view kReportExtensions =
    ".json .jsonl .csv .tsv .html .htm .xml .junit .md .markdown .txt .log .tmp";

bool has_extension_in(const fs::path& file, std::string_view extensions) {
  return std::ranges::count(split_words(extensions), extension_of(file)) > 0;
}

// Of a file that may be written but not read, nothing is known.
std::string start_of(const fs::path& file) {
  if (::access(file.c_str(), R_OK) != 0) return "";
  return std::string(without_byte_order_mark(read_file(file, kLookedAt)));
}

// "01", "input1.txt" or "out_2"
bool is_named_as_a_test(const fs::path& file) {
  if (file.has_extension() && extension_of(file) != ".txt") return false;
  const std::string stem = lower_case(file.stem().string());
  const std::size_t number = stem.find_first_of("0123456789_-");
  return number != std::string::npos && is_digit(stem.back()) &&
         (number == 0 ? is_number(stem)
                      : std::ranges::count(split_words("in input out output ans answer test"),
                                           stem.substr(0, number)) > 0);
}

// What no command writes.
std::optional<std::string> someones_work(const fs::path& file) {
  const std::string start = start_of(file);
  if (has_extension_in(file, kProgramExtensions) || start.starts_with("#!/") ||
      start.starts_with("\177ELF") || lower_case(file.filename().string()) == "makefile") {
    return "a program";
  }
  if (has_extension_in(file, kAnswerExtensions) || is_half_of_a_test(file)) return "a test";
  if (has_extension_in(file, ".yaml .yml .ini") || file.filename() == "problem.xml") {
    return "a problem or its settings";
  }
  if (start.starts_with("{\n  \"format\": 1,\n  \"machine\": ")) return "a sweep's baseline";
  if (is_archive(file)) return "an archive";
  return std::nullopt;
}

}  // namespace

bool is_our_report(const fs::path& file) {
  const std::string start = start_of(file);
  const auto opens = [&](std::string_view words) { return start.starts_with(words); };
  const auto holds = [&](std::string_view words) { return start.find(words) != std::string::npos; };
  const auto opens_with_key = [&](const std::string& key) {
    return opens("{\"format\": 1, \"" + key + "\": ");
  };
  return std::ranges::any_of(split_words("problem runs shard cells"), opens_with_key) ||
         opens("name,student_id,") || opens("cell,verdict,") || opens("## Sweep `") ||
         opens("## Results of `") || opens("Submission: ") ||
         (opens("<?xml") && holds("<testsuites")) ||
         (opens("<!DOCTYPE html>") && holds("content=\"Gauntlet "));
}

bool is_copy_of(const fs::path& file, const fs::path& model) {
  if (extension_of(model) != ".csv" || !fs::is_regular_file(model)) return false;
  const auto headings = [](const fs::path& table) {
    const std::string start = start_of(table);
    return replace_all(start.substr(0, start.find_first_of("\r\n")), "\"", "");
  };
  const std::string wanted = headings(model);
  return !wanted.empty() && headings(file).starts_with(wanted);
}

std::optional<std::string> not_a_report(const fs::path& file) {
  if (std::optional<std::string> work = someones_work(file)) return work;
  if (has_extension_in(file, kInputExtensions) || is_named_as_a_test(file)) return "a test";
  if (!file.has_extension() || has_extension_in(file, kReportExtensions) || fs::is_empty(file)) {
    return std::nullopt;
  }
  return "a file that is no report";
}

std::optional<std::string> not_a_found_input(const fs::path& file) { return someones_work(file); }

}  // namespace gauntlet
