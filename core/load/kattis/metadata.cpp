// problem.yaml, and the two files in which DOMjudge packages keep their time limit.
#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/config/yaml.h"
#include "core/load/kattis/package.h"

namespace gauntlet::kattis {
namespace {

using Version = Package::Version;

constexpr double kMostAmount = 1e6;  // seconds, MiB or a factor
constexpr std::uint64_t kMostPasses = 1000;

Version read_version(const Node& root) {
  const Node* version = value_of(root, "problem_format_version");
  if (version == nullptr) return Version::kLegacy;
  const std::string& text = version->as_text();
  if (text == "legacy" || text == "legacy-icpc") return Version::kLegacy;
  if (text == "2023-07-draft" || text == "2023-07") return Version::kDraft;
  if (text == "2025-09" || text == "2025-09-draft") return Version::k2025;
  version->fail(fmt::format(
      "package format '{}' is not supported, only legacy, 2023-07-draft and 2025-09", text));
}

// Keys that only describe the problem are taken in any version, as real packages mix them.
void check_keys(const Node& root, Version version) {
  std::vector<std::string> keys = {"problem_format_version",
                                   "type",
                                   "name",
                                   "uuid",
                                   "version",
                                   "author",
                                   "credits",
                                   "source",
                                   "source_url",
                                   "license",
                                   "rights_owner",
                                   "embargo_until",
                                   "keywords",
                                   "verified",
                                   "comment",
                                   "ans_is_output",
                                   "limits",
                                   "languages"};
  if (version != Version::k2025) {
    keys.insert(keys.end(), {"validation", "validator_flags", "grading", "scoring"});
  }
  if (version != Version::kLegacy) keys.insert(keys.end(), {"allow_file_writing", "constants"});
  root.allow_keys(keys);
}

// The words of a string, or of each string in a list, each with the node's position.
std::vector<Node> words_of(const Node& root, std::string_view key) {
  std::vector<Node> words;
  const Node* value = value_of(root, key);
  for (const Node& item : value != nullptr ? value->as_list() : std::vector<Node>()) {
    for (const std::string& word : split_words(item.as_text())) {
      words.push_back(Node::scalar(word, item.at));
      words.back().key = key;
    }
  }
  return words;
}

void read_type(const Node& root, Package& package, Problem& problem) {
  bool pass_fail = false;
  bool multi_pass = false;
  for (const Node& word : words_of(root, "type")) {
    const std::string& type =
        word.as_choice({"pass-fail", "scoring", "interactive", "multi-pass", "submit-answer"});
    problem.output_only |= type == "submit-answer";
    pass_fail |= type == "pass-fail";
    package.scoring |= type == "scoring";
    package.interactive |= type == "interactive";
    multi_pass |= type == "multi-pass";
    if (pass_fail && package.scoring) word.fail("a problem cannot be both pass-fail and scoring");
  }
  package.validator_scores = !package.legacy();
  for (const Node& word : words_of(root, "validation")) {
    const std::string& mode =
        word.as_choice({"default", "custom", "interactive", "score", "multi-pass"});
    package.custom_validator |= mode != "default";
    package.interactive |= mode == "interactive";
    package.validator_scores |= mode == "score";
    multi_pass |= mode == "multi-pass";
  }
  package.custom_validator |= package.interactive || multi_pass;
  if (multi_pass) problem.checker.most_passes = 2;
  if (problem.output_only && (package.interactive || multi_pass)) {
    root.get("type").fail("a submit-answer problem cannot be interactive or multi-pass");
  }
}

double read_amount(const Node& node) {
  const double amount = node.as_number();
  if (amount <= 0 || amount > kMostAmount) {
    node.fail(fmt::format("'{}' must be above 0 and at most {}", node.key, kMostAmount));
  }
  return amount;
}

void read_limits(const Node& limits, Package& package, Problem& problem) {
  limits.allow_keys({"time_limit", "time_multipliers", "time_resolution", "time_multiplier",
                     "time_safety_margin", "memory", "output", "code", "compilation_time",
                     "compilation_memory", "validation_time", "validation_memory",
                     "validation_output", "validation_passes", "generator_time",
                     "visualizer_time"});
  TimeRule& rule = *problem.rules.derive_time;
  std::optional<Duration> stated_time;
  for (const Node& limit : limits.entries()) {
    if (limit.kind == Node::Kind::kNull) continue;
    if (limit.key == "time_multipliers") {
      limit.allow_keys({"ac_to_time_limit", "time_limit_to_tle"});
      if (const Node* value = value_of(limit, "ac_to_time_limit"))
        rule.factor = read_amount(*value);
      continue;
    }
    const double amount = read_amount(limit);
    const Bytes size{static_cast<std::uint64_t>(amount * mebibytes(1).count)};
    const Duration time = std::max<Duration>(from_seconds(amount), std::chrono::milliseconds(1));
    if (limit.key == "time_limit") stated_time = time;
    if (limit.key == "time_resolution") rule.resolution = time;
    if (limit.key == "time_multiplier") rule.factor = amount;
    if (limit.key == "memory") problem.limits.memory = size;
    if (limit.key == "output") problem.limits.output = size;
    if (limit.key == "code") problem.rules.code_size = Bytes{size.count >> 10};
    if (limit.key == "compilation_time") problem.submission_defaults.least_compile_time = time;
    if (limit.key == "compilation_memory") problem.submission_defaults.least_compile_memory = size;
    if (limit.key == "validation_time") problem.checker.limits.time = time;
    if (limit.key == "validation_memory") problem.checker.limits.memory = size;
    if (limit.key == "validation_output") problem.checker.limits.output = size;
    if (limit.key == "validation_passes" && problem.checker.most_passes > 1) {
      if (limit.as_count() < 2 || limit.as_count() > kMostPasses) {
        limit.fail(fmt::format("'validation_passes' must be from 2 to {}", kMostPasses));
      }
      problem.checker.most_passes = static_cast<int>(limit.as_count());
    }
  }
  package.states_output_limit = value_of(limits, "output") != nullptr;
  problem.limits.output_is_total = package.states_output_limit && package.version == Version::k2025;
  if (stated_time) {
    problem.limits.time = *stated_time;
    problem.rules.derive_time.reset();
  }
}

void read_domjudge_files(const Package& package, Problem& problem) {
  const fs::path& folder = package.folder;
  const auto set_time = [&](std::string_view text, const Position& at) {
    if (!problem.rules.derive_time) return;
    Node seconds = Node::scalar(std::string(trim(text)), at);
    seconds.key = "timelimit";
    problem.limits.time = from_seconds(read_amount(seconds));
    problem.rules.derive_time.reset();
  };
  const fs::path file = folder / "domjudge-problem.ini";
  Position at{file.string(), 0, 1};
  for (const std::string& line : split_lines(fs::exists(file) ? read_text(file) : "")) {
    ++at.line;
    const std::vector<std::string> sides = split(line, '=');
    if (sides.size() != 2) continue;
    const std::string_view key = trim(sides[0]);
    const std::string value = replace_all(replace_all(sides[1], "'", ""), "\"", "");
    if (key == "timelimit") set_time(value, at);
    // An export names the script that the package's own validator became.
    const bool is_own = key == "special_compare"
                            ? package.custom_validator ||
                                  fs::is_directory(folder / "output_validator") ||
                                  trim(value) == "compare"
                            : key == "special_run" && (package.interactive || trim(value) == "run");
    if (key.starts_with("special_") && !trim(value).empty() && !is_own) {
      throw UserError(at, fmt::format("'{}' names a script on a DOMjudge server, which is not "
                                      "supported",
                                      key));
    }
  }
  if (const fs::path own = folder / ".timelimit"; fs::exists(own)) {
    set_time(read_text(own), {own.string(), 1, 1});
  }
}

void read_constants(const Node& constants, Package& package) {
  for (const Node& constant : constants.entries()) {
    const std::string& value = (constant.is_map() ? constant.get("value") : constant).as_text();
    package.constants["{{" + constant.key + "}}"] = value;
    package.constants["{{" + constant.key + ".value}}"] = value;
    if (!constant.is_map()) continue;
    for (const Node& variant : constant.entries()) {
      package.constants["{{" + constant.key + "." + variant.key + "}}"] = variant.as_text();
    }
  }
}

std::string read_name(const Node& root, const fs::path& folder) {
  const Node* name = value_of(root, "name");
  if (name != nullptr && name->is_map() && !name->items.empty()) {
    name = name->find("en") != nullptr ? name->find("en") : &name->items.front();
  }
  return name != nullptr && name->is_scalar() ? name->text
                                              : fs::canonical(folder).filename().string();
}

}  // namespace

Package read_metadata(const fs::path& folder, Problem& problem) {
  const fs::path file = folder / "problem.yaml";
  const Node root = fs::exists(file) ? load_yaml(file, Nulls::kAllow) : Node::map({file.string()});
  Package package{.folder = folder, .version = read_version(root)};
  package.is_flat = !fs::exists(folder / "data") && !fs::exists(folder / "generators");
  check_keys(root, package.version);
  problem.name = read_name(root, folder);
  read_type(root, package, problem);

  problem.limits.memory = mebibytes(2048);
  problem.limits.output = mebibytes(8);
  problem.rules.derive_time = package.legacy() ? TimeRule{.factor = 5} : TimeRule{};
  if (const Node* limits = value_of(root, "limits")) read_limits(*limits, package, problem);
  read_domjudge_files(package, problem);
  const Node* writing = value_of(root, "allow_file_writing");
  problem.limits.may_write_files = writing != nullptr ? writing->as_bool() : package.legacy();

  for (const Node& flag : words_of(root, "validator_flags")) {
    package.validator_flags.push_back(flag.text);
  }
  for (const Node& code : words_of(root, "languages")) {
    if (code.text == "all") break;
    for (const std::string& language : languages_for(code.text)) {
      problem.rules.languages.push_back(language);
    }
  }
  if (const Node* constants = value_of(root, "constants")) read_constants(*constants, package);
  for (const char* key : {"grading", "scoring"}) {
    const Node* grading = value_of(root, key);
    if (grading == nullptr) continue;
    grading->allow_keys({"objective", "show_test_data_groups"});
    const Node* objective = value_of(*grading, "objective");
    problem.scoring.minimize =
        objective != nullptr && objective->as_choice({"max", "min"}) == "min";
  }
  return package;
}

}  // namespace gauntlet::kattis
