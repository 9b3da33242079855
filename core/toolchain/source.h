#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/path.h"
#include "core/base/units.h"

namespace gauntlet {

// A task's own main program in one language. The submission supplies the functions that it calls.
struct Grader {
  fs::path main;
  std::vector<fs::path> files;      // that lie beside it, such as headers
  std::string module = "solution";  // the submission's file gets this stem, for `main` to import
  std::string preamble;             // goes before the submission's text

  bool operator==(const Grader&) const = default;
};

// A program as someone handed it in, and how to build it.
struct Source {
  fs::path path;         // a source file, an executable, or a folder that is one program
  std::string language;  // a name from languages.yaml; empty to go by the extensions
  std::string entry;     // the main file or class; empty to find it
  // Files, or folders' contents, placed beside the source; they replace files of the same name.
  std::vector<fs::path> includes;
  // What a problem's own source file names around it, by name in a folder that holds them all. The
  // source lies in `place` there.
  std::map<std::string, fs::path> helpers;
  std::string place;
  // Also in that folder: links, with the names that they lead to, or none for an empty folder;
  // helpers that are given as text; and the folders that are searched for headers and modules.
  std::map<std::string, std::string> links;
  std::map<std::string, std::string> texts;
  std::vector<std::string> search;
  // Of these, only the folder for the source's language, or else "default", is included.
  std::map<std::string, fs::path> includes_by_language;
  // If there are any, it is built with the one in its language, and is refused without one.
  std::vector<Grader> graders;
  // Text replaced before the build, such as "{{max_n}}": in its own files, and in included ones.
  std::map<std::string, std::string> substitutions;
  std::map<std::string, std::string> included_substitutions;
  // Included files that are not code lie in the work folder of each run; with this, its own too.
  bool runs_beside_own_files = false;
  bool may_use_scripts = false;      // a folder's own `build` and `run` scripts count
  bool capital_c_is_cpp = false;     // as in Kattis packages; otherwise a .C file's text decides
  std::string compiler;              // instead of the language's own, such as "clang++"
  std::vector<std::string> flags;    // after the language's own
  std::vector<std::string> c_flags;  // the same, but only for C and C++
  bool follows_links = false;        // as the problem's own programs may, out of their folder
  bool unbuffered = false;           // what it prints is sent at once, with no flush
  bool sanitize = false;             // C and C++: address and undefined-behaviour sanitizers
  // What its compiler is promised, if the language gives less.
  Duration least_compile_time{};
  Bytes least_compile_memory;

  bool operator==(const Source&) const = default;
};

}  // namespace gauntlet
