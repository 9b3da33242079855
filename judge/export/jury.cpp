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

constexpr std::string_view kBuildParts = R"sh(for part in */; do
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
  for (const fs::path& file :
       fs::is_directory(source.path) ? list_folder(copied) : list_files(copied)) {
    const std::string inner = file.lexically_relative(copied).string();
    const bool is_part = !source.helpers.contains(inner) &&
                         (fs::is_directory(source.path) || file.stem() == folder.filename() ||
                          extension_of(file) != ".py");
    if (is_part) files[package.toolchains.language_of(file).value_or("")].push_back(inner);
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

// DOMjudge keeps only the base names of a validator's files. So the wrapped programs go out as
// flat files, and the build script puts them back in their folders.
void write_build(const Package& package, const fs::path& folder) {
  const fs::path top = package.folder / folder;
  std::string script = "#!/bin/sh\ncd \"$(dirname \"$0\")\" || exit 1\n";
  std::size_t number = 0;
  for (const fs::path& part : list_folder(top)) {
    if (!fs::is_directory(part)) continue;
    for (const fs::path& file : list_files(part)) {
      const fs::path name = file.lexically_relative(top);
      const std::string flat =
          fmt::format("{}-{}", ++number, portable_name(file.filename().string()));
      script += fmt::format("mkdir -p {0} && cp {1} {2} && chmod +x {2} || exit 1\n",
                            shell_quoted("./" + name.parent_path().string()), flat,
                            shell_quoted("./" + name.string()));
      fs::rename(file, top / flat);
    }
    fs::remove_all(part);
  }
  package.write_script(folder / "build", script + std::string(kBuildParts));
}

// DOMjudge builds one source file, or runs a flat folder's scripts, and gives an interactor no
// flags.
bool needs_wrapping(const Package& package, const CheckerProgram& program, const fs::path& copied) {
  std::size_t sources = 0;
  bool is_flat = true;
  for (const fs::path& file : list_folder(copied)) {
    is_flat = is_flat && !fs::is_directory(file);
    sources += package.toolchains.language_of(file) ? 1 : 0;
  }
  const bool scripted = fs::exists(copied / "build") || fs::exists(copied / "run");
  const bool loses_flags = package.problem.checker.interactor && !program.arguments.empty();
  const std::string language = package.toolchains.language_of(program.source.path).value_or("");
  const bool can_be = scripted || language == "cpp" || language == "c" || language == "python" ||
                      language == "shell";
  const bool is_built = scripted || (sources == 1 && language != "shell");
  return package.legacy() && (package.for_domjudge || can_be) &&
         (!is_flat || !is_built || loses_flags);
}

CheckerCall write_kattis_program(const Package& package, const CheckerProgram& program,
                                 const fs::path& folder) {
  const fs::path copied = package.folder / package.copy_program(program.source, "", true);
  if (!needs_wrapping(package, program, copied)) {
    fs::create_directories((package.folder / folder).parent_path());
    fs::rename(copied, package.folder / folder);
    return {.custom = true, .flags = program.arguments};
  }
  fs::remove_all(copied);
  package.write_script(
      folder / "run",
      fmt::format(
          "#!/bin/sh\ninput=$1 answer=$2 feedback=$3\nshift 3\n"
          "exec \"$(dirname \"$0\")/{}/run\" \"$input\" \"$answer\" \"$feedback\"{} \"$@\"\n",
          wrap(package, program.source, folder), shell_words(program.arguments)));
  write_build(package, folder);
  return {.custom = true};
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
  write_build(package, folder);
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

// They share one folder, as DOMjudge refuses a package with validators in several.
void write_external_validators(const Package& package) {
  const std::vector<Validator>& validators = package.problem.validators;
  using enum Validator::Protocol;
  const Validator& first = validators.at(0);
  if (validators.size() == 1 && first.protocol == kKattis && first.invocation.arguments.empty() &&
      !package.problem.input) {
    package.copy_program(first.invocation.source, "input_validators");
    return;
  }
  const fs::path folder = "input_validators/programs";
  std::string script = R"sh(#!/bin/sh
input=$(mktemp) || exit 1
trap 'rm -f "$input"' EXIT
cat >"$input"
)sh";
  for (const Validator& validator : validators) {
    // With a description, the arguments in data/ are meant for its validator alone.
    script += fmt::format(
        "\"$(dirname \"$0\")/{}/run\"{}{} <\"$input\"\ncase $? in {}) ;; *) exit 43 ;; esac\n",
        wrap(package, validator.invocation.source, folder),
        shell_words(validator.invocation.arguments), package.problem.input ? "" : " \"$@\"",
        validator.protocol == kKattis    ? "42"
        : validator.protocol == kTestlib ? "0"
                                         : "0 | 42");
  }
  package.write_script(folder / "run", script + "exit 42\n");
  write_build(package, folder);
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
    return write_kattis_program(package, programs[0], folder);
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
      groups.emplace(folder.label(), description.within(recipe));
    }
    package.write_script("input_validators/description.py", input_validator(groups));
  }
  const auto has_where = [](const Group& group) { return group.recipe.find("where") != nullptr; };
  if (problem.where || std::ranges::any_of(problem.groups, has_where)) {
    package.notes.emplace_back("the input validator leaves out 'where', which needs the solution");
  }
  if (!problem.validators.empty()) write_external_validators(package);
  if (!problem.input && problem.validators.empty()) {
    package.notes.emplace_back("Kattis asks for an input validator, and the problem has none");
  }
}

}  // namespace gauntlet::judge::exporting
