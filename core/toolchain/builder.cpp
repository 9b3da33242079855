// A build goes: stage the files in memory and find their language (staging), find its tools
// (tools), see which file is the entry and which to compile (layout), then fetch the build from the
// cache by a key over all of that (build_store), compiling only if it is not there (compiler).
#include "core/toolchain/builder.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/toolchain/launch.h"
#include "core/toolchain/refusal.h"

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

}  // namespace

Program Builder::build(const Staged& staged, const Source& source, std::size_t coming,
                       Worker& worker) {
  const Language& language = *staged.language;
  Program program = language.is_executable() ? build_executable(staged, source, worker)
                                             : build_source(staged, source, coming, worker);
  program.language = language.name;
  program.sources = hash_fields(
      {language.name, hash_fields(language.flags), hash_fields(source.flags), staged.digest()});
  program.data = store_data(staged);
  apply_allowances(language, source.sanitize, program);
  program.key =
      hash_fields({program.key, hash_fields(program.command), hash_fields(program.environment),
                   hash_fields(program.out_of_memory), hash_fields(staged.data),
                   fmt::format("{} {} {} {}", program.may_fork, program.warm.has_value(),
                               program.time_factor, program.memory_allowance.count)});
  return program;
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

Recipe Builder::recipe_for(const Language& language, const Source& source) {
  Recipe recipe{&language, finder.find_all(language, source.compiler), language.flags,
                language.optional_flags, compile_limits(language, source)};
  if (source.sanitize && language.sanitize) append(recipe.flags, language.sanitize->flags);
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

Program Builder::build_source(const Staged& staged, const Source& source, std::size_t coming,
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
  values["dir"] = {kProgramFolder};
  values["entry"] = {layout.entry};
  values["flags"] = recipe.flags;
  if (mentions(language.run, "main_class")) {
    values["main_class"] = {choose_main_class(built.main_classes, staged, source.entry)};
  }
  return {.key = key,
          .folder = built.folder,
          .command = expand(language.run, values),
          .environment = expand(language.environment, values),
          .visible = recipe.tools.visible};
}

Program Builder::build_executable(const Staged& staged, const Source& source, Worker& worker) {
  const std::string entry = staged.scripted ? "run" : lay_out(staged, source.entry).entry;
  Recipe recipe{.language = staged.language, .limits = compile_limits(*staged.language, source)};
  Program script;
  if (staged.scripted && staged.files.contains("build")) {
    script = launch_executable(staged.files.at("build"), "./build", finder, languages);
    // A script names its tools itself; this is the one that it most likely uses.
    const Tool compiler = finder.find({.name = "g++"}).value_or(Tool{});
    recipe.tools = {.visible = script.visible, .identity = script.key + compiler.identity};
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
  program.key += key;
  program.folder = built.folder;
  program.environment = staged.language->environment;
  program.may_fork = program.may_fork || staged.scripted;
  return program;
}

}  // namespace gauntlet::toolchain
