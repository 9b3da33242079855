// The checker and the input validators. Where the format's own default validator or protocol does
// the job, that is used. Other programs go into a folder whose `run` script translates for them.
#include <map>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/toolchain/toolchains.h"
#include "judge/export/assets.h"
#include "judge/export/comparison.h"
#include "judge/export/input_validator.h"
#include "judge/export/package.h"

namespace gauntlet::judge::exporting {
namespace {

constexpr std::string_view kBuildParts = R"sh(#!/bin/sh
cd "$(dirname "$0")" || exit 1
for part in */; do
  [ ! -f "$part/build" ] || (cd "$part" && sh ./build) || exit 1
  [ ! -f "$part/run" ] || chmod +x "$part/run"
done
chmod +x run
)sh";

std::string shell_words(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += " " + shell_quoted(word);
  return text;
}

// Copies a program below `parent` with scripts that build and run it, and returns its folder's
// name.
std::string wrap(const Package& package, const Source& source, const fs::path& parent) {
  const fs::path folder = package.copy_program(source, parent, true);
  std::string name = folder.filename().string();
  const fs::path copied = package.folder / folder;
  if (source.may_use_scripts && (fs::exists(copied / "build") || fs::exists(copied / "run"))) {
    return name;
  }
  std::map<std::string, std::vector<std::string>> files;
  for (const fs::path& file : list_folder(copied)) {
    const bool is_part = fs::is_directory(source.path) || file.stem() == folder.filename() ||
                         extension_of(file) != ".py";
    if (!is_part) continue;
    files[package.toolchains.language_of(file).value_or("")].push_back(file.filename().string());
  }
  const auto compile_with = [&](const char* compiler, const char* language) {
    package.write_script(folder / "build", fmt::format("#!/bin/sh\n{} -O2 -I. -o run{} -lm\n",
                                                       compiler, shell_words(files[language])));
  };
  const auto start_with = [&](const char* interpreter, const char* language) {
    package.write_script(folder / "run",
                         fmt::format("#!/bin/sh\nexec {} \"$(dirname \"$0\")\"/{} \"$@\"\n",
                                     interpreter, shell_quoted(files[language][0])));
  };
  if (!files["cpp"].empty()) {
    compile_with("g++ -std=gnu++20", "cpp");
  } else if (!files["c"].empty()) {
    compile_with("gcc -std=gnu17", "c");
  } else if (files["python"].size() == 1) {
    start_with("python3", "python");
  } else if (files["shell"].size() == 1) {
    start_with("bash", "shell");
  } else {
    refuse(source.path.string() +
           ": unless it has build and run scripts or the kattis protocol, a checker or validator "
           "must be C, C++, or one Python or shell file");
  }
  return name;
}

void write_adapter(const Package& package, const fs::path& folder) {
  const CheckerSpec& checker = package.problem.checker;
  const auto step = [&](const CheckerProgram& program) {
    if (program.protocol == CheckerProtocol::kKattis) {
      refuse("a kattis checker together with another program");
    }
    return fmt::format("{} {} {}{} \"$@\"\n",
                       program.protocol == CheckerProtocol::kCms ? "cms" : "testlib",
                       program.out_of.value_or(0), wrap(package, program.source, folder),
                       shell_words(program.arguments));
  };
  std::string steps =
      checker.interactor ? ": >\"$output\"\n" + step(*checker.interactor) : "cat >\"$output\"\n";
  for (const CheckerProgram& program : checker.programs) steps += step(program);
  if (checker.comparison && checker.programs.empty()) {
    package.write(folder / "compare.py", comparing_program(*checker.comparison));
    steps += R"(exec python3 "$here/compare.py" "$input" "$answer" "$feedback" <"$output")";
  } else {
    steps += "exit 42";
  }
  package.write_script(folder / "run", fmt::format("{}\n{}\n", assets::adapter_sh, steps));
  package.write_script(folder / "build", kBuildParts);
}

void require_answers(const Package& package) {
  for (const Test& test : package.suite.tests) {
    if (!test.answer.empty()) continue;
    refuse(
        fmt::format("the test {}: what the interactor writes is checked against an answer, and "
                    "it has none",
                    test.name));
  }
}

void write_external_validator(const Package& package, const Validator& validator) {
  const Invocation& call = validator.invocation;
  const bool is_kattis = validator.protocol == Validator::Protocol::kKattis;
  if (is_kattis && call.arguments.empty() && !package.problem.input) {
    package.copy_program(call.source, "input_validators");
    return;
  }
  fs::path folder =
      "input_validators" / fs::path(portable_name(fs::path(validator.name).stem().string()));
  while (fs::exists(package.folder / folder) || folder.filename() == "description") folder += "_";
  const char* valid = is_kattis                                             ? "42"
                      : validator.protocol == Validator::Protocol::kTestlib ? "0"
                                                                            : "0 | 42";
  // With a description, the arguments in data/ are meant for its validator alone.
  package.write_script(
      folder / "run",
      fmt::format(
          "#!/bin/sh\n\"$(dirname \"$0\")/{}/run\"{}{}\ncase $? in {}) exit 42 ;; esac\nexit 43\n",
          wrap(package, call.source, folder), shell_words(call.arguments),
          package.problem.input ? "" : " \"$@\"", valid));
  package.write_script(folder / "build", kBuildParts);
}

}  // namespace

CheckerCall write_checker(const Package& package) {
  const CheckerSpec& checker = package.problem.checker;
  const fs::path folder = package.legacy() ? "output_validators/checker" : "output_validator";
  std::vector<CheckerProgram> programs = checker.programs;
  if (checker.interactor) programs.push_back(*checker.interactor);
  if (programs.empty()) {
    const Comparison& comparison = checker.comparison.value();
    const auto flags = checker.kattis_flags ? checker.kattis_flags : default_flags(comparison);
    if (flags) return {.flags = *flags};
    package.write_script(folder / "compare.py", comparing_program(comparison));
    return {.custom = true};
  }
  if (programs.size() == 1 && programs[0].protocol == CheckerProtocol::kKattis) {
    const fs::path copied = package.copy_program(programs[0].source, "", true);
    fs::create_directories((package.folder / folder).parent_path());
    fs::rename(package.folder / copied, package.folder / folder);
    return {.custom = true, .flags = programs[0].arguments};
  }
  if (checker.interactor && (checker.comparison || !checker.programs.empty()) &&
      package.problem.solution.source) {
    require_answers(package);
  }
  write_adapter(package, folder);
  return {.custom = true, .gives_shares = true};
}

void write_validators(Package& package, const std::vector<DataFolder>& folders) {
  const Problem& problem = package.problem;
  if (problem.input) {
    const gen::Description description(*problem.input, problem.constants);
    std::map<std::string, gen::Description> groups = {{"", description}};
    for (const DataFolder& folder : folders) {
      if (!folder.group) continue;
      const Node& recipe = problem.groups[*folder.group].recipe;
      if (recipe.find("require") == nullptr) continue;
      groups.emplace(fs::path(folder.name).filename().string(), description.within(recipe));
    }
    package.write_script("input_validators/description.py", input_validator(groups));
  }
  const auto has_where = [](const Group& group) { return group.recipe.find("where") != nullptr; };
  if (problem.where || std::ranges::any_of(problem.groups, has_where)) {
    package.notes.emplace_back("the input validator leaves out 'where', which needs the solution");
  }
  for (const Validator& validator : problem.validators)
    write_external_validator(package, validator);
  if (!problem.input && problem.validators.empty()) {
    package.notes.emplace_back("Kattis asks for an input validator, and the problem has none");
  }
}

}  // namespace gauntlet::judge::exporting
