#include "core/run/harness.h"

#include <re2/re2.h>

#include <set>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/install.h"
#include "core/base/text.h"
#include "core/cache/cache.h"
#include "core/run/building.h"
#include "core/workers/workers.h"

namespace gauntlet {
namespace {

constexpr const char* kOnlyPython = "function tests can call only Python 3 programs";
constexpr std::string_view kDoesNotCompile = "does not compile: ";
// After this many, more are expected, and what speeds them up is prepared.
constexpr std::size_t kManyCompiles = 8;

Build build_harness(const std::string& language, bool numpy, Toolchains& toolchains,
                    Worker& worker) {
  const Source source{.path = data_folder() / "configs" / "harness",
                      .language = language,
                      .entry = numpy ? "with_numpy.py" : "plain.py"};
  try {
    Program harness = toolchains.build_trusted(source, "harness", worker);
    harness.harness = harness.key;
    if (harness.warm) harness.warm->preload = {"gauntlet_harness"};
    return {.program = std::move(harness)};
  } catch (const UserError& error) {
    return {.status = Build::Status::kNoToolchain, .message = error.what()};
  }
}

// `guest` has the key and the sources of the code that `program` finds as `file`.
void take_in(Program& program, const Problem& problem, const std::string& file,
             const Program& guest) {
  std::vector<std::string> arguments = harness_arguments(problem);
  arguments.insert(arguments.begin(), file);
  program.command.insert(program.command.end(), arguments.begin(), arguments.end());
  program.key = hash_fields({program.key, guest.key, hash_fields(arguments)});
  program.sources = hash_fields({program.sources, guest.sources, hash_fields(arguments)});
}

void add_imported_modules(const std::string& code, std::set<std::string>& modules) {
  static const RE2 kImport(R"((?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+)))",
                           RE2::Latin1);
  if (code.find("import") == std::string::npos) return;
  std::string one;
  std::string several;
  for (re2::StringPiece rest(code); RE2::FindAndConsume(&rest, kImport, &one, &several);) {
    for (const std::string& part : split(one + several, ',')) {
      const std::string_view name = trim(part);
      if (!name.empty()) modules.emplace(name.substr(0, name.find_first_of(". \t")));
    }
  }
}

// What the program and its assertions import beyond the modules that the harness has.
std::set<std::string> further_modules(const Problem& problem, const std::string& code) {
  static const RE2 kUsesNp(R"(\bnp\.)", RE2::Latin1);
  std::set<std::string> modules;
  add_imported_modules(code, modules);
  for (const Group& group : problem.groups) {
    for (const TestSource& test : group.tests) {
      if (problem.function && test.input_text) add_imported_modules(*test.input_text, modules);
    }
  }
  if (problem.prelude == "apps" && RE2::PartialMatch(code, kUsesNp)) modules.insert("numpy");
  for (const char* name :
       {"bisect", "collections", "copy", "fractions", "functools", "heapq", "itertools", "math",
        "operator", "random", "re", "string", "sys", "typing"}) {
    modules.erase(name);
  }
  return modules;
}

}  // namespace

std::vector<std::string> harness_arguments(const Problem& problem) {
  if (!problem.function) return {problem.prelude};
  const auto& [name, keeps_tuples, call_time] = *problem.function;
  return {problem.prelude, name, keeps_tuples ? "tuples" : "",
          fmt::format("{}", to_seconds(call_time))};
}

Build with_harness(const Problem& problem, Program program, Toolchains& toolchains,
                   Worker& worker) {
  const std::string entry = program.command.empty() ? "" : program.command.back();
  const bool is_python = entry.starts_with(kProgramFolder) && entry.ends_with(".py") &&
                         program.language != "python2" && program.language != "executable";
  if (problem.function && !is_python) {
    return {Build::Status::kRejected, std::move(program), kOnlyPython};
  }
  if (!is_python || (!problem.function && problem.prelude.empty())) {
    return {.program = std::move(program)};
  }
  Build build = build_harness(program.language, false, toolchains, worker);
  // Reports leave a folder of this name out of the paths in a traceback.
  const std::string folder = "program";
  take_in(build.program, problem, replace_all(entry, kProgramFolder, folder), program);
  build.program.data = std::move(program.data);
  build.program.data.push_back({folder, program.folder});
  build.program.files_read = std::move(program.files_read);
  return build;
}

std::optional<std::string> harnessed_language(const std::string& language) {
  if (language == "python" || language == "python3" || language == "py") return "python";
  if (language == "pypy" || language == "pypy3") return "pypy";
  return std::nullopt;
}

Outcome TextBuild::explained(Outcome outcome) const {
  if (!code || outcome.verdict == Verdict::kAC) return outcome;
  if (outcome.verdict == Verdict::kRE && outcome.detail.starts_with(kDoesNotCompile)) {
    return {.verdict = Verdict::kCE,
            .message = printable_line(trim(outcome.detail.substr(kDoesNotCompile.size())))};
  }
  const auto says = [&](const char* words) {
    return outcome.message.find(words) != std::string::npos;
  };
  if (lacks_numpy && (says("module named 'numpy") || says("name 'np' is not defined"))) {
    return {.verdict = Verdict::kJE,
            .message = "the program needs the module numpy, which this machine lacks"};
  }
  return outcome;
}

Build TextBuilder::compile(const Problem& problem, const ProgramText& text, Worker& worker) {
  const TempDir folder(cache_.scratch());
  const Source source{.path = folder.path() / "main", .language = text.language};
  write_all(open_for_writing(source.path), text.code, source.path);
  return build_submission(problem, source, toolchains_, worker);
}

const Build& TextBuilder::harness(const std::string& language, bool numpy, Worker& worker) {
  const std::lock_guard lock(mutex_);
  const std::pair kind(language, numpy);
  if (const auto known = harnesses_.find(kind); known != harnesses_.end()) return known->second;
  Build build = build_harness(language, numpy, toolchains_, worker);
  if (numpy && build.status == Build::Status::kReady) {
    const Limits ample{std::chrono::seconds(60), mebibytes(1024)};
    Program trial = build.program;
    trial.warm.reset();
    if (!worker.sandbox().run({.program = &trial, .limits = ample}).succeeded()) {
      build.status = Build::Status::kNoToolchain;
    }
  }
  return harnesses_[kind] = std::move(build);
}

// A program's key must change with the installed modules that it can reach. A build knows those.
Digest TextBuilder::state_of_modules(const ProgramText& imports, Worker& worker) {
  if (imports.code.empty() || !cache_.reuse()) return "";
  const Digest name = hash_fields({imports.language, imports.code});
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = module_states_.find(name); known != module_states_.end()) {
      return known->second;
    }
  }
  const Digest state = compile(Problem(), imports, worker).program.key;
  const std::lock_guard lock(mutex_);
  return module_states_[name] = state;
}

TextBuild TextBuilder::build(const Problem& problem, const ProgramText& text, Worker& worker) {
  const std::optional<std::string> python = harnessed_language(text.language);
  if (!python) {
    if (problem.function) return {{.status = Build::Status::kNoToolchain, .message = kOnlyPython}};
    {
      const std::lock_guard lock(mutex_);
      if (++compiled_ == kManyCompiles) toolchains_.expect_builds(std::size_t{1} << 40);
    }
    return {compile(problem, text, worker)};
  }
  std::set<std::string> modules = further_modules(problem, text.code);
  const bool wants_numpy = modules.erase("numpy") > 0;
  const bool has_numpy =
      wants_numpy && harness(*python, true, worker).status == Build::Status::kReady;
  TextBuild build{harness(*python, has_numpy, worker), std::make_unique<MemoryFile>(),
                  wants_numpy && !has_numpy};
  if (build.status != Build::Status::kReady) return build;

  ProgramText imports{.language = *python};
  for (const std::string& module : modules) imports.code += "__import__('" + module + "')\n";
  const Digest sources = hash_bytes(text.code);
  const std::string file = "main.py";
  take_in(build.program, problem, file,
          {.key = sources + state_of_modules(imports, worker), .sources = sources});
  build.code->assign(text.code);
  build.program.data = {{file, build.code->path()}};
  return build;
}

}  // namespace gauntlet
