#include "core/load/problem_file.h"

#include <fmt/core.h>

#include "core/archive/archive.h"
#include "core/base/files.h"
#include "core/base/install.h"
#include "core/config/yaml.h"
#include "core/load/groups.h"
#include "core/problem/function_tests.h"
#include "core/problem/programs.h"

namespace gauntlet {
namespace {

constexpr std::uint64_t kFormat = 1;

void read_limits(const Node& node, Problem& problem) {
  node.allow_keys({"time", "memory", "output", "solution_time"});
  if (const Node* time = node.find("time")) problem.limits.time = time->as_duration();
  if (const Node* memory = node.find("memory")) problem.limits.memory = memory->as_bytes();
  if (const Node* output = node.find("output")) problem.limits.output = output->as_bytes();
  if (const Node* time = node.find("solution_time")) problem.solution_time = time->as_duration();
}

Solution read_solution(const Node& node, const fs::path& folder) {
  if (node.is_map()) node.allow_keys({"game", "source", "language", "include"});
  if (!node.is_map() || node.find("game") == nullptr) return {.source = read_program(node, folder)};
  node.allow_keys({"game"});
  return {.game = node.get("game")};
}

Grader read_grader(const Node& node, const fs::path& folder) {
  if (node.is_map()) node.allow_keys({"source", "imports", "include"});
  const Node& source = node.is_map() ? node.get("source") : node;
  Grader grader{existing_path(source, folder)};
  if (fs::is_directory(grader.main)) source.fail("expected the file that holds the main program");
  for (const auto& [name, file] : own_program(grader.main).helpers) grader.files.push_back(file);
  if (const Node* module = node.is_map() ? node.find("imports") : nullptr) {
    grader.module = read_file_name(*module);
  }
  // The reference may lie beside it under the very name that it imports.
  std::erase_if(grader.files, [&](const fs::path& file) {
    return file.stem() == grader.module && file.extension() == grader.main.extension();
  });
  if (const Node* includes = node.is_map() ? node.find("include") : nullptr) {
    for (const Node& path : includes->as_list())
      grader.files.push_back(existing_path(path, folder));
  }
  return grader;
}

Validator read_validator(const Node& node, const fs::path& folder) {
  Validator validator;
  const Node* run = &node;
  if (node.is_map()) {
    node.allow_keys({"run", "protocol"});
    run = &node.get("run");
    if (const Node* protocol = node.find("protocol")) {
      validator.protocol = protocol->as_choice({"testlib", "kattis"}) == "testlib"
                               ? Validator::Protocol::kTestlib
                               : Validator::Protocol::kKattis;
    }
  }
  validator.invocation = read_invocation(*run, folder);
  validator.name = validator.invocation.source.path.filename().string();
  return validator;
}

}  // namespace

std::string read_file_name(const Node& node) {
  const std::string& name = node.as_text();
  if (name.empty() || name == "." || name == ".." || name.find('/') != std::string::npos) {
    node.fail("expected a file name without a folder, such as input.txt");
  }
  return name;
}

Problem load_problem_file(const fs::path& file, const fs::path& archive) {
  const Node root = load_yaml(file);
  if (!root.is_map()) root.fail("this is not a problem file, which has keys such as 'input'");
  if (const Node* format = root.find("format"); format != nullptr && format->as_count() > kFormat) {
    format->fail(fmt::format("format {} needs a newer Gauntlet; this one reads format {}",
                             format->text, kFormat));
  }
  if (const Node* problems = root.find("problems")) {
    problems->fail_at_key("this file lists several problems; name one problem here");
  }
  root.allow_keys({"name",          "limits",     "constants",   "input",       "solution",
                   "checker",       "interactor", "validators",  "submissions", "tests",
                   "solution_time", "input_file", "output_file", "include",     "where",
                   "one_answer",    "function",   "format",      "grader",      "output_only"});

  const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
  const bool installed = file.string().starts_with(data_folder().string() + "/");
  Problem problem{.name = file.stem().string(), .folder = folder};
  problem.kept_folder = (installed ? fs::path() : file.parent_path()) / (problem.name + ".kept");
  if (!archive.empty())
    problem.kept_folder = archive.parent_path() / (archive_stem(archive) + ".kept");
  problem.checks_supplied = true;

  if (const Node* name = root.find("name")) problem.name = name->as_text();
  if (const Node* limits = root.find("limits")) read_limits(*limits, problem);
  if (const Node* one = root.find("one_answer")) problem.one_answer = one->as_bool();
  if (const Node* time = root.find("solution_time")) problem.solution_time = time->as_duration();
  if (const Node* name = root.find("input_file")) problem.input_file = read_file_name(*name);
  if (const Node* name = root.find("output_file")) problem.output_file = read_file_name(*name);
  if (const Node* function = root.find("function")) problem.function = read_function(*function);
  if (const Node* input = root.find("input")) problem.input = *input;
  if (const Node* where = root.find("where")) problem.where = *where;
  if (const Node* constants = root.find("constants")) {
    constants->entries();
    problem.constants = *constants;
  }
  if (const Node* solution = root.find("solution"))
    problem.solution = read_solution(*solution, folder);
  problem.checker = read_checker(root.find("checker"), root.find("interactor"), folder);
  if (const Node* validators = root.find("validators")) {
    for (const Node& node : validators->as_list()) {
      problem.validators.push_back(read_validator(node, folder));
    }
  }
  if (const Node* includes = root.find("include")) {
    for (const Node& path : includes->as_list()) {
      problem.submission_defaults.includes.push_back(existing_path(path, folder));
    }
  }
  if (const Node* graders = root.find("grader")) {
    for (const Node& node : graders->as_list()) {
      problem.submission_defaults.graders.push_back(read_grader(node, folder));
    }
  }
  if (const Node* only = root.find("output_only")) {
    problem.output_only = only->as_bool();
    if (problem.output_only && problem.checker.interactive()) {
      only->fail_at_key("ready outputs cannot take part in a conversation");
    }
  }
  if (const Node* submissions = root.find("submissions")) {
    problem.submissions = read_known_submissions(existing_path(*submissions, folder));
  }
  if (!problem.input && root.find("tests") == nullptr) {
    root.fail("missing key 'input', which describes the input; 'gen init' writes a starting point");
  }
  problem.groups = read_groups(root.find("tests"), problem);
  return problem;
}

}  // namespace gauntlet
