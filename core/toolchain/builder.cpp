// A build goes: stage the files in memory and find their language (staging), find its tools
// (tools), see which file is the entry and which to compile (layout), then fetch the build from the
// cache by a key over all of that (build_store), compiling only if it is not there (compiler) or if
// what it read has changed (reads). The program's key adds what a run can reach (libraries).
#include "core/toolchain/builder.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/toolchain/launch.h"
#include "core/toolchain/paths.h"
#include "core/toolchain/recognise.h"
#include "core/toolchain/refusal.h"
#include "core/workers/workers.h"

namespace gauntlet::toolchain {
namespace {

void apply_allowances(const Language& language, bool sanitized, Program& program) {
  program.may_fork = program.may_fork || language.may_fork;
  program.time_factor = language.time_factor;
  program.memory_allowance = language.memory_allowance;
  program.out_of_memory = language.out_of_memory;
  program.warm = language.warm;
  if (!sanitized || !language.sanitize) return;
  append(program.environment, language.sanitize->environment);
  program.time_factor *= language.sanitize->time_factor;
  program.memory_allowance = program.memory_allowance + language.sanitize->memory_allowance;
}

// Counts what starts a script among the tools.
void add_interpreter(const Program& script, Toolset& tools) {
  const fs::path file = script.command.at(0);
  if (!file.is_absolute()) return;
  tools.visible.insert(tools.visible.end(), script.visible.begin(), script.visible.end());
  tools.tools.push_back({.file = file,
                         .root = file.parent_path().parent_path(),
                         .visible = script.visible.empty() ? fs::path() : script.visible[0]});
}

// Puts folders of the program's own before those that the variable lists already.
void add_to_search(const std::string& variable, const Words& folders, Words& environment) {
  const std::string start = variable + "=";
  Words places = expand({"{dir}/{folder}"}, {{"dir", {kProgramFolder}}, {"folder", folders}});
  std::erase_if(environment, [&](const std::string& setting) {
    if (setting.starts_with(start)) places.push_back(setting.substr(start.size()));
    return setting.starts_with(start);
  });
  environment.push_back(start + join(places, ":"));
}

// A program that replaces the allocator must stay visible to the standard library.
Recipe with_header_flags(Recipe recipe, const Staged& staged, const Layout& layout) {
  if (layout.sources.size() > 1 || recipe.language->header_flags.empty()) return recipe;
  Words more;
  for (const auto& [name, text] : staged.files) {
    const auto flags = recipe.language->header_flags.find(fs::path(name).filename().string());
    if (flags != recipe.language->header_flags.end()) append(more, flags->second);
    if (text.find("operator new") != text.npos) return recipe;
  }
  for (Words& set : recipe.optional_flags) append(set, more);
  return recipe;
}

Digest without_paths(Words flags) {
  for (std::string& flag : flags) {
    Words paths = paths_in_command({flag});
    std::sort(paths.rbegin(), paths.rend());
    for (const std::string& path : paths) flag = replace_all(flag, path, "/");
  }
  return hash_fields(flags);
}

}  // namespace

Program Builder::build(Staged staged, const Source& source, std::size_t coming, Worker& worker) {
  const Language& language = *staged.language;
  Program program = language.is_executable() ? build_executable(staged, source, worker)
                                             : build_source(staged, source, coming, worker);
  program.language = language.name;
  program.sources =
      hash_fields({program.sources, source.entry, fs::path(source.compiler).filename().string()});
  program.data = store_data(staged);
  program.may_fork = program.may_fork || staged.may_fork;
  apply_allowances(language, source.sanitize, program);
  if (source.unbuffered && program.warm) {
    program.environment.emplace_back("PYTHONUNBUFFERED=1");
    program.warm.reset();
  }
  program.key =
      hash_fields({program.key, hash_fields(program.command), hash_fields(program.environment),
                   hash_fields(program.out_of_memory), hash_fields(staged.data),
                   fmt::format("{} {} {} {}", program.may_fork, program.warm.has_value(),
                               program.time_factor, program.memory_allowance.count)});
  return program;
}

Digest Builder::possible_sources(const Staged& staged, const Source& source) {
  const Language& language = *staged.language;
  Words settings = language.flags;
  for (const Words& more : {source.flags, source.c_flags, language.compile, language.environment})
    append(settings, more);
  Words fields = {language.name,
                  staged.digest(),
                  source.entry,
                  without_paths(settings),
                  fs::path(source.compiler).filename().string(),
                  source.sanitize ? "sanitized" : ""};
  for (const std::string& path : paths_in_command(settings)) {
    if (is_system_path(path)) continue;
    for (const std::string& file : stamps.tree(path).files) {
      fields.push_back(stamps.state(static_cast<char>(Watch::kContents) + file));
    }
  }
  return hash_fields(fields);
}

std::vector<GivenFile> Builder::store_data(const Staged& staged) {
  if (staged.data.empty()) return {};
  Staged data;
  for (const std::string& name : staged.data) data.files[name] = staged.files.at(name);
  const Built stored =
      store_.fetch("builds", hash_fields({"data", data.digest()}), [&](const fs::path& folder) {
        data.write_to(folder);
        return Built{};
      });
  std::vector<GivenFile> files;
  for (const std::string& name : staged.data) files.push_back({name, stored.folder / name});
  return files;
}

Recipe Builder::recipe_for(const Language& language, const Source& source, const Worker& worker) {
  Recipe recipe{&language,
                finder.find_all(language, source.compiler),
                language.flags,
                language.optional_flags,
                compile_limits(language, source),
                worker.confines()};
  if (source.sanitize && language.sanitize) append(recipe.flags, language.sanitize->flags);
  if (!language.headers.empty()) append(recipe.flags, source.c_flags);
  append(recipe.flags, source.flags);
  // Sanitizers cannot be linked statically, and their reports need symbols.
  if (join(recipe.flags, " ").find("-fsanitize=") != std::string::npos)
    recipe.optional_flags.clear();
  // A missing linker would otherwise cost every command a failed compile.
  const auto names_missing_linker = [&](const std::string& flag) {
    constexpr std::string_view kPrefix = "-fuse-ld=";
    return flag.starts_with(kPrefix) && !finder.find({.name = "ld." + flag.substr(kPrefix.size())});
  };
  std::erase_if(recipe.optional_flags, [&](const Words& flags) {
    return std::any_of(flags.begin(), flags.end(), names_missing_linker);
  });
  return recipe;
}

void Builder::identify(Program& program, const Built& built, const Recipe& recipe,
                       const Staged& staged, std::set<Digest> contents) {
  Reader reader{recipe, staged, program.command};
  append(reader.words, program.environment);
  reader.binaries = {replace_all(program.command.at(0), kProgramFolder, built.folder.string())};
  for (const auto& [name, content] : staged.files) {
    if (is_elf(content)) reader.binaries.push_back((built.folder / name).string());
  }
  Reach reach = libraries_.reach_of(reader);
  program.key = hash_fields({program.key, built.key, reach.state});
  program.files_read = built.dependencies.files_read;

  contents.merge(reach.contents);
  for (const std::string& file : program.files_read) {
    if (file.starts_with('/'))
      contents.insert(stamps.state(static_cast<char>(Watch::kContents) + file));
  }
  program.sources = hash_fields({staged.language->name, without_paths(recipe.flags),
                                 staged.digest(), hash_fields({contents.begin(), contents.end()})});
}

Program Builder::build_source(Staged& staged, const Source& source, std::size_t coming,
                              Worker& worker) {
  const Language& language = *staged.language;
  Recipe recipe = recipe_for(language, source, worker);
  const std::string& entry = staged.grader.empty() ? source.entry : staged.grader;
  const Layout layout = lay_out(staged, entry);
  if (!language.package_marker.empty()) put_included_first(staged, layout.entry);
  Reach reach;
  if (!language.reads.is_set_up() && mentions(language.compile, "out")) {
    reach = libraries_.reach_of({recipe, staged, recipe.compile_words(), {}, true});
  }
  const Digest key =
      hash_fields({with_header_flags(recipe, staged, layout).key(), staged.digest(true),
                   layout.entry, hash_fields(layout.sources), reach.state});
  const auto make = [&](const fs::path& folder) {
    recipe.prepared = precompiled_.library_for(recipe, worker);
    const Built header = precompiled_.header_for(recipe, staged, layout, coming, worker);
    return compiler_.compile(with_header_flags(recipe, staged, layout), staged, layout, header,
                             folder, worker);
  };
  Built built = store_.fetch("builds", key, make, staged_states(staged));
  // A change to a header that leaves the program as it was leaves its results too.
  if (!built.output.empty()) built.key = hash_fields({key, built.output});
  if (!built.accepted) {
    throw Rejected(staged.renamed.empty()
                       ? built.message
                       : replace_all(built.message, staged.renamed, staged.title));
  }
  Placeholders values = recipe.tools.placeholders;
  values["dir"] = {kProgramFolder};
  values["entry"] = {layout.entry};
  values["flags"] = recipe.flags;
  if (mentions(language.run, "main_class")) {
    values["main_class"] = {choose_main_class(built.main_classes, staged, entry)};
  }
  Program program{.folder = built.folder,
                  .command = expand(language.run, values),
                  .environment = expand(language.environment, values),
                  .visible = recipe.tools.visible};
  if (!staged.search.empty() && !language.libraries.variable.empty()) {
    add_to_search(language.libraries.variable, staged.search, program.environment);
  }
  identify(program, built, recipe, staged, std::move(reach.contents));
  return program;
}

Program Builder::build_executable(const Staged& staged, const Source& source, Worker& worker) {
  const std::string entry = staged.scripted ? "run" : lay_out(staged, source.entry).entry;
  Recipe recipe{.language = staged.language,
                .tools = finder.find_all(*staged.language, ""),
                .limits = compile_limits(*staged.language, source),
                .confined = worker.confines()};
  const Toolset plain_tools = recipe.tools;
  Program script;
  if (staged.scripted && staged.files.contains("build")) {
    script = launch_executable(staged.files.at("build"), "./build", finder, languages);
    // A script names its tools itself; this is the one that it most likely uses.
    const Tool compiler = finder.find({.name = "g++"}).value_or(Tool{});
    add_interpreter(script, recipe.tools);
    const Reach reach = libraries_.reach_of({recipe, staged, recipe.compile_words(), {}, true});
    recipe.tools.identity += script.key + compiler.identity + reach.state;
  }
  const Digest key = hash_fields({recipe.key(), staged.digest()});
  const Built built = store_.fetch("builds", key, [&](const fs::path& folder) {
    if (!script.command.empty()) {
      return compiler_.run_build_script(recipe, staged, script.command, folder, worker);
    }
    staged.write_to(folder);
    return Built{};
  });
  Program program =
      launch_executable(read_file(built.folder / entry, kHeadSize),
                        fmt::format("{}/{}", kProgramFolder, entry), finder, languages);
  recipe.tools = plain_tools;
  add_interpreter(program, recipe.tools);
  program.visible = recipe.tools.visible;
  program.folder = built.folder;
  program.environment = staged.language->environment;
  program.may_fork = program.may_fork || staged.scripted;
  identify(program, built, recipe, staged, {});
  return program;
}

}  // namespace gauntlet::toolchain
