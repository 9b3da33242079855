#include "core/load/dmoj/dmoj.h"

#include <fmt/core.h>

#include "core/archive/archive.h"
#include "core/base/files.h"
#include "core/config/yaml.h"
#include "core/host/host.h"
#include "core/load/dmoj/package.h"
#include "core/problem/package_files.h"

namespace gauntlet {
namespace dmoj {
namespace {

void refuse_code(const Node& node) {
  if (node.key.ends_with('+'))
    node.fail_at_key("DMOJ's keys that hold Python code are not supported");
  if (node.key == "custom_judge") node.fail_at_key("DMOJ's 'custom_judge' is not supported");
  for (const Node& item : node.items) refuse_code(item);
}

void read_signature_grader(const Package& package, const Node& node, Source& defaults) {
  node.allow_keys({"entry", "header", "allow_main"});
  const fs::path header = package.file(node.get("header"));
  const Node* allow_main = value_of(node, "allow_main");
  const bool renames = allow_main == nullptr || !allow_main->as_bool();
  defaults.graders = {
      {.main = package.file(node.get("entry")),
       .files = {header},
       .module = "submission",
       .preamble = fmt::format("#include \"{}\"\n{}#line 1\n", header.filename().string(),
                               renames ? "#define main main_of_submission\n" : "")}};
  defaults.c_flags = {"-DSIGNATURE_GRADER"};
}

void read_files(const Node& config, Problem& problem) {
  const auto plain = [](const std::string& name) { return fs::path(name).filename().string(); };
  if (const Node* links = value_of(config, "symlinks")) {
    for (const Node& link : links->entries()) {
      if (link.as_text() != "/dev/stdin" || !problem.input_file.empty()) {
        link.fail("of DMOJ's 'symlinks', only one to /dev/stdin is supported");
      }
      problem.input_file = plain(link.key);
    }
  }
  if (const Node* files = value_of(config, "file_io")) {
    files->allow_keys({"input", "output"});
    if (const Node* name = value_of(*files, "input")) problem.input_file = plain(name->as_text());
    if (const Node* name = value_of(*files, "output")) problem.output_file = plain(name->as_text());
  }
}

}  // namespace

fs::path Package::file(const Node& name) const {
  const bool is_packed =
      !unpacked.empty() && !fs::exists(folder / name.as_text()) && fs::exists(unpacked / name.text);
  return package_file(is_packed ? unpacked : folder, name.as_text(), name.at);
}

Source Package::program(const Node& files, const Node* flags) const {
  const std::vector<Node> names = files.as_list();
  if (names.empty()) files.fail("expected a program");
  Source source = jury_program(file(names[0]));
  for (std::size_t i = 1; i < names.size(); ++i) source.includes.push_back(file(names[i]));
  if (extension_of(source.path) == ".py") source.entry = source.path.filename().string();
  if (flags != nullptr) source.flags = flags->as_texts();
  return source;
}

}  // namespace dmoj

bool is_dmoj_problem(const fs::path& folder) { return fs::is_regular_file(folder / "init.yml"); }

Problem load_dmoj(const fs::path& folder, Host& host) {
  dmoj::Package package{.folder = folder, .config = load_yaml(folder / "init.yml", Nulls::kAllow)};
  const Node& config = package.config;
  dmoj::refuse_code(config);
  if (const Node* name = value_of(config, "archive")) {
    const fs::path archive = package.file(*name);
    package.unpacked = host.cache.entry("problems", hash_file(archive),
                                        [&](const fs::path& target) { unpack(archive, target); });
  }
  Problem problem{
      .name = fs::canonical(folder).filename().string(), .origin = folder, .folder = folder};
  problem.rules.unstated_limits = (folder / "init.yml").string();
  const Node* output = value_of(config, "output_limit_length");
  problem.limits.output = output != nullptr ? Bytes{output->as_count()} : mebibytes(24);
  dmoj::read_cases(package, host, problem);
  if (const Node* grader = value_of(config, "signature_grader")) {
    dmoj::read_signature_grader(package, *grader, problem.submission_defaults);
  }
  if (const Node* unbuffered = value_of(config, "unbuffered"))
    problem.submission_defaults.unbuffered = unbuffered->as_bool();
  dmoj::read_files(config, problem);
  return problem;
}

}  // namespace gauntlet
