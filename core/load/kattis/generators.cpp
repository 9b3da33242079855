// Most cases are a generator's output and the solution's answer, which the suite makes as for any
// problem. The others are made here: those whose generator writes files or may have to try again,
// those with a solution of their own, and those that test the validators.
#include "core/load/kattis/generators.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <openssl/sha.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/config/yaml.h"
#include "core/host/host.h"
#include "core/load/kattis/rules.h"
#include "core/problem/helpers.h"
#include "core/run/preparing.h"

namespace gauntlet::kattis {
namespace {

constexpr std::uint32_t kSeeds = 1U << 31;
constexpr std::array kCaseFiles = {"in", "ans", "out", "yaml"};

// As BAPCtools derives it, so that the tests are the ones that its users saw.
std::uint32_t seed_of(const CaseRule& rule, const std::string& command) {
  const Node* salt = value_of(rule.keys, "random_salt");
  const std::string text = (salt != nullptr ? salt->as_text() : "") +
                           (rule.count != 1 ? fmt::format(":{}", rule.count - 1) : "") +
                           std::string(trim(command));
  std::array<unsigned char, SHA512_DIGEST_LENGTH> digest{};
  ::SHA512(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data());
  std::uint32_t seed = 0;
  for (const unsigned char byte : digest) seed = seed << 8 | byte;
  return seed % kSeeds;
}

std::vector<std::string> filled_in(std::vector<std::string> words, std::uint32_t seed) {
  static const RE2 kSeed(R"(\{seed(?::\d+)?\})");
  for (std::string& word : words) {
    RE2::GlobalReplace(&word, kSeed, std::to_string(seed % kSeeds));
    word = replace_all(word, "{name}", "testcase");
  }
  return words;
}

// In a form that parse_yaml() reads back.
std::string yaml_text(const Node& node) {
  const auto quoted = [](const std::string& text) {
    return "'" + replace_all(replace_all(text, "'", "''"), "\n", " ") + "'";
  };
  if (node.is_scalar())
    return node.quoted || node.text.find_first_of(",[]{}:#&*!|>'\"%@`\n") != std::string::npos
               ? quoted(node.text)
               : node.text;
  std::vector<std::string> items;
  items.reserve(node.items.size());
  for (const Node& item : node.items)
    items.push_back((node.is_map() ? quoted(item.key) + ": " : "") + yaml_text(item));
  return node.is_map()    ? "{" + join(items, ", ") + "}"
         : node.is_list() ? "[" + join(items, ", ") + "]"
                          : "null";
}

std::string solution_name(const Node& keys) {
  const Node* solution = value_of(keys, "solution");
  return solution != nullptr ? solution->as_text() : "";
}

bool is_judged(const std::string& name) {
  return name.starts_with("sample/") || name.starts_with("secret/");
}

class Maker {
 public:
  Maker(const Package& package, const Node& root, const Problem& problem, Host& host)
      : package_(package),
        root_(root),
        needs_answers_(problem.checker.needs_answer()),
        host_(host) {
    made_.folder =
        fs::canonical(host.cache.scratch()) / fs::unique_path("generated-%%%%%%%%") / "data";
    fs::create_directories(made_.folder);
    if (!solution_name(root).empty())
      made_.solution = program(root.get("solution"), solution_name(root));
  }

  Generated make(const Rules& rules) {
    for (const auto& [name, settings] : rules.settings)
      write_file(made_.folder / name, yaml_text(settings));
    for (const CaseRule& rule : rules.cases) add_case(rule);
    run_pending();
    for (const CaseRule& rule : rules.cases) {
      if (!solves_here(rule) || fs::exists(file_of(rule.name, "ans")) ||
          !fs::exists(file_of(rule.name, "in")))
        continue;
      const Node& solution = rule.keys.get("solution");
      pending_.push_back({.call = {program(solution, solution.text)},
                          .at = solution.at,
                          .input = file_of(rule.name, "in")});
      targets_.emplace_back(rule.name, "ans");
    }
    run_pending();
    for (const auto& [name, index] : rules.included) {
      for (const char* extension : kCaseFiles)
        link(file_of(rules.cases[index].name, extension), name, extension);
    }
    keep_unlisted(rules);
    return std::move(made_);
  }

 private:
  fs::path file_of(const std::string& name, const std::string& extension) const {
    return made_.folder / (name + "." + extension);
  }

  // The first to supply a file wins.
  void link(const fs::path& target, const std::string& name, const std::string& extension) const {
    const fs::path file = file_of(name, extension);
    if (!fs::is_regular_file(target) || fs::exists(file)) return;
    fs::create_directories(file.parent_path());
    fs::create_symlink(fs::canonical(target), file);
  }

  void link_from_package(const fs::path& stem, const CaseRule& rule) const {
    for (const char* extension : kCaseFiles) {
      const fs::path file = stem.string() + "." + extension;
      if (fs::exists(package_.folder / file))
        link(package_file(package_.folder, file, rule.keys.at), rule.name, extension);
    }
  }

  bool solves_here(const CaseRule& rule) const {
    const std::string own = solution_name(rule.keys);
    return needs_answers_ && !own.empty() && !rule.name.starts_with("invalid_input") &&
           (own != solution_name(root_) || !is_judged(rule.name));
  }

  // A path that starts with '/' starts from the package, and any other from generators/.
  static fs::path inner_path(const std::string& name) {
    return (name.starts_with('/') ? fs::path(name.substr(1)) : fs::path("generators") / name)
        .lexically_normal();
  }

  Source program(const Node& at, const std::string& name) {
    if (const auto known = programs_.find(name); known != programs_.end()) return known->second;
    const Node* named = value_of(root_, "generators");
    const Node* files = named != nullptr ? value_of(*named, name) : nullptr;
    std::vector<fs::path> paths;
    for (const std::string& file : files != nullptr ? files->as_texts() : std::vector{name}) {
      const fs::path path = package_.folder / inner_path(file);
      paths.push_back(
          fs::is_directory(path) ? path : package_file(package_.folder, inner_path(file), at.at));
      check_link(path, package_.folder);
    }
    if (paths.empty()) at.fail(fmt::format("the generator '{}' has no files", name));
    Source source = source_of(package_, paths[0]);
    source.may_use_scripts = !name.starts_with("/submissions");
    if (!fs::is_directory(source.path)) find_helpers(source);
    source.includes.assign(paths.begin() + 1, paths.end());
    if (!source.includes.empty() && extension_of(source.path) == ".py")
      source.entry = source.path.filename().string();
    return programs_[name] = source;
  }

  void add_case(const CaseRule& rule) {
    for (const char* extension : kCaseFiles) {
      const Node* text = value_of(rule.keys, extension);
      if (text == nullptr) continue;
      const bool is_settings = text->key == "yaml" && text->is_map();
      const std::string content = is_settings ? yaml_text(*text) : text->as_text();
      write_file(file_of(rule.name, extension),
                 content.empty() || content.ends_with('\n') ? content : content + "\n");
    }
    if (const Node* copy = value_of(rule.keys, "copy"))
      link_from_package(inner_path(copy->as_text()), rule);
    const Node* command =
        value_of(rule.keys, rule.keys.find("input") != nullptr ? "input" : "generate");
    if (command != nullptr && command->as_text().ends_with(".in")) {
      link_from_package(inner_path(command->text).replace_extension(), rule);
    } else if (command != nullptr && !fs::exists(file_of(rule.name, "in"))) {
      return add_generated(rule, *command);
    }
    if (!fs::exists(file_of(rule.name, "in"))) link_from_package("data/" + rule.name, rule);
    // A sample may be only for the statement.
    if (!fs::exists(file_of(rule.name, "in")) && rule.name.starts_with("secret/")) {
      rule.keys.fail(fmt::format("nothing gives {} an input", rule.name));
    }
  }

  void add_generated(const CaseRule& rule, const Node& node) {
    std::string command = node.text;
    for (const auto& [name, value] : package_.constants)
      command = replace_all(command, name, value);
    if (rule.keys.find("count") != nullptr)
      command = replace_all(command, "{count}", std::to_string(rule.count));
    std::vector<std::string> words = command_words(command, node.at);
    if (words.empty()) node.fail("expected a generator");
    const Source source = program(node, words[0]);
    words.erase(words.begin());
    const std::uint32_t seed = seed_of(rule, command);
    Preparation run{.call = {source, filled_in(words, seed)},
                    .at = node.at,
                    .files = {"testcase.in", "testcase.ans", "testcase.out"}};
    const Node* tries = value_of(rule.keys, "retries");
    for (std::uint32_t i = 1;
         tries != nullptr && i < std::min<std::uint64_t>(tries->as_count(), 1000); ++i) {
      run.retries.push_back(filled_in(words, seed + i));
    }
    const bool may_write_files = command.find("{name}") != std::string::npos ||
                                 fs::is_directory(source.path) ||
                                 file_mentions(source.path, {"testcase."});
    if (may_write_files || !run.retries.empty() || !is_judged(rule.name) || solves_here(rule)) {
      pending_.push_back(std::move(run));
      targets_.emplace_back(rule.name, "in");
    } else {
      write_file(file_of(rule.name, "in"), "");
      made_.inputs[file_of(rule.name, "in")] = std::move(run.call);
    }
  }

  void run_pending() {
    const std::vector<fs::path> folders = prepare(std::exchange(pending_, {}), host_);
    for (std::size_t i = 0; i < folders.size(); ++i) {
      const auto& [name, printed] = targets_[i];
      for (const std::string extension : kCaseFiles)
        link(folders[i] / ("testcase." + extension), name, extension);
      link(folders[i] / kPreparedOutput, name, printed);
    }
    targets_.clear();
  }

  // Settings that lie in data/, and its samples if the rules have none.
  void keep_unlisted(const Rules& rules) const {
    const fs::path data = package_.folder / "data";
    const bool has_samples = std::ranges::any_of(
        rules.cases, [](const CaseRule& rule) { return rule.name.starts_with("sample/"); });
    for (const fs::path& file :
         fs::is_directory(data) ? list_files(data) : std::vector<fs::path>()) {
      const fs::path name = file.lexically_relative(data);
      const fs::path folder = made_.folder / name.parent_path();
      const bool is_settings =
          name.filename() == "testdata.yaml" || name.filename() == "test_group.yaml";
      const bool is_set =
          fs::exists(folder / "testdata.yaml") || fs::exists(folder / "test_group.yaml");
      if (is_settings ? is_set : has_samples || *name.begin() != "sample" || !name.has_extension())
        continue;
      check_link(file, package_.folder);
      link(file, fs::path(name).replace_extension().string(), name.extension().string().substr(1));
    }
  }

  const Package& package_;
  const Node& root_;
  const bool needs_answers_;
  Host& host_;
  Generated made_;
  std::map<std::string, Source> programs_;
  std::vector<Preparation> pending_;
  std::vector<std::pair<std::string, std::string>>
      targets_;  // of each: its case, and what it prints
};

}  // namespace

std::optional<Generated> read_generators(const Package& package, const Problem& problem,
                                         Host& host) {
  const fs::path file = package.folder / "generators/generators.yaml";
  if (!fs::is_regular_file(file)) return std::nullopt;
  const fs::path secret = package.folder / "data/secret";
  const auto ready = std::ranges::count(
      fs::is_directory(secret) ? list_files(secret) : std::vector<fs::path>(), ".in", extension_of);
  Node root;
  Rules rules;
  try {
    rules = read_rules(root = load_yaml(file, Nulls::kAllow));
  } catch (const UserError&) {
    if (ready == 0) throw;
    return std::nullopt;  // Some version of BAPCtools has understood it, and made the tests.
  }
  const auto listed = std::ranges::count_if(
      rules.cases, [](const CaseRule& rule) { return rule.name.starts_with("secret/"); });
  if (ready > 0 && ready >= listed) return std::nullopt;
  return Maker(package, root, problem, host).make(rules);
}

}  // namespace gauntlet::kattis
