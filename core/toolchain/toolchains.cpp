#include "core/toolchain/toolchains.h"

#include <algorithm>
#include <atomic>

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/process.h"
#include "core/base/text.h"
#include "core/toolchain/builder.h"
#include "core/toolchain/recognise.h"
#include "core/toolchain/refusal.h"
#include "core/workers/workers.h"

namespace gauntlet {
namespace {

template <typename Make>
Build as_result(const Make& make) {
  try {
    return {.program = make()};
  } catch (const toolchain::Rejected& rejected) {
    return {.status = Build::Status::kRejected, .message = rejected.what()};
  } catch (const toolchain::Unbuildable& unbuildable) {
    return {.status = Build::Status::kNoToolchain, .message = unbuildable.what()};
  } catch (const toolchain::Unreadable& unreadable) {
    return {.status = Build::Status::kUnreadable, .message = unreadable.what()};
  }
}

toolchain::Staged read_source(const toolchain::Builder& builder, const Source& source,
                              const toolchain::StagingOptions& options) {
  try {
    return stage(source, builder.languages, options);
  } catch (const UserError& unreadable) {
    throw toolchain::Unreadable(unreadable.what());
  } catch (const fs::filesystem_error& error) {
    throw toolchain::Unreadable(
        fmt::format("cannot read {}: {}", error.path1().string(), error.code().message()));
  }
}

Build build_as_result(toolchain::Builder& builder, const Source& source,
                      const toolchain::StagingOptions& options, std::size_t coming,
                      Worker& worker) {
  return as_result(
      [&] { return builder.build(read_source(builder, source, options), source, coming, worker); });
}

}  // namespace

struct Toolchains::State {
  State(std::vector<fs::path> language_files, Cache& shared_cache)
      : files(std::move(language_files)), cache(shared_cache) {}

  toolchain::Builder& builder() {
    const std::lock_guard lock(mutex);
    if (!loaded) loaded = std::make_unique<toolchain::Builder>(files, cache);
    return *loaded;
  }

  // One of the builds that were expected.
  Build build(const Source& source, Worker& worker) {
    builder().expect(std::max<std::ptrdiff_t>(unfinished, 0));
    Build built =
        build_as_result(builder(), source, {}, std::max<std::ptrdiff_t>(coming--, 1), worker);
    if (--unfinished <= 0) builder().expect(0);
    return built;
  }

  const std::vector<fs::path> files;
  Cache& cache;
  std::mutex mutex;
  std::unique_ptr<toolchain::Builder> loaded;
  std::atomic<std::ptrdiff_t> coming = 0;
  std::atomic<std::ptrdiff_t> unfinished = 0;
};

Toolchains::Toolchains(std::vector<fs::path> language_files, Cache& cache)
    : state_(std::make_unique<State>(std::move(language_files), cache)) {
  // A mistake in a user's file is reported at once, rather than for each submission.
  if (toolchain::language_files(state_->files).size() > 1) state_->builder();
}

Toolchains::~Toolchains() = default;

std::optional<std::string> Toolchains::language_of(const fs::path& file) {
  const std::string head = fs::is_regular_file(file) ? read_file(file, toolchain::kHeadSize) : "";
  const toolchain::Language* language = recognise(state_->builder().languages, file, head);
  return language != nullptr ? std::optional(language->name) : std::nullopt;
}

Build Toolchains::build(const Source& source, Worker& worker) {
  return state_->build(source, worker);
}

Digest Toolchains::digest_of(const Source& source) {
  toolchain::Builder& builder = state_->builder();
  const Build surveyed = as_result([&] {
    return Program{.sources = builder.possible_sources(read_source(builder, source, {}), source)};
  });
  if (surveyed.status == Build::Status::kReady) return surveyed.program.sources;
  return surveyed.status == Build::Status::kUnreadable ? Digest() : hash_tree(source.path);
}

void Toolchains::expect_builds(std::size_t count) { state_->coming = state_->unfinished = count; }

Program Toolchains::build_trusted(const Source& source, std::string_view role, Worker& worker) {
  Build build = build_as_result(state_->builder(), source, {.trusted = true}, 1, worker);
  if (build.status == Build::Status::kReady) return std::move(build.program);
  const bool several_lines = build.message.find('\n') != std::string::npos;
  throw UserError(fmt::format("cannot build the {} {}:{}{}", role, source.path.string(),
                              several_lines ? '\n' : ' ', build.message));
}

std::optional<Program> Toolchains::build_traced(const Source& source, Worker& worker) {
  toolchain::Builder& builder = state_->builder();
  Build build = as_result([&] {
    toolchain::Staged staged = read_source(builder, source, {.trusted = true});
    if (!staged.language->traced) throw toolchain::Unbuildable("it has no traced builds");
    staged.language = staged.language->traced.get();
    return builder.build(std::move(staged), source, 1, worker);
  });
  if (build.status != Build::Status::kReady) return std::nullopt;
  return std::move(build.program);
}

std::vector<std::string> Toolchains::languages() {
  std::vector<std::string> names;
  for (const toolchain::Language& language : state_->builder().languages.all()) {
    if (!language.tools.empty()) names.push_back(language.name);
  }
  return names;
}

bool Toolchains::has_sanitizers(const std::string& name) {
  const toolchain::Language* language = state_->builder().languages.named(name);
  return language != nullptr && language->sanitize.has_value();
}

std::vector<std::string> Toolchains::standard_modules(const std::string& name) {
  toolchain::Builder& builder = state_->builder();
  const toolchain::Language* language = builder.languages.named(name);
  if (language == nullptr || language->package_marker.empty()) return {};
  const std::string& marker = language->package_marker;
  std::vector<std::string> files;
  // Without the language there are none, and a build will say so.
  as_result([&] {
    const toolchain::Toolset tools = builder.finder.find_all(*language, "");
    for (const std::string& pattern :
         toolchain::expand(language->libraries.standard, tools.placeholders)) {
      for (const std::string& folder : builder.stamps.matches(pattern)) {
        for (const std::string& entry : builder.stamps.listing(folder)) {
          const std::string module = entry.substr(0, entry.find('.'));
          toolchain::append(files, {module + extension_of(marker), module + "/" + marker});
        }
      }
    }
    return Program{};
  });
  return files;
}

LanguageReport Toolchains::survey(const std::string& name, Worker& worker) {
  toolchain::Builder& builder = state_->builder();
  const toolchain::Language* language = builder.languages.named(name);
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

  std::vector<std::string> command = {report.tool.string()};
  toolchain::append(command, language->tools[0].version);
  const ToolOutput version = run_tool(command);
  const std::vector<std::string> lines = split_lines(version.out + version.err);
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
