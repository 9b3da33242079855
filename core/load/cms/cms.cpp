#include "core/load/cms/cms.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compare/builtin.h"
#include "core/config/yaml.h"
#include "core/host/host.h"
#include "core/load/cms/task.h"
#include "core/problem/package_files.h"

namespace gauntlet {
namespace cms {
namespace {

constexpr const char* kEvalFlag = "-DEVAL";

// Older contests keep each task's file beside its folder.
fs::path config_file(const fs::path& folder) {
  for (const char* name : {"task.yaml.orig", "task.yaml"}) {
    if (fs::is_regular_file(folder / name)) return folder / name;
  }
  if (!fs::exists(folder / "gen/GEN") && !fs::exists(folder / "input/input0.txt")) return {};
  const fs::path outside = fs::canonical(folder).string() + ".yaml";
  return fs::is_regular_file(outside) ? outside : fs::path();
}

const Node* either(const Node& config, const char* key, const char* italian) {
  return value_of(config, key) != nullptr ? value_of(config, key) : value_of(config, italian);
}

// In these tasks `pypy` is Python 2, and `python` may be.
bool is_python2(const Source& source) {
  const std::string line = split(read_file(source.path, 100), '\n')[0];
  if (!line.starts_with("#!")) return false;
  const std::string_view command = trim(line);
  return command.ends_with("pypy") || command.ends_with("pypy2") ||
         (command.ends_with("python") &&
          file_mentions(source.path, {"print \"", "print '", "print >>", "xrange(", "raw_input("}));
}

// Generators once ran in the task's folder, and some read the statement's examples from there.
void add_named_files(const fs::path& folder, Source& source) {
  std::string code = read_file(source.path);
  for (const auto& [name, helper] : source.helpers) code += read_file(helper);
  for (const fs::path inner : {"testo", "gen"}) {
    if (!fs::is_directory(folder / inner)) continue;
    for (const fs::path& file : list_files(folder / inner)) {
      const bool is_text = extension_of(file) == ".tex" || extension_of(file) == ".txt";
      if (!is_text || code.find(file.filename().string()) == std::string::npos) continue;
      const fs::path name = inner / file.lexically_relative(folder / inner);
      source.helpers[name.string()] = package_file(folder, name, {});
    }
  }
  // Those look for a statement with the name of their work folder, and else for testo.tex.
  const fs::path statement = "testo" / fs::canonical(folder).filename().concat(".tex");
  if (source.helpers.contains("testo/testo.tex") && code.find("getcwd") != std::string::npos &&
      fs::exists(folder / statement)) {
    source.helpers["testo/testo.tex"] = package_file(folder, statement, {});
  }
}

void refuse_unsupported(const Task& task) {
  if (task.config.items.empty()) task.config.fail("this CMS task's file has no settings");
  if (fs::is_directory(task.folder / "managers")) {
    task.config.fail(
        "this is a Terry task, whose managers/ make a new input for each attempt; that is not "
        "supported");
  }
  for (const char* key : {"output_only_testcases", "output_optional_testcases", "task_type"}) {
    if (const Node* value = value_of(task.config, key); value && value->to_string() != "\"\"") {
      value->fail_at_key(fmt::format("a CMS task's '{}' is not supported", key));
    }
  }
  if (const auto controller = task.program({"check/controller", "cor/controller"})) {
    throw UserError(Position{controller->path.string()},
                    "task-maker's controllers are not supported");
  }
}

void read_limits(const Task& task, Problem& problem) {
  const Node* time = either(task.config, "time_limit", "timeout");
  const Node* memory = either(task.config, "memory_limit", "memlimit");
  problem.limits.time = time != nullptr ? read_seconds(*time) : problem.solution_time;
  problem.limits.memory = memory != nullptr ? read_mebibytes(*memory) : mebibytes(2048);
  problem.limits.output = mebibytes(1024);
  if (time == nullptr && !problem.output_only) problem.rules.unstated_limits = task.config.at.file;
}

std::string stream_name(const Task& task, const char* key, const char* usual) {
  const Node* name = task.config.find(key);
  if (name == nullptr) return task.is_original ? "" : usual;
  if (name->kind == Node::Kind::kNull) return "";
  if (name->as_text().starts_with('.') || name->text.find('/') != std::string::npos) {
    name->fail("expected a file name without a folder");
  }
  return name->text;
}

void read_graders(const Task& task, const std::string& name, bool has_manager, Problem& problem) {
  const fs::path folder = task.folder / "sol";
  if (!fs::is_directory(folder)) return;
  const std::vector<fs::path> files = list_folder(folder);
  std::vector<fs::path> headers;
  std::ranges::copy_if(files, std::back_inserter(headers), [](const fs::path& file) {
    return extension_of(file) == ".h" || extension_of(file) == ".hpp";
  });
  for (const fs::path& file : files) {
    const bool is_main = file.stem() == "grader" || (has_manager && file.stem() == "stub");
    if (!is_main || !file.has_extension() || std::ranges::count(headers, file) > 0) continue;
    if (!fs::exists(file)) throw UserError(Position{file.string()}, "this link leads nowhere");
    if (!task.host.toolchains.language_of(file)) continue;
    // CMS calls the submission after the task, and task-maker calls one in Rust `source`.
    problem.submission_defaults.graders.push_back(
        {file, headers, file_mentions(file, {"mod source;"}) ? "source" : name});
  }
}

void read_manager(const Task& task, const Source& manager, Problem& problem) {
  CheckerSpec& checker = problem.checker;
  checker.interactor = {manager, CheckerProtocol::kCms};
  if (const Node* count = value_of(task.config, "num_processes")) {
    checker.communication.processes = read_processes(*count);
  }
  const Node* io = value_of(task.config, "user_io");
  checker.communication.fifos =
      io != nullptr ? io->as_choice({"std_io", "fifo_io"}) == "fifo_io"
                    : !task.is_original && !problem.submission_defaults.graders.empty();
}

// A checker under another name is built by some rule that we do not see.
void refuse_stray_checkers(const Task& task) {
  for (const char* name : {"check", "cor"}) {
    if (!fs::is_directory(task.folder / name)) continue;
    for (const fs::path& file : list_folder(task.folder / name)) {
      if (!task.host.toolchains.language_of(file)) continue;
      throw UserError(Position{file.string()},
                      "a CMS task's checker must be check/checker or cor/correttore; is this it?");
    }
  }
}

void read_judging(const Task& task, const std::string& name, Problem& problem) {
  const std::optional<Source> manager =
      problem.output_only ? std::nullopt : task.program({"check/manager", "cor/manager"});
  const std::optional<Source> checker =
      manager ? manager : task.program({"check/checker", "cor/correttore"});
  if (!problem.output_only) read_graders(task, name, manager.has_value(), problem);
  problem.submission_defaults.c_flags = {kEvalFlag};
  problem.checker.name = checker ? checker->path.filename().string() : "white-diff";
  problem.checker.comparison = checker ? std::nullopt : named_comparison("white-diff");
  if (manager) return read_manager(task, *manager, problem);
  if (checker) problem.checker.programs = {{*checker, CheckerProtocol::kCms}};
  if (!checker) refuse_stray_checkers(task);
  problem.input_file = stream_name(task, "infile", "input.txt");
  problem.output_file = stream_name(task, "outfile", "output.txt");
}

}  // namespace

Source Task::program_at(const fs::path& file) const {
  Source source = jury_program(file);
  source.c_flags = {kEvalFlag};
  // The Italian keys date from long before C++20, which refuses some of the code of that time.
  const bool is_old = config.find("timeout") != nullptr || config.find("nome_breve") != nullptr;
  if (is_old && extension_of(file) == ".cpp") source.flags = {"-std=gnu++17"};
  if (is_python2(source)) source.language = "python2";
  if (file.parent_path().filename() == "gen") add_named_files(folder, source);
  for (const char* name : {"limiti.yaml", "constraints.yaml"}) {
    if (file.parent_path().filename() != "gen" || !fs::exists(folder / "gen" / name)) continue;
    source.helpers[(fs::path(source.place) / name).string()] = folder / "gen" / name;
  }
  return source;
}

std::optional<Source> Task::program(const std::vector<std::string>& stems) const {
  const std::vector<std::string> order = {"cpp", "c", "python", "python2", "pypy"};
  std::vector<std::pair<std::ptrdiff_t, fs::path>> found;
  for (const std::string& stem : stems) {
    const fs::path wanted = folder / stem;
    if (!fs::is_directory(wanted.parent_path())) continue;
    for (const fs::path& file : list_folder(wanted.parent_path())) {
      if (file.stem() != wanted.filename()) continue;
      if (!fs::exists(file)) throw UserError(Position{file.string()}, "this link leads nowhere");
      const std::optional<std::string> language = host.toolchains.language_of(file);
      if (!language) continue;
      const std::ptrdiff_t rank = std::ranges::find(order, *language) - order.begin();
      found.emplace_back(rank + (language == "executable" ? 1 : language == "other" ? 2 : 0), file);
    }
  }
  if (found.empty()) return std::nullopt;
  return program_at(std::ranges::min(found).second);
}

}  // namespace cms

bool is_cms_task(const fs::path& folder) {
  if (fs::exists(folder / "task.toml") || fs::exists(folder / "problem.yaml")) return false;
  const fs::path file = cms::config_file(folder);
  if (file.empty()) return fs::exists(folder / "gen/GEN") || fs::exists(folder / "gen/cases.gen");
  const Node root = load_yaml(file, Nulls::kAllow);
  return !root.is_map() || (!root.find("input") && !root.find("tests") && !root.find("problems"));
}

Problem load_cms(const fs::path& folder, Host& host) {
  const fs::path file = cms::config_file(folder);
  if (file.empty()) {
    throw UserError(Position{folder.string()}, "this CMS task has gen/, but no task.yaml");
  }
  const cms::Task task{folder, load_yaml(file, Nulls::kAllow), file.extension() == ".orig", host};
  cms::refuse_unsupported(task);
  const Node* own_name =
      task.is_original ? nullptr : cms::either(task.config, "name", "nome_breve");
  const std::string name =
      (own_name != nullptr ? fs::path(own_name->as_text()) : fs::canonical(folder))
          .filename()
          .string();
  Problem problem{.name = name, .origin = folder, .folder = folder};
  if (const Node* only = value_of(task.config, "output_only"))
    problem.output_only = only->as_bool();
  cms::read_limits(task, problem);
  cms::read_judging(task, name, problem);
  problem.solution.source = task.program({"sol/solution", "sol/soluzione"});
  cms::read_tests(task, problem);
  cms::read_solutions(task, problem);
  return problem;
}

}  // namespace gauntlet
