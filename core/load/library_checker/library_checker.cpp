#include "core/load/library_checker/library_checker.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/problem/helpers.h"

namespace gauntlet {
namespace {

constexpr const char* kInfoFile = "info.toml";
constexpr std::size_t kLargestInfo = 1 << 20;
constexpr std::int64_t kMostTestsOfGenerator = 10'000;

class InfoReader {
 public:
  explicit InfoReader(const fs::path& folder)
      : folder_(folder), file_(folder / kInfoFile), info_(parse()), common_(find_common()) {
    if (const toml::node* params = info_.get("params")) {
      for (const auto& [name, value] : as_table(*params)) params_ += definition(name, value);
    }
  }

  Problem read() const {
    Problem problem{.name = fs::canonical(folder_).filename().string()};
    const auto seconds = required<double>(info_, "timelimit", "a number of seconds");
    if (!(seconds > 0 && seconds < 1e6)) fail(*info_.get("timelimit"), "this is no time limit");
    problem.limits = {from_seconds(seconds), mebibytes(1024), mebibytes(1024)};
    problem.solution.source = program(info_, "sol/correct.cpp");
    problem.checker = {.name = "checker", .comparison = std::nullopt};
    problem.checker.programs = {{program(info_, text_or("checker", "checker.cpp"))}};
    // The repository's own CI holds every checker to this.
    problem.checker.accepts_answers = true;
    const std::string verifier = text_or("verifier", "verifier.cpp");
    problem.validators = {{verifier, {program(info_, verifier)}, Validator::Protocol::kTestlib}};

    for (const toml::table* entry : tables("tests")) add_tests(*entry, problem.groups);
    if (problem.groups.empty()) fail(info_, "there are no [[tests]]");
    problem.submissions = {{"sol/correct.cpp",
                            *problem.solution.source,
                            {.label = "accepted", .verdict = {Verdict::kAC}}}};
    for (const toml::table* entry : tables("solutions")) {
      problem.submissions.push_back(solution(*entry));
    }
    return problem;
  }

 private:
  Position position(const toml::source_region& region) const {
    return {file_.string(), static_cast<int>(region.begin.line),
            static_cast<int>(region.begin.column)};
  }

  [[noreturn]] void fail(const toml::node& node, const std::string& message) const {
    throw UserError(position(node.source()), message);
  }

  toml::table parse() const {
    try {
      return toml::parse(read_text(file_, kLargestInfo));
    } catch (const toml::parse_error& error) {
      throw UserError(position(error.source()), std::string(error.description()));
    }
  }

  fs::path find_common() const {
    for (fs::path above = fs::canonical(folder_); !above.empty(); above = above.parent_path()) {
      if (fs::is_regular_file(above / "common/testlib.h")) return above / "common";
    }
    throw UserError(Position{folder_.string()},
                    "this Library Checker problem needs the folder 'common' of its repository, "
                    "and no folder above it has one");
  }

  const toml::table& as_table(const toml::node& node) const {
    if (!node.is_table()) fail(node, "expected a table");
    return *node.as_table();
  }

  template <typename Value>
  Value required(const toml::table& table, std::string_view key, std::string_view what) const {
    const toml::node* node = table.get(key);
    if (node == nullptr) fail(table, fmt::format("missing key '{}'", key));
    const std::optional<Value> value = node->value<Value>();
    if (!value) fail(*node, fmt::format("expected {}", what));
    return *value;
  }

  std::string text_or(std::string_view key, const std::string& usual) const {
    return info_.contains(key) ? required<std::string>(info_, key, "a file's name") : usual;
  }

  bool is_set(const toml::table& table, std::string_view key) const {
    return table.contains(key) && required<bool>(table, key, "true or false");
  }

  std::vector<const toml::table*> tables(std::string_view key) const {
    std::vector<const toml::table*> found;
    const toml::node* list = info_.get(key);
    if (list == nullptr) return found;
    if (!list->is_array()) fail(*list, fmt::format("expected [[{}]]", key));
    for (const toml::node& entry : *list->as_array()) found.push_back(&as_table(entry));
    return found;
  }

  // A line of params.h.
  std::string definition(std::string_view name, const toml::node& value) const {
    if (const auto* integer = value.as_integer())
      return fmt::format("#define {} (long long){}\n", name, integer->get());
    if (const auto* text = value.as_string())
      return fmt::format("#define {} \"{}\"\n", name, text->get());
    const auto* real = value.as_floating_point();
    if (real == nullptr || !std::isfinite(real->get())) fail(value, "expected a number or a text");
    return fmt::format("#define {} {:#}\n", name, real->get());
  }

  fs::path existing(const toml::node& at, const std::string& name) const {
    fs::path path = folder_ / name;
    if (!fs::exists(path)) fail(at, "there is no " + path.string());
    return path;
  }

  Source program(const toml::node& at, const std::string& name) const {
    Source source{.path = existing(at, name)};
    find_helpers(source, folder_);
    if (extension_of(name) != ".cpp") return source;
    // A params.h that generate.py has left may be out of date.
    fs::path top = fs::canonical(source.path.parent_path());
    for ([[maybe_unused]] const fs::path& part : fs::path(source.place)) top = top.parent_path();
    const std::string params =
        (fs::canonical(folder_) / "params.h").lexically_relative(top).string();
    source.helpers.erase(params);
    source.texts[params] = params_;
    for (const fs::path& header : list_files(common_)) {
      source.helpers.emplace(header.lexically_relative(common_).string(), header);
    }
    source.search = {"."};
    source.flags = {"-std=c++17", "-UONLINE_JUDGE"};
    return source;
  }

  // Each generator's tests make a group. It is given the test's number, from 0.
  void add_tests(const toml::table& entry, std::vector<Group>& groups) const {
    const fs::path name = required<std::string>(entry, "name", "a file's name");
    const auto count = required<std::int64_t>(entry, "number", "a number of tests");
    if (count < 0 || count > kMostTestsOfGenerator) {
      fail(*entry.get("number"), fmt::format("expected 0 to {}", kMostTestsOfGenerator));
    }
    if (count == 0) return;
    const std::string stem = name.stem().string();
    Group group{.name = stem, .at = position(entry.source()), .is_public = stem == "example"};
    std::optional<Source> generator;
    if (name.extension() != ".in") generator = program(entry, "gen/" + name.string());
    for (std::int64_t number = 0; number < count; ++number) {
      TestSource& test = group.tests.emplace_back();
      test.name = fmt::format("{}_{:02}", stem, number);
      if (generator) {
        test.generator = {*generator, {std::to_string(number)}};
      } else {
        test.input = existing(entry, ("gen" / name.parent_path() / (test.name + ".in")).string());
      }
    }
    // A later entry of the same name overwrites the files of an earlier one.
    const auto earlier = std::ranges::find(groups, stem, &Group::name);
    if (earlier == groups.end()) return groups.push_back(std::move(group));
    earlier->tests.resize(std::max(earlier->tests.size(), group.tests.size()));
    std::ranges::move(group.tests, earlier->tests.begin());
  }

  KnownSubmission solution(const toml::table& entry) const {
    using enum Verdict;
    const std::string name = "sol/" + required<std::string>(entry, "name", "a file's name");
    KnownSubmission known{name, program(entry, name), {.label = "accepted"}};
    if (is_set(entry, "function")) known.source.includes = {existing(entry, "grader")};
    Requirement rule{.permitted = {kAC}};
    const std::string expected =
        entry.contains("expect") ? required<std::string>(entry, "expect", "a verdict") : "AC";
    // There, a program has no limit on its memory, and fails if it takes too much.
    for (const auto& [word, key, verdicts] : {std::tuple("WA", "allow_wa", std::vector{kWA}),
                                              {"TLE", "allow_tle", {kTLE, kMLE}},
                                              {"RE", "allow_re", {kRE, kMLE}}}) {
      if (expected == word) rule.required = verdicts;
      if (expected != word && !is_set(entry, key)) continue;
      rule.permitted.insert(rule.permitted.end(), verdicts.begin(), verdicts.end());
      known.expectation.label = expected == "AC" ? "may_fail" : "rejected";
    }
    if (expected != "AC" && rule.required.empty())
      fail(*entry.get("expect"), "expected AC, WA, TLE or RE");
    known.expectation.requirements = {rule};
    return known;
  }

  const fs::path folder_;
  const fs::path file_;
  const toml::table info_;
  const fs::path common_;
  std::string params_;
};

}  // namespace

bool is_library_checker_problem(const fs::path& folder) {
  return fs::is_regular_file(folder / kInfoFile) &&
         read_file(folder / kInfoFile, kLargestInfo).find("[[tests]]") != std::string::npos;
}

Problem load_library_checker(const fs::path& folder, Host& /*host*/) {
  return InfoReader(folder).read();
}

}  // namespace gauntlet
