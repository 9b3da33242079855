#include "core/load/tps/tps.h"

#include <re2/re2.h>

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compare/builtin.h"
#include "core/config/yaml.h"
#include "core/load/tps/task.h"
#include "core/problem/package_files.h"

namespace gauntlet {
namespace tps {
namespace {

// What problem.json says, in either of its forms.
struct Settings {
  std::string name;
  std::string type;
  fs::path graders;
  std::vector<std::string> grader_names;  // empty if there is to be none
  bool has_manager = false;
  bool has_checker = false;
  std::optional<Node> processes;
  std::optional<Node> user_io;
};

std::string read_type(const Node& type) {
  return type.as_choice({"Batch", "Communication", "OutputOnly", "TwoSteps"});
}

Settings read_settings(const Node& config, const fs::path& folder) {
  const auto flag = [&](const char* key, bool usual) {
    return value_of(config, key) != nullptr ? config.get(key).as_bool() : usual;
  };
  for (const char* key : {"task_type_parameters", "type_params"}) {
    const Node* value = value_of(config, key);
    if (value != nullptr && !value->items.empty())
      value->fail_at_key(fmt::format("'{}' is not supported", key));
  }
  Settings settings{config.get("name").as_text(), read_type(config.get("type")), folder / "grader"};
  const Node* grader = value_of(config, "grader_name");
  if (flag("has_grader", settings.type != "OutputOnly"))
    settings.grader_names = {grader != nullptr ? grader->as_text() : "grader"};
  settings.has_manager = flag("has_manager", settings.type == "Communication");
  settings.has_checker = flag("has_checker", settings.type != "Communication");
  if (const Node* count = value_of(config, "num_processes")) settings.processes = *count;
  if (const Node* io = value_of(config, "user_io")) settings.user_io = *io;
  return settings;
}

// The parameters are a list, or a map within a string.
void read_exported_parameters(const Node& given, Settings& settings, Problem& problem) {
  const Node parameters =
      given.is_scalar() ? parse_yaml(given.text, given.at.file, Nulls::kAllow) : given;
  const auto name_files = [&](const Node& node) {
    if (!node.text.empty())
      given.fail("named input and output files are not supported in a TPS task");
  };
  for (const Node& item : parameters.items) {
    if (item.key.ends_with("num_processes") || (item.key.empty() && is_number(item.text)))
      settings.processes = item;
    if (item.text == "std_io" || item.text == "fifo_io") settings.user_io = item;
    if (item.text == "alone") settings.grader_names.clear();
    if (item.key.find("_io_") != std::string::npos) name_files(item);
    std::ranges::for_each(item.items, name_files);
  }
  if (problem.output_only) settings.grader_names.clear();
}

Settings read_exported_settings(const Node& config, Problem& problem) {
  Settings settings{config.get("code").as_text(), read_type(config.get("task_type")),
                    problem.folder / "graders"};
  problem.output_only = settings.type == "OutputOnly";
  if (fs::is_directory(settings.graders)) settings.grader_names = {"grader", "stub"};
  settings.has_manager = settings.type == "Communication";
  settings.has_checker = fs::is_directory(problem.folder / "checker");
  if (const Node* given = value_of(config, "task_type_params"))
    read_exported_parameters(*given, settings, problem);
  return settings;
}

std::vector<Grader> find_graders(const Settings& settings, const Node& config) {
  std::vector<Grader> graders;
  if (settings.grader_names.empty()) return graders;
  const std::vector<fs::path> files =
      fs::is_directory(settings.graders) ? list_files(settings.graders) : std::vector<fs::path>();
  for (const fs::path& file : files) {
    const std::string extension = extension_of(file);
    if (std::ranges::count(settings.grader_names, file.stem().string()) == 0 || extension == ".h" ||
        extension == ".class" || extension == ".exe")
      continue;
    Grader& grader =
        graders.emplace_back(Grader{file, {}, fs::path(settings.name).filename().string()});
    std::ranges::copy_if(files, std::back_inserter(grader.files), [&](const fs::path& other) {
      return extension.starts_with(".c") && other.parent_path() == file.parent_path() &&
             extension_of(other).starts_with(".h") && other.filename() != "testlib.h";
    });
  }
  if (graders.empty() && !settings.has_manager) {
    config.fail(
        fmt::format("there is no {} in {}", settings.grader_names[0], settings.graders.string()));
  }
  return graders;
}

void read_judging(const Settings& settings, const Node& config, Problem& problem) {
  const auto program = [&](const fs::path& file) {
    problem.checker.name = file.filename().string();
    problem.checker.comparison.reset();
    return CheckerProgram{jury_program(package_file(problem.folder, file, config.at)),
                          CheckerProtocol::kCms};
  };
  CheckerSpec& checker = problem.checker;
  checker.name = "white-diff";
  checker.comparison = named_comparison(checker.name);
  const std::vector<Grader> graders = problem.submission_defaults.graders =
      find_graders(settings, config);
  if (settings.type == "TwoSteps") checker.communication.processes = 2;
  if (settings.has_manager) {
    checker.interactor = program(settings.graders.filename() / "manager.cpp");
    if (settings.processes) checker.communication.processes = read_processes(*settings.processes);
    // The default has changed over the years, and only the stub can tell which it was written for.
    checker.communication.fifos =
        settings.user_io ? settings.user_io->as_choice({"std_io", "fifo_io"}) == "fifo_io"
                         : std::ranges::any_of(graders, [](const Grader& stub) {
                             return file_mentions(stub.main, {"argv[2]", "args[1]"});
                           });
  }
  if (settings.has_checker) checker.programs = {program("checker/checker.cpp")};
}

}  // namespace

// JSON is YAML, but for the tabs that may indent it, and the surrogates that spell an emoji.
Node load_json(const fs::path& file) {
  static const RE2 kPair(R"(\\u([dD][89abAB][[:xdigit:]]{2})\\u([dD][c-fC-F][[:xdigit:]]{2}))");
  std::string text = replace_all(read_text(file), "\t", " ");
  for (unsigned high = 0, low = 0;
       RE2::PartialMatch(text, kPair, RE2::Hex(&high), RE2::Hex(&low));) {
    const unsigned point = 0x10000 + ((high & 0x3ff) << 10) + (low & 0x3ff);
    RE2::Replace(&text, kPair, fmt::format(R"(\\U{:08x})", point));
  }
  return parse_yaml(text, file.string(), Nulls::kAllow);
}

}  // namespace tps

bool is_tps_task(const fs::path& folder) {
  return fs::is_regular_file(folder / "problem.json") &&
         (fs::exists(folder / "subtasks.json") ||
          file_mentions(folder / "problem.json", {"\"task_type\"", "\"Batch\"", "\"Communication\"",
                                                  "\"OutputOnly\"", "\"TwoSteps\""}));
}

Problem load_tps(const fs::path& folder, Host& host) {
  const Node config = tps::load_json(folder / "problem.json");
  const bool exported = config.find("task_type") != nullptr;
  Problem problem{.origin = folder, .folder = folder};
  const tps::Settings settings =
      exported ? tps::read_exported_settings(config, problem) : tps::read_settings(config, folder);
  problem.name = settings.name;
  problem.output_only = settings.type == "OutputOnly";
  problem.limits.time = read_seconds(config.get("time_limit"));
  const Node& memory = config.get("memory_limit");
  problem.limits.memory = exported ? Bytes{memory.as_count()} : read_mebibytes(memory);
  problem.limits.output = mebibytes(1024);
  problem.solution_time = std::max(problem.solution_time, problem.limits.time);
  problem.submission_defaults.c_flags = {"-DEVAL"};
  tps::read_judging(settings, config, problem);
  exported ? tps::read_exported_tests(problem) : tps::read_tests(problem, host);
  tps::read_solutions(problem, host);
  return problem;
}

}  // namespace gauntlet
