// A build goes: stage the files in memory and find their language (staging), find its tools
// (tools), see which file is the entry and which to compile (layout), then fetch the build from the
// cache by a key over all of that (build_store), compiling only if it is not there (compiler).
#include "core/toolchain/toolchains.h"

#include <atomic>

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/process.h"
#include "core/base/text.h"
#include "core/host/workers.h"
#include "core/toolchain/compiler.h"
#include "core/toolchain/launch.h"
#include "core/toolchain/precompiled.h"
#include "core/toolchain/recognise.h"
#include "core/toolchain/refusal.h"

namespace gauntlet {

using namespace toolchain;

namespace {

constexpr std::size_t kHeadSize = 4096;

std::string in_program_folder(const std::string& name) {
  return std::string(kProgramFolder) + "/" + name;
}

Digest key_of(const Program& program, const Digest& build_key) {
  return hash_fields({build_key, program.key, hash_fields(program.command),
                      hash_fields(program.environment),
                      fmt::format("{} {} {}", program.may_fork, program.time_factor,
                                  program.memory_allowance.count)});
}

Program describe_run(const Language& language, const Placeholders& values, bool sanitized) {
  Program program{.command = expand(language.run, values),
                  .environment = expand(language.environment, values)};
  program.may_fork = language.may_fork;
  program.time_factor = language.time_factor;
  program.memory_allowance = language.memory_allowance;
  if (sanitized && language.sanitize) {
    append(program.environment, language.sanitize->environment);
    program.time_factor *= language.sanitize->time_factor;
    program.memory_allowance = program.memory_allowance + language.sanitize->memory_allowance;
  }
  return program;
}

template <typename Make>
Build as_result(const Make& make) {
  try {
    return {.program = make()};
  } catch (const Rejected& rejected) {
    return {.status = Build::Status::kRejected, .message = rejected.what()};
  } catch (const Unbuildable& unbuildable) {
    return {.status = Build::Status::kNoToolchain, .message = unbuildable.what()};
  }
}

class Builder {
 public:
  Builder(const std::vector<fs::path>& files, Cache& cache)
      : languages(language_files(files)),
        finder(languages.selectors(), cache),
        store_(cache),
        compiler_(cache),
        headers_(cache, store_) {}

  Build build(const Source& source, const StagingOptions& options, std::size_t coming,
              Worker& worker) {
    return as_result(
        [&] { return build(stage_or_refuse(source, options), source, coming, worker); });
  }

  Program build(const Staged& staged, const Source& source, std::size_t coming, Worker& worker) {
    Program program = staged.language->is_executable()
                          ? build_executable(staged, source, worker)
                          : build_source(staged, source, coming, worker);
    program.language = staged.language->name;
    return program;
  }

  const Languages languages;
  ToolFinder finder;

 private:
  Staged stage_or_refuse(const Source& source, const StagingOptions& options) const {
    try {
      return stage(source, languages, options);
    } catch (const UserError& unreadable) {
      throw Unbuildable(unreadable.what());
    }
  }

  Recipe recipe_for(const Language& language, const Source& source) {
    Recipe recipe{&language, finder.find_all(language, source.compiler), language.flags,
                  language.optional_flags};
    if (source.sanitize && language.sanitize) append(recipe.flags, language.sanitize->flags);
    append(recipe.flags, source.flags);
    // Sanitizers cannot be linked statically, and their reports need symbols.
    if (mentions_sanitizer(recipe.flags)) recipe.optional_flags.clear();
    return recipe;
  }

  static bool mentions_sanitizer(const Words& flags) {
    return join(flags, " ").find("-fsanitize=") != std::string::npos;
  }

  Program build_source(const Staged& staged, const Source& source, std::size_t coming,
                       Worker& worker) {
    const Language& language = *staged.language;
    const Recipe recipe = recipe_for(language, source);
    const Layout layout = lay_out(staged, source.entry);
    const Digest key = hash_fields({recipe.key(), staged.digest(), layout.entry});
    const Built built = store_.fetch("builds", key, [&](const fs::path& folder) {
      const fs::path header = headers_.folder_for(recipe, staged, layout, coming, worker);
      return compiler_.compile(recipe, staged, layout, header, folder, worker);
    });
    if (!built.accepted) {
      throw Rejected(staged.renamed.empty()
                         ? built.message
                         : replace_all(built.message, staged.renamed, staged.title));
    }
    Placeholders values = recipe.tools.placeholders;
    values["dir"] = {std::string(kProgramFolder)};
    values["entry"] = {layout.entry};
    values["flags"] = recipe.flags;
    if (mentions(language.run, "main_class")) {
      values["main_class"] = {choose_main_class(built.main_classes, staged, source.entry)};
    }
    Program program = describe_run(language, values, source.sanitize);
    program.folder = built.folder;
    program.visible = recipe.tools.visible;
    program.key = key_of(program, key);
    return program;
  }

  Program build_executable(const Staged& staged, const Source& source, Worker& worker) {
    const Language& language = *staged.language;
    const std::string entry = staged.scripted ? "run" : lay_out(staged, source.entry).entry;
    Recipe recipe{&language};
    Program script;
    if (staged.scripted && staged.files.contains("build")) {
      script = launch_executable(staged.files.at("build"), "./build", finder, languages);
      recipe.tools = {.visible = script.visible, .identity = script.key + system_compilers()};
    }
    const Digest key = hash_fields({recipe.key(), staged.digest()});
    const Built built = store_.fetch("builds", key, [&](const fs::path& folder) {
      if (!script.command.empty()) {
        return compiler_.run_build_script(recipe, staged, script.command, folder, worker);
      }
      staged.write_to(folder);
      return Built{};
    });
    Program program = launch_executable(read_file(built.folder / entry, kHeadSize),
                                        in_program_folder(entry), finder, languages);
    program.folder = built.folder;
    program.environment = language.environment;
    program.may_fork = program.may_fork || language.may_fork || staged.scripted;
    program.time_factor = language.time_factor;
    program.memory_allowance = language.memory_allowance;
    program.key = key_of(program, key);
    return program;
  }

  // A build script names its tools itself; this is the one that it most likely uses.
  std::string system_compilers() { return finder.find({.name = "g++"}).value_or(Tool{}).identity; }

  BuildStore store_;
  Compiler compiler_;
  PrecompiledHeaders headers_;
};

}  // namespace

struct Toolchains::State {
  State(std::vector<fs::path> language_files, Cache& shared_cache)
      : files(std::move(language_files)), cache(shared_cache) {}

  Builder& builder() {
    const std::lock_guard lock(mutex);
    if (!loaded) loaded = std::make_unique<Builder>(files, cache);
    return *loaded;
  }

  std::size_t take_coming() { return std::max<std::ptrdiff_t>(coming--, 1); }

  const std::vector<fs::path> files;
  Cache& cache;
  std::mutex mutex;
  std::unique_ptr<Builder> loaded;
  std::atomic<std::ptrdiff_t> coming = 0;
};

Toolchains::Toolchains(std::vector<fs::path> language_files, Cache& cache)
    : state_(std::make_unique<State>(std::move(language_files), cache)) {}

Toolchains::~Toolchains() = default;

std::optional<std::string> Toolchains::language_of(const fs::path& file) {
  const std::string head = fs::is_regular_file(file) ? read_file(file, kHeadSize) : "";
  const Language* language = recognise(state_->builder().languages, file, head);
  return language != nullptr ? std::optional(language->name) : std::nullopt;
}

Build Toolchains::build(const Source& source, Worker& worker) {
  return state_->builder().build(source, {}, state_->take_coming(), worker);
}

Build Toolchains::build_variant(const Source& source, const fs::path& file, std::string text,
                                Worker& worker) {
  const StagingOptions options{.trusted = true, .changes = {{file, std::move(text)}}};
  return state_->builder().build(source, options, state_->take_coming(), worker);
}

void Toolchains::expect_builds(std::size_t count) { state_->coming = count; }

Program Toolchains::build_trusted(const Source& source, std::string_view role, Worker& worker) {
  Build build = state_->builder().build(source, {.trusted = true}, 1, worker);
  if (build.status == Build::Status::kReady) return std::move(build.program);
  const bool several_lines = build.message.find('\n') != std::string::npos;
  throw UserError(fmt::format("cannot build the {} {}:{}{}", role, source.path.string(),
                              several_lines ? '\n' : ' ', build.message));
}

std::vector<std::string> Toolchains::languages() {
  Words names;
  for (const Language& language : state_->builder().languages.all()) {
    if (!language.tools.empty()) names.push_back(language.name);
  }
  return names;
}

LanguageReport Toolchains::survey(const std::string& name, Worker& worker) {
  Builder& builder = state_->builder();
  const Language* language = builder.languages.named(name);
  if (language == nullptr || language->tools.empty()) throw UserError("no language " + name);
  LanguageReport report{.name = language->name, .title = language->title};
  const Build build = as_result([&] {
    report.tool = builder.finder.find_all(*language, "").tools[0].file;
    report.installed = true;
    if (language->probe.empty()) return Program{};
    return builder.build(stage_probe(*language), {}, 1, worker);
  });
  report.fault = build.message;
  if (!report.installed) return report;

  Words command = {report.tool.string()};
  append(command, language->tools[0].version);
  const ToolOutput version = run_tool(command);
  const Words lines = split_lines(version.out + version.err);
  if (version.status == 0 && !lines.empty()) report.version = lines[0];

  if (build.program.command.empty()) return report;
  const RunRequest request{.program = &build.program, .limits = build.program.effective({})};
  const RunResult result = worker.sandbox().run(request);
  if (!result.succeeded()) {
    report.fault = fmt::format("the simplest {} program fails: {}\n{}", language->title,
                               describe_ending(result, request.limits), trim(result.error_head));
  }
  return report;
}

}  // namespace gauntlet
