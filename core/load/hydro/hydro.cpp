#include "core/load/hydro/hydro.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compare/builtin.h"
#include "core/config/yaml.h"
#include "core/host/host.h"
#include "core/load/hydro/cases.h"
#include "core/problem/package_files.h"

namespace gauntlet {
namespace hydro {
namespace {

fs::path config_in(const fs::path& data) {
  for (const char* name : {"config.yaml", "config.yml"}) {
    if (fs::is_regular_file(data / name)) return data / name;
  }
  return {};
}

bool is_export(const fs::path& folder) {
  if (!fs::is_regular_file(folder / "problem.yaml")) return false;
  const Node root = load_yaml(folder / "problem.yaml", Nulls::kAllow);
  return root.is_map() &&
         (root.find("pid") || (root.find("title") && fs::is_directory(folder / "testdata")));
}

// Hydro's names are like "cc.cc17o2" and "py.pypy3".
std::vector<std::string> languages_for(const std::string& code) {
  const std::map<std::string, std::vector<std::string>> known = {
      {"cc", {"cpp"}},        {"py", {"python", "pypy", "python2"}},
      {"kt", {"kotlin"}},     {"rs", {"rust"}},
      {"js", {"javascript"}}, {"bash", {"shell"}}};
  const std::string family = code.substr(0, code.find('.'));
  return known.contains(family) ? known.at(family) : std::vector{family};
}

void refuse_unsupported(const Node& config) {
  if (const Node* type = value_of(config, "type");
      type && type->as_text() != "default" && type->text != "interactive") {
    type->fail(fmt::format("Hydro problems of the type '{}' are not supported", type->text));
  }
  config.allow_keys({"type",
                     "time",
                     "memory",
                     "cases",
                     "subtasks",
                     "score",
                     "checker_type",
                     "checker",
                     "interactor",
                     "validator",
                     "filename",
                     "user_extra_files",
                     "judge_extra_files",
                     "langs",
                     "detail",
                     "key",
                     "multi_pass",
                     "time_limit_rate",
                     "memory_limit_rate",
                     "num_processes",
                     "subType",
                     "target"});
  if (const Node* passes = value_of(config, "multi_pass"); passes && passes->as_count() > 1) {
    passes->fail_at_key("Hydro's 'multi_pass' is not supported");
  }
  for (const char* key : {"time_limit_rate", "memory_limit_rate"}) {
    const Node* rates = value_of(config, key);
    for (const Node& rate : rates != nullptr ? rates->entries() : std::vector<Node>()) {
      if (rate.as_number() != 1)
        rates->fail_at_key(fmt::format("Hydro's '{}' is not supported", key));
    }
  }
}

struct Data {
  const Node& config;
  fs::path folder;

  fs::path file(const Node& name) const { return package_file(folder, name.as_text(), name.at); }

  std::vector<fs::path> files(const char* key) const {
    std::vector<fs::path> found;
    if (const Node* names = value_of(config, key)) {
      for (const Node& name : names->as_list()) found.push_back(file(name));
    }
    return found;
  }

  // FILE, or {file: FILE, lang: NAME}. Hydro brings testlib.h, and a package seldom does.
  Source program(const char* key) const {
    const Node& node = config.get(key);
    Source source = jury_program(file(node.is_map() ? node.get("file") : node));
    for (const fs::path& extra : files("judge_extra_files")) {
      if (extra != source.path) source.helpers[extra.filename().string()] = extra;
    }
    return source;
  }
};

CheckerProgram read_checker_program(const Data& data, const char* key, const std::string& type) {
  CheckerProgram program{.source = data.program(key), .whole_points = true};
  const auto refuse_if_it_mentions = [&](const std::vector<std::string_view>& texts,
                                         const char* what) {
    if (!file_mentions(program.source.path, texts)) return;
    data.config.get(key).fail(fmt::format("a Hydro checker that {} is not supported", what));
  };
  refuse_if_it_mentions({"user_code", "\"code\"", "'code'"}, "reads the submission's code");
  refuse_if_it_mentions({"HYDRO_"}, "reads Hydro's environment");
  if (type == "testlib")
    refuse_if_it_mentions({"\"score(", "\"status("}, "sets its score in its message");
  if (type == "kattis") {
    refuse_if_it_mentions({"score.txt"}, "writes score.txt");
    program.protocol = CheckerProtocol::kKattis;
  }
  if (type == "hustoj" || type == "qduoj") program.protocol = CheckerProtocol::kExitCode;
  if (type == "qduoj") program.files = {"input", "output"};
  if (type == "syzoj") {
    program.protocol = CheckerProtocol::kSyzoj;
    program.out_of = 100;
  }
  if (type == "lemon") {
    program.protocol = CheckerProtocol::kLemon;
    program.out_of.reset();
  }
  return program;
}

CheckerSpec read_checker(const Data& data) {
  const Node& config = data.config;
  if (const Node* type = value_of(config, "type"); type && type->text == "interactive") {
    const CheckerProgram interactor = read_checker_program(data, "interactor", "testlib");
    return {.name = interactor.source.path.filename().string(),
            .comparison = std::nullopt,
            .interactor = interactor};
  }
  const Node* stated = value_of(config, "checker_type");
  const std::string type = stated == nullptr
                               ? "default"
                               : stated->as_choice({"default", "strict", "testlib", "kattis",
                                                    "lemon", "syzoj", "hustoj", "qduoj"});
  if (type == "default" || type == "strict") {
    using enum Comparison::Spacing;
    return {.name = type == "strict" ? "strict" : "lines",
            .comparison = Comparison{.spacing = type == "strict" ? kEveryLine : kTrimmedLines,
                                     .only_blanks = true,
                                     .skip_output_bom = false}};
  }
  const Node& checker = config.get("checker");
  const std::string name = (checker.is_map() ? checker.get("file") : checker).as_text();
  if (type == "testlib" && name.find('.') == std::string::npos && named_comparison(name)) {
    return {.name = name, .comparison = named_comparison(name)};
  }
  return {.name = name,
          .comparison = std::nullopt,
          .programs = {read_checker_program(data, "checker", type)}};
}

// The usual compile.sh is one command that builds the submission, foo.cc, with a grader.
Grader read_compile_script(const fs::path& script, const std::vector<fs::path>& extras) {
  std::vector<std::string> commands;
  for (const std::string& line : split_lines(read_text(script))) {
    if (!trim(line).empty() && !trim(line).starts_with('#')) commands.push_back(line);
  }
  const std::vector<std::string> words = split_words(commands.size() == 1 ? commands[0] : "");
  Grader grader{.module = "foo"};
  bool understood = !words.empty() && (fs::path(words[0]).filename() == "g++" ||
                                       fs::path(words[0]).filename() == "gcc");
  for (const std::string& word : words) {
    understood =
        understood && word.find_first_of(";&|$`") == std::string::npos && !word.starts_with("-D");
  }
  for (const fs::path& extra : extras) {
    const bool is_named = std::ranges::count(words, extra.filename().string()) > 0;
    if (is_named && grader.main.empty() && extension_of(extra).starts_with(".c")) {
      grader.main = extra;
    } else if (extra != script) {
      grader.files.push_back(extra);
    }
  }
  if (understood && !grader.main.empty()) return grader;
  throw UserError(Position{script.string()},
                  "of Hydro's scripts, only a compile.sh that is one g++ or gcc command with a "
                  "grader is supported");
}

void read_extra_files(const Data& data, Source& defaults) {
  const std::vector<fs::path> extras = data.files("user_extra_files");
  for (const fs::path& extra : extras) {
    if (extra.filename() == "execute.sh")
      throw UserError(Position{extra.string()}, "Hydro's execute.sh is not supported");
    if (extra.filename() == "compile.sh") defaults.graders = {read_compile_script(extra, extras)};
  }
  if (defaults.graders.empty()) defaults.includes = extras;
}

}  // namespace
}  // namespace hydro

bool is_hydro_problem(const fs::path& folder) {
  if (fs::exists(folder / "problem.yaml")) return hydro::is_export(folder);
  const fs::path file = hydro::config_in(folder);
  if (file.empty() || fs::is_directory(folder / "prog")) return false;
  const Node root = load_yaml(file, Nulls::kAllow);
  const std::vector<std::string> own = {
      "time",     "memory",           "cases", "subtasks", "checker_type", "interactor",
      "filename", "user_extra_files", "type",  "langs"};
  return root.is_map() && std::ranges::any_of(own, [&](const std::string& key) {
           return root.find(key) != nullptr;
         });
}

Problem load_hydro(const fs::path& folder, Host& host) {
  const bool exported = fs::exists(folder / "problem.yaml");
  const fs::path place = exported ? folder / "testdata" : folder;
  if (!fs::is_directory(place)) {
    throw UserError(Position{(folder / "problem.yaml").string()},
                    "this Hydro problem has no testdata/");
  }
  if (fs::exists(place / "config.ini") && hydro::config_in(place).empty()) {
    throw UserError(Position{(place / "config.ini").string()},
                    "Hydro's older config.ini is not supported");
  }
  const fs::path file = hydro::config_in(place);
  const Node config = file.empty() ? Node::map({place.string()}) : load_yaml(file, Nulls::kAllow);
  hydro::refuse_unsupported(config);

  Problem problem{
      .name = fs::canonical(folder).filename().string(), .origin = folder, .folder = folder};
  if (exported) {
    const Node about = load_yaml(folder / "problem.yaml", Nulls::kAllow);
    if (const Node* title = value_of(about, "title")) problem.name = title->as_text();
  }
  const hydro::Data data{config, place};
  problem.checker = hydro::read_checker(data);
  hydro::read_extra_files(data, problem.submission_defaults);
  if (const Node* name = value_of(config, "filename");
      name && !name->as_text().empty() && !problem.checker.interactor) {
    problem.input_file = fs::path(name->text + ".in").filename().string();
    problem.output_file = fs::path(name->text + ".out").filename().string();
  }
  if (value_of(config, "validator") != nullptr) {
    const Source source = data.program("validator");
    problem.validators.push_back(
        {source.path.filename().string(), {source}, Validator::Protocol::kTestlib});
  }
  if (const Node* codes = value_of(config, "langs")) {
    for (const std::string& code : codes->as_texts()) {
      std::ranges::copy(hydro::languages_for(code), std::back_inserter(problem.rules.languages));
    }
  }
  hydro::read_cases(config, place, host.cache, problem);
  return problem;
}

}  // namespace gauntlet
