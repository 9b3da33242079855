#include "core/toolchain/layout.h"

#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/toolchain/code_text.h"
#include "core/toolchain/notebook.h"
#include "core/toolchain/recognise.h"
#include "core/toolchain/refusal.h"

namespace gauntlet::toolchain {
namespace {

using Test = std::function<bool(const std::string&)>;

std::string stem_of(const std::string& name) { return fs::path(name).stem().string(); }

Words filtered(Words names, const Test& test) {
  std::erase_if(names, std::not_fn(test));
  return names;
}

// Keeps the candidates that pass, unless none does.
void prefer(Words& candidates, const Test& test) {
  Words passing = filtered(candidates, test);
  if (!passing.empty()) candidates = std::move(passing);
}

bool names_a_test(const std::string& stem) {
  const std::string lower = lower_case(stem);
  return lower.starts_with("test") || lower.ends_with("_test") || stem.ends_with("Test");
}

std::string the_only(const Words& candidates, const Language& language) {
  if (candidates.size() == 1) return candidates[0];
  const std::string name = language.syntax == Syntax::kJava ? "Main" : "main";
  throw Rejected(fmt::format("there are several programs ({}); hand in one, or name it '{}'",
                             join(candidates, ", "), name));
}

void refuse_utf16(const Staged& staged, const std::string& name) {
  const std::string& text = staged.files.at(name);
  const bool marked = has_utf16_mark(text);
  const bool unmarked = text.size() >= 4 && (text[0] == 0) != (text[1] == 0) &&
                        (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0);
  if (marked || unmarked) throw Rejected(name + " is UTF-16; save it as UTF-8");
}

Words find_sources(const Staged& staged) {
  const Language& language = *staged.language;
  std::set<std::string> pasted;
  Words sources;
  for (const auto& [name, text] : staged.files) {
    const bool is_source =
        language.is_executable() ? is_elf(text) || !shebang(text).empty() : language.compiles(name);
    const bool is_unit_test = language.syntax == Syntax::kJava && staged.files.size() > 1 &&
                              text.find("import org.junit") != text.npos;
    // Where there are headers, a helper is there because something includes it.
    const bool is_pasted_helper = !language.headers.empty() && staged.helpers.contains(name);
    if (is_source && !is_unit_test && !is_pasted_helper) sources.push_back(name);
    if (!language.headers.empty() && (is_source || language.is_header(name)) && !is_pasted_helper) {
      std::set<std::string> names = included_files(text);
      names.erase(fs::path(name).filename().string());
      pasted.merge(names);
    }
  }
  const auto is_pasted = [&](const std::string& name) {
    return pasted.contains(fs::path(name).filename().string());
  };
  for (const auto& file : staged.files) {
    if (is_pasted(file.first)) refuse_utf16(staged, file.first);
  }
  prefer(sources, std::not_fn(is_pasted));
  if (sources.empty()) throw Rejected(fmt::format("there is no {} file", language.title));
  return sources;
}

// Of `sources`, those that an import line in `file` may mean.
Words imports_of(const std::string& file, const Staged& staged, const Words& sources) {
  const std::set<std::string> words = imported_words(staged.files.at(file));
  return filtered(sources, [&](const std::string& name) {
    return name != file && words.contains(stem_of(name));
  });
}

bool reads_input(const std::string& text) {
  const std::set<std::string> words = all_words(text);
  return text.find("System.in") != text.npos ||
         std::ranges::any_of(split_words("input stdin cin scanf readLine readln"),
                             [&](const std::string& word) { return words.contains(word); });
}

// What an editor puts into a new project, beside the program that the student then wrote: it
// greets, and neither reads nor uses another file.
bool is_greeting(const std::string& stem, const Staged& staged) {
  const auto file = std::ranges::find_if(staged.files, [&](const auto& candidate) {
    return staged.language->compiles(candidate.first) && stem_of(candidate.first) == stem;
  });
  if (file == staged.files.end() || reads_input(file->second)) return false;
  const std::set<std::string> words = all_words(file->second);
  if (!words.contains("Hello") && !words.contains("PyCharm")) return false;
  bool another_reads = false;
  for (const auto& [name, text] : staged.files) {
    if (name == file->first || !staged.language->compiles(name)) continue;
    if (words.contains(stem_of(name))) return false;
    another_reads = another_reads || reads_input(text);
  }
  return another_reads;
}

void prefer_usual_names(Words& candidates, const Words& entries) {
  for (const std::string& usual : entries) {
    const std::size_t before = candidates.size();
    prefer(candidates,
           [&](const std::string& name) { return lower_case(stem_of(name)) == lower_case(usual); });
    if (candidates.size() < before) return;
  }
}

// An included file is where the program starts if its name says so or it imports the author's
// code, unless the author's imports it.
Words included_starts(const Staged& staged, const Words& sources, const Words& candidates) {
  const Words own =
      filtered(sources, [&](const std::string& name) { return !staged.included.contains(name); });
  Words imported;
  for (const std::string& name : own) append(imported, imports_of(name, staged, sources));
  return filtered(candidates, [&](const std::string& name) {
    return staged.included.contains(name) && !staged.helpers.contains(name) &&
           !contains(imported, name) && !names_a_test(stem_of(name)) &&
           (stem_of(name) == "main" || stem_of(name) == "grader" ||
            (name.find('/') == name.npos && !imports_of(name, staged, own).empty()));
  });
}

std::string choose_entry(const Staged& staged, const Words& sources, Words candidates,
                         const std::string& wanted) {
  const Language& language = *staged.language;
  if (!wanted.empty()) {
    if (wanted == staged.title && !staged.renamed.empty()) return staged.renamed;
    if (staged.files.contains(wanted)) return wanted;
    std::string script = replace_all(wanted, kNotebookExtension, ".py");
    if (staged.files.contains(script)) return script;
    throw Rejected(fmt::format("the entry point {} is not among the files", wanted));
  }
  if (candidates.size() == 1) return candidates[0];
  if (Words starts = included_starts(staged, sources, candidates); !starts.empty()) {
    candidates = std::move(starts);
  }
  prefer(candidates, [&](const std::string& name) { return !staged.helpers.contains(name); });
  prefer(candidates, [](const std::string& name) { return name.find('/') == name.npos; });
  prefer(candidates, [&](const std::string& name) { return !is_greeting(stem_of(name), staged); });
  prefer_usual_names(candidates, language.entries);
  prefer(candidates, [&](const std::string& name) { return !staged.included.contains(name); });
  prefer(candidates, [](const std::string& name) { return !names_a_test(stem_of(name)); });
  Words imported;
  for (const std::string& name : candidates) append(imported, imports_of(name, staged, sources));
  prefer(candidates, [&](const std::string& name) { return !contains(imported, name); });
  prefer(candidates, [&](const std::string& name) { return stem_of(name) == staged.title; });
  return the_only(candidates, language);
}

// A helper class often keeps a main of its own, for trying it out. The program is the one that
// reads the input, and that no other uses.
void prefer_the_program(Words& classes, const Staged& staged) {
  const auto simple = [](const std::string& name) { return name.substr(name.rfind('.') + 1); };
  std::map<std::string, std::set<std::string>> words;  // by the stem of each class's file
  for (const auto& [name, text] : staged.files) {
    const auto is_here = [&, stem = stem_of(name)](const std::string& c) {
      return simple(c) == stem;
    };
    if (staged.language->compiles(name) && std::ranges::any_of(classes, is_here))
      words[stem_of(name)] = code_words(text);
  }
  prefer(classes, [](const std::string& name) { return name.find('$') == name.npos; });
  prefer(classes, [&](const std::string& name) {
    const std::set<std::string>& own = words[simple(name)];
    return own.contains("in") || own.contains("Scanner") || own.contains("BufferedReader");
  });
  prefer(classes, [&](const std::string& name) {
    return std::ranges::none_of(words, [&](const auto& other) {
      return other.first != simple(name) && other.second.contains(simple(name));
    });
  });
}

Words find_header_folders(const Staged& staged) {
  std::set<std::string> folders = {"."};
  for (const auto& file : staged.files) {
    const fs::path name = file.first;
    if (staged.language->is_header(name) && name.has_parent_path() &&
        !staged.included.contains(file.first)) {
      folders.insert("./" + name.parent_path().string());
    }
  }
  if (!staged.helpers.empty() && fs::path(staged.renamed).has_parent_path()) {
    folders.insert("./" + fs::path(staged.renamed).parent_path().string());
  }
  return {folders.begin(), folders.end()};
}

// Names as arguments that no compiler takes for an option or a file of options.
Words as_arguments(Words names) {
  for (std::string& name : names) {
    if (name.starts_with('-') || name.starts_with('@')) name.insert(0, "./");
  }
  return names;
}

}  // namespace

Placeholders Layout::placeholders() const {
  const Words siblings = filtered(sources, [&](const std::string& name) {
    return fs::path(name).parent_path() == fs::path(entry).parent_path() &&
           (name == entry || !stem_of(name).ends_with("_test"));
  });
  return {{"entry", as_arguments({entry})},
          {"sources", as_arguments(sources)},
          {"siblings", as_arguments(siblings)},
          {"imported", as_arguments(imported)},
          {"header_folders", header_folders}};
}

Layout lay_out(const Staged& staged, const std::string& wanted) {
  const Language& language = *staged.language;
  Layout layout{.sources = find_sources(staged), .header_folders = find_header_folders(staged)};
  for (const std::string& name : layout.sources) refuse_utf16(staged, name);
  if (mentions(language.run, "main_class")) return layout;

  Words mains;
  if (language.syntax == Syntax::kC && layout.sources.size() > 1) {
    mains = filtered(layout.sources,
                     [&](const std::string& name) { return defines_main(staged.files.at(name)); });
  }
  const auto is_own = [&](const std::string& name) { return !staged.included.contains(name); };
  if (!language.headers.empty()) {
    // The linker finds main; all that is needed is to leave out the author's other programs.
    mains = filtered(mains, is_own);
    if (mains.size() < 2) {
      layout.entry = mains.empty() ? layout.sources[0] : mains[0];
      return layout;
    }
  }
  layout.entry =
      choose_entry(staged, layout.sources, mains.empty() ? layout.sources : mains, wanted);
  std::erase_if(layout.sources, [&](const std::string& name) {
    return name != layout.entry && is_own(name) && contains(mains, name);
  });
  layout.imported = {layout.entry};
  for (std::size_t done = 0; layout.sources.size() > 1 && done < layout.imported.size(); ++done) {
    for (const std::string& name : imports_of(layout.imported[done], staged, layout.sources)) {
      if (!contains(layout.imported, name)) layout.imported.push_back(name);
    }
  }
  return layout;
}

std::string choose_main_class(const Words& classes, const Staged& staged,
                              const std::string& wanted) {
  if (classes.empty()) throw Rejected("no class has a main method");
  const auto simple = [](const std::string& name) { return name.substr(name.rfind('.') + 1); };
  Words candidates = classes;
  if (!wanted.empty()) {
    const std::string stem = staged.language->compiles(wanted) ? stem_of(wanted) : wanted;
    candidates = filtered(classes, [&](const std::string& name) {
      return name == stem || simple(name) == stem ||
             lower_case(simple(name)) == lower_case(stem) + "kt";
    });
    if (candidates.empty()) throw Rejected(fmt::format("no class {} has a main method", wanted));
  }
  prefer(candidates, [&](const std::string& name) {
    return std::none_of(staged.helpers.begin(), staged.helpers.end(),
                        [&](const std::string& helper) { return stem_of(helper) == simple(name); });
  });
  prefer(candidates, [&](const std::string& name) { return !is_greeting(simple(name), staged); });
  for (const std::string& usual : staged.language->entries) {
    prefer(candidates, [&](const std::string& name) { return simple(name) == usual; });
  }
  std::set<std::string> stems;
  for (const auto& file : staged.files) {
    if (!staged.included.contains(file.first)) stems.insert(stem_of(file.first));
  }
  prefer(candidates, [&](const std::string& name) { return stems.contains(simple(name)); });
  prefer(candidates, [&](const std::string& name) { return !names_a_test(simple(name)); });
  prefer(candidates, [&](const std::string& name) { return simple(name) == staged.title; });
  if (candidates.size() > 1) prefer_the_program(candidates, staged);
  return the_only(candidates, *staged.language);
}

}  // namespace gauntlet::toolchain
