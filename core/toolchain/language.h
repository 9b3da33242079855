#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/path.h"
#include "core/base/units.h"
#include "core/sandbox/run.h"

namespace gauntlet::toolchain {

using Words = std::vector<std::string>;

// A compiler or interpreter that a language needs.
struct ToolSpec {
  std::string role;  // its placeholder: "compiler" is {compiler} and {compiler_root}
  std::string name;  // looked for on PATH, unless it is a path
  Words ask;         // arguments that make it print its real file, or the folder that holds bin/
  Words version = {"--version"};
};

// How much of a source's text we understand.
enum class Syntax {
  kPlain,
  kC,     // comments and strings as in C; a program starts at a function named main
  kJava,  // as C, and a file must be named after its public class
};

struct Sanitizers {
  Words flags;
  Words environment;
  double time_factor = 1;
  Bytes memory_allowance;
};

// How a compiler tells what it reads, and where it looks.
struct ReadSpec {
  Words environment;  // makes it write {report}
  Words list;         // a command that prints the same, with the headers that are missing
  Words headers;
  Words libraries;

  bool is_set_up() const { return !environment.empty() || !list.empty(); }
};

// Which words of a program may be the names of modules or tools.
enum class Naming { kNone, kImports, kWords };

// Where a program finds what is installed.
struct LibrarySpec {
  Naming naming = Naming::kNone;
  Words standard;
  Words search;
  Words startup;         // entries of a searched folder that every program reads
  std::string variable;  // of the environment, which lists further folders to search
};

// A process that does the work of `compile` for many programs.
struct ServerSpec {
  Words command;
  fs::path script;
};

// What is built once for a toolchain, and shown to each of its compiles.
struct PrepareSpec {
  Words command;
  Words flags;   // make a compile use it
  Words unless;  // patterns of files that make it needless
};

constexpr Duration kUsualCompileTime = std::chrono::seconds(30);

// One entry of languages.yaml; docs/languages.md describes the keys.
struct Language {
  std::string name;
  std::string title;
  std::string package;
  Words aliases;

  Words extensions;
  Words also_compiles;
  Words headers;
  Words interpreters;
  Words entries;
  std::string lone_name;
  std::string package_marker;
  Syntax syntax = Syntax::kPlain;
  bool auxiliary = false;

  std::vector<ToolSpec> tools;
  Words visible;
  ReadSpec reads;
  LibrarySpec libraries;
  Words flags;
  std::vector<Words> optional_flags;
  std::map<std::string, Words> header_flags;  // optional too: for a lone source with that header
  Words compile;
  Words compile_environment;
  Duration compile_time = kUsualCompileTime;
  Bytes compile_memory = mebibytes(2048);
  ServerSpec server;
  PrepareSpec prepare;
  std::string precompiled_header;
  Words precompile;
  std::string warm_up;  // code that is precompiled after the header
  std::optional<Sanitizers> sanitize;
  std::string probe;
  fs::path script;                         // a file of ours that its build tools get as {script}
  std::shared_ptr<const Language> traced;  // the same, for builds whose runs tell what they did

  Words run;
  Words environment;
  Words out_of_memory;
  std::optional<WarmStart> warm;
  bool may_fork = false;
  double time_factor = 1;
  Bytes memory_allowance;

  bool is_executable() const { return name == "executable"; }
  bool compiles(const fs::path& file) const;
  bool is_header(const fs::path& file) const;
};

// What decides the toolchain that a version manager's shim stands for.
struct VersionSelectors {
  Words variables;
  Words files;
};

// Patterns of what is installed for programs that do not name it.
struct Installed {
  Words data;
  Words modules;
};

// Every language that the files define. A later file changes an earlier one's languages key by
// key, and the languages that it adds win an extension that both claim.
class Languages {
 public:
  explicit Languages(const std::vector<fs::path>& files);

  const std::vector<Language>& all() const { return languages_; }
  const VersionSelectors& selectors() const { return selectors_; }
  const Installed& installed() const { return installed_; }

  // These give null if there is none.
  const Language* named(std::string_view name_or_alias) const;
  const Language* by_extension(const fs::path& file) const;
  const Language* by_interpreter(const std::string& program) const;

  // Whether a file, given relative to its submission's folder, is no part of a program.
  bool ignores(const fs::path& relative) const;

 private:
  std::vector<Language> languages_;
  VersionSelectors selectors_;
  Installed installed_;
  Words ignored_folders_;
  Words ignored_files_;
};

// The bundled file, the user's own if there is one, then `extra`.
std::vector<fs::path> language_files(const std::vector<fs::path>& extra);

bool contains(const Words& words, std::string_view word);
void append(Words& words, const Words& more);

}  // namespace gauntlet::toolchain
