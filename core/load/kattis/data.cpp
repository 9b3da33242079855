// The files below data/, and the settings that each case inherits.
#include "core/load/kattis/data.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compare/builtin.h"
#include "core/config/yaml.h"

namespace gauntlet::kattis {
namespace {

constexpr std::size_t kMostFolders = 100'000;

std::vector<std::string> case_keys() {
  return {"args",
          "input_validator_args",
          "output_validator_args",
          "answer_validator_args",
          "input_visualizer_args",
          "output_visualizer_args",
          "full_feedback",
          "hint",
          "description"};
}

// testdata.yaml outlived the legacy format: the drafts kept the name and changed the keys.
std::vector<std::string> group_keys(const Package& package, bool old_name) {
  std::vector<std::string> keys;
  if (!package.legacy()) {
    keys = case_keys();
    keys.insert(keys.end(), {"max_score", "score_aggregation", "require_pass", "scoring",
                             "static_validation_score", "static_validator_args"});
  }
  if (old_name) {
    keys.insert(keys.end(), {"on_reject", "grading", "grader_flags", "accept_score", "reject_score",
                             "range", "input_validator_flags", "output_validator_flags",
                             "input_validator_args", "output_validator_args"});
  }
  return keys;
}

std::vector<std::string> arguments_of(const Node& node) {
  return node.is_scalar() ? split_words(node.text) : node.as_texts();
}

class Reader {
 public:
  Reader(const Package& package, const std::optional<Generated>& generated, const Problem& problem)
      : package_(package), generated_(generated), checker_(problem.checker) {}

  Data read_folder(const fs::path& path, const std::string& name, TestSettings settings);

 private:
  void check_inside(const fs::path& path) const;
  Node read_config(const fs::path& file, const std::vector<std::string>& keys) const;
  void apply(const Node& config, TestSettings& settings) const;
  void apply_checker_arguments(const Node& node, TestSettings& settings) const;
  Data read_case(const fs::path& input, const std::map<std::string, fs::path>& files,
                 TestSettings settings) const;

  const Package& package_;
  const std::optional<Generated>& generated_;
  const CheckerSpec& checker_;
  std::vector<fs::path> open_folders_;
  std::size_t folders_ = 0;
};

void Reader::check_inside(const fs::path& path) const {
  if (!generated_ && fs::is_symlink(path)) check_link(path, package_.folder);
}

Node Reader::read_config(const fs::path& file, const std::vector<std::string>& keys) const {
  std::string text = read_text(file);
  for (const auto& [name, value] : package_.constants) text = replace_all(text, name, value);
  Node config = parse_yaml(text, file.string(), Nulls::kAllow);
  config.allow_keys(keys);
  std::erase_if(config.items, [](const Node& item) { return item.kind == Node::Kind::kNull; });
  for (const char* key : {"static_validation_score", "static_validator_args"}) {
    if (const Node* value = config.find(key))
      value->fail_at_key("static validators are not supported");
  }
  return config;
}

void Reader::apply_checker_arguments(const Node& node, TestSettings& settings) const {
  if (node.is_map()) {
    node.allow_keys({"name", "flags"});
    if (checker_.programs.size() > 1) {
      node.fail("flags for just one of several output validators are not supported");
    }
  }
  const Node* flags = node.is_map() ? value_of(node, "flags") : &node;
  settings.checker_arguments = flags != nullptr ? arguments_of(*flags) : std::vector<std::string>();
  if (!checker_.kattis_flags) return;
  std::vector<std::string> all = *checker_.kattis_flags;
  all.insert(all.end(), settings.checker_arguments.begin(), settings.checker_arguments.end());
  kattis_comparison(all, package_.repeats(), node.at);
}

void Reader::apply(const Node& config, TestSettings& settings) const {
  for (const Node& entry : config.entries()) {
    if (entry.key == "args") settings.arguments = arguments_of(entry);
    if (entry.key.starts_with("output_validator_")) apply_checker_arguments(entry, settings);
    if (!entry.key.starts_with("input_validator_")) continue;
    auto& arguments = settings.validator_arguments;
    arguments.clear();
    if (!entry.is_map()) {
      arguments[""] = arguments_of(entry);
    } else if (entry.find("name") != nullptr && entry.find("flags") != nullptr) {
      arguments[entry.get("name").as_text()] = arguments_of(entry.get("flags"));
    } else {
      for (const Node& validator : entry.entries())
        arguments[validator.key] = arguments_of(validator);
    }
  }
}

// `files` are those with the input's stem, by extension.
Data Reader::read_case(const fs::path& input, const std::map<std::string, fs::path>& files,
                       TestSettings settings) const {
  const auto file = [&](const char* extension) {
    return files.contains(extension) ? files.at(extension) : fs::path();
  };
  if (!package_.legacy()) {
    if (!file(".yaml").empty()) apply(read_config(file(".yaml"), case_keys()), settings);
    const fs::path folder = file(".files");
    for (const fs::path& given : folder.empty() ? std::vector<fs::path>() : list_files(folder)) {
      check_inside(given);
      settings.files.push_back({given.lexically_relative(folder).string(), given});
    }
  }
  if (!settings.arguments.empty()) {
    settings.validator_arguments.try_emplace("");
    for (auto& [name, arguments] : settings.validator_arguments) {
      arguments.insert(arguments.end(), settings.arguments.begin(), settings.arguments.end());
    }
  }
  Data test{.path = input,
            .is_case = true,
            .answer = file(".ans"),
            .output = file(".out"),
            .settings = std::move(settings)};
  if (!generated_) return test;
  for (fs::path* link : {&test.path, &test.answer, &test.output}) {
    if (!link->empty()) *link = fs::canonical(*link);
  }
  if (generated_->inputs.contains(test.path)) test.generator = generated_->inputs.at(test.path);
  return test;
}

Data Reader::read_folder(const fs::path& path, const std::string& name, TestSettings settings) {
  const fs::path real = fs::canonical(path);
  if (std::count(open_folders_.begin(), open_folders_.end(), real) > 0 ||
      ++folders_ > kMostFolders) {
    throw UserError(
        Position{path.string()},
        fmt::format("links lead in a circle, or to more than {} folders", kMostFolders));
  }
  open_folders_.push_back(real);
  Data folder{.name = name, .path = path, .config = Node::map({path.string()})};
  for (const bool old_name : {true, false}) {
    const fs::path file = path / (old_name ? "testdata.yaml" : "test_group.yaml");
    if (!fs::exists(file)) continue;
    if (folder.configured || (package_.legacy() && !old_name && !generated_)) {
      throw UserError(Position{file.string()},
                      package_.legacy()
                          ? "this file needs 'problem_format_version: 2025-09' in problem.yaml"
                          : "testdata.yaml lies beside this file; keep one of them");
    }
    folder.configured = true;
    folder.config = read_config(file, group_keys(package_, old_name || package_.legacy()));
    apply(folder.config, settings);
  }

  const std::string prefix = name.empty() ? "" : name + "/";
  std::map<std::string, std::map<std::string, fs::path>> files_by_stem;
  for (const fs::path& child : children_of(path)) {
    check_inside(child);
    if (!fs::is_directory(child) || extension_of(child) == ".files") {
      files_by_stem[child.stem().string()][extension_of(child)] = child;
      continue;
    }
    Data part = read_folder(child, prefix + child.filename().string(), settings);
    if (!part.parts.empty()) folder.parts.push_back(std::move(part));
  }
  for (const auto& [stem, files] : files_by_stem) {
    if (files.contains(".in")) {
      folder.parts.push_back(read_case(files.at(".in"), files, settings));
      folder.parts.back().name = prefix + stem;
    } else if (files.contains(".ans") && !files.contains(".interaction")) {
      throw UserError(Position{files.at(".ans").string()},
                      "this answer has no input " + stem + ".in");
    }
  }
  std::stable_sort(folder.parts.begin(), folder.parts.end(),
                   [](const Data& a, const Data& b) { return a.name < b.name; });
  open_folders_.pop_back();
  return folder;
}

// DOMjudge's older layout has one flat list of tests.
Data read_flat(const Package& package) {
  Data secret{.name = "secret", .path = package.folder};
  for (const fs::path& file : list_folder(package.folder)) {
    if (extension_of(file) != ".in") continue;
    Data& test = secret.parts.emplace_back(
        Data{.name = "secret/" + file.stem().string(), .path = file, .is_case = true});
    check_link(file, package.folder);
    for (const char* extension : {".out", ".ans"}) {
      const fs::path answer = fs::path(file).replace_extension(extension);
      if (fs::exists(answer)) check_link(test.answer = answer, package.folder);
    }
  }
  return secret.parts.empty() ? Data() : Data{.parts = {secret}};
}

}  // namespace

const Data* Data::part(std::string_view part_name) const {
  const auto found = std::find_if(parts.begin(), parts.end(), [&](const Data& data) {
    return !data.is_case && data.name == part_name;
  });
  return found == parts.end() ? nullptr : &*found;
}

Data read_data(const Package& package, const std::optional<Generated>& generated,
               const Problem& problem) {
  if (package.is_flat) return read_flat(package);
  const fs::path folder = generated ? generated->folder : package.folder / "data";
  return fs::is_directory(folder) ? Reader(package, generated, problem).read_folder(folder, "", {})
                                  : Data();
}

}  // namespace gauntlet::kattis
