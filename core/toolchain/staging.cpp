#include "core/toolchain/staging.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/toolchain/code_text.h"
#include "core/toolchain/graders.h"
#include "core/toolchain/notebook.h"
#include "core/toolchain/recognise.h"
#include "core/toolchain/refusal.h"

namespace gauntlet::toolchain {
namespace {

using Files = std::map<std::string, std::string>;

bool lies_within(const fs::path& file, const fs::path& folder) {
  return fs::canonical(file).string().starts_with(fs::canonical(folder).string() + "/");
}

// As list_files(), but also below links to folders that do not lead back.
std::vector<fs::path> files_through_links(const fs::path& folder, std::set<fs::path> above = {}) {
  std::vector<fs::path> files;
  if (!above.insert(fs::canonical(folder)).second) return files;
  for (const fs::path& child : list_folder(folder)) {
    boost::system::error_code broken_link;
    if (fs::is_regular_file(child, broken_link)) files.push_back(child);
    if (!fs::is_directory(child, broken_link) || files.size() > kMostFiles) continue;
    std::ranges::copy(files_through_links(child, above), std::back_inserter(files));
  }
  return files;
}

// Reads files until their number or size passes the limit.
class Gatherer {
 public:
  Gatherer(const Languages& languages, const StagingOptions& options)
      : languages_(languages), options_(options) {}

  Files everything(const fs::path& path) { return gather(path, true, true); }
  // What the problem adds is not the author's to answer for.
  Files given(const fs::path& path) {
    try {
      Files files = everything(path);
      if (fs::is_directory(path)) add_linked_folders(path, "", {fs::canonical(path)}, files);
      return files;
    } catch (const Rejected& too_much) {
      throw UserError(Position{path.string()}, too_much.what());
    }
  }
  Files submission(const Source& source) {
    return gather(source.path, false, options_.trusted || source.follows_links);
  }

 private:
  Files gather(const fs::path& path, bool keep_all, bool follow_links) {
    Files files;
    if (!fs::is_directory(path)) {
      files.emplace(path.filename().string(), read(path));
      return files;
    }
    for (const fs::path& file : follow_links ? files_through_links(path) : list_files(path)) {
      const fs::path relative = fs::path(file.string().substr(path.size())).relative_path();
      if (!keep_all && languages_.ignores(relative)) continue;
      // Otherwise a link would let a submission read the answers.
      if (!follow_links && fs::is_symlink(file) && !lies_within(file, path)) continue;
      files.emplace(relative.string(), read(file));
    }
    return files;
  }

  // A link to a folder that holds one of those on the way to it would never end, and is left out.
  void add_linked_folders(const fs::path& folder, const fs::path& name,
                          const std::vector<fs::path>& way, Files& files) {
    for (const fs::path& child : list_folder(folder)) {
      if (!fs::is_directory(child)) continue;
      const auto is_below = [&](const fs::path& passed) {
        return fs::equivalent(passed, child) || lies_within(passed, child);
      };
      std::vector<fs::path> further = way;
      further.push_back(child);
      if (fs::is_symlink(child)) {
        if (fs::canonical(child) == "/" || std::ranges::any_of(way, is_below)) continue;
        for (auto& [inner, content] : everything(child)) {
          files.emplace((name / child.filename() / inner).string(), std::move(content));
        }
      }
      add_linked_folders(child, name / child.filename(), further, files);
    }
  }

  std::string read(const fs::path& file) {
    if (++count_ > kMostFiles) {
      throw Rejected(fmt::format("the program has more than the limit of {} files", kMostFiles));
    }
    if (fs::is_regular_file(file) && bytes_ + fs::file_size(file) > kMostBytes.count) {
      throw Rejected("the program's files are larger than the limit of " + to_string(kMostBytes));
    }
    std::string content = read_file(file, kMostBytes.count - bytes_);
    bytes_ += content.size();
    return content;
  }

  const Languages& languages_;
  const StagingOptions& options_;
  std::size_t count_ = 0;
  std::size_t bytes_ = 0;
};

// What speaks for a language being that of a folder, strongest first.
struct Claim {
  bool is_source = false;  // rather than a ready executable left beside the sources
  bool is_primary = false;
  bool has_entry = false;
  bool has_main = false;
  std::size_t files = 0;

  auto operator<=>(const Claim&) const = default;
};

const Language* detect(const Files& files, const Source& source, const Languages& languages) {
  std::map<const Language*, Claim> claims;
  for (const auto& [name, content] : files) {
    const Language* language = recognise(languages, name, content, source.capital_c_is_cpp);
    if (language == nullptr) continue;
    if (name == source.entry) return language;
    const bool plain = language->syntax == Syntax::kPlain;
    const bool has_main =
        language->syntax == Syntax::kJava || (!plain && files.size() > 1 && defines_main(content));
    Claim& claim = claims[language];
    claim.is_source = !language->is_executable();
    claim.is_primary = !language->auxiliary;
    claim.has_entry |= contains(language->entries, fs::path(name).stem().string());
    claim.has_main |= has_main;
    ++claim.files;
  }
  if (claims.empty()) return nullptr;
  auto best = std::max_element(claims.begin(), claims.end(),
                               [](const auto& a, const auto& b) { return a.second < b.second; });
  for (auto other = claims.begin(); other != claims.end(); ++other) {
    // C++ also compiles the C files beside it.
    if (other->first->syntax == Syntax::kC && !best->first->extensions.empty() &&
        contains(other->first->also_compiles, best->first->extensions[0])) {
      return other->first;
    }
  }
  for (const auto& [language, claim] : claims) {
    if (language == best->first || claim != best->second) continue;
    throw Rejected(
        fmt::format("the folder holds both {} and {} programs; hand in one, or name its "
                    "main file 'main'",
                    best->first->title, language->title));
  }
  return best->first;
}

const Language& find_language(const Files& files, const Source& source,
                              const Languages& languages) {
  const std::string advice = "; a language can be added in a languages.yaml given with --languages";
  const Language* language =
      source.language.empty() ? detect(files, source, languages) : languages.named(source.language);
  if (language == nullptr && !source.language.empty()) {
    throw Unbuildable(fmt::format("no language named '{}' is set up{}", source.language, advice));
  }
  if (language == nullptr && files.size() == 1 && files.begin()->second.starts_with("MZ")) {
    throw Rejected("this is a Windows program; hand in its source");
  }
  if (language == nullptr) {
    throw Rejected(fs::is_directory(source.path)
                       ? "the folder holds no source file or executable"
                       : "this is neither a source file with a known extension nor an executable");
  }
  if (language->run.empty() && !language->is_executable()) {
    const auto file = std::find_if(files.begin(), files.end(),
                                   [&](const auto& f) { return language->compiles(f.first); });
    throw Unbuildable(fmt::format("no language is set up for {}{}",
                                  file != files.end() ? file->first : language->name, advice));
  }
  return *language;
}

std::vector<fs::path> includes_for(const Source& source, const Language& language) {
  std::vector<fs::path> includes = source.includes;
  Words names = {language.name};
  append(names, language.aliases);
  names.emplace_back("default");
  for (const std::string& name : names) {
    const auto found = source.includes_by_language.find(name);
    if (found == source.includes_by_language.end()) continue;
    includes.push_back(found->second);
    break;
  }
  return includes;
}

bool is_code(const std::string& name, const std::string& content, const Language& language) {
  return language.compiles(name) || language.is_header(name) || name == "build" || name == "run" ||
         !shebang(content).empty() || is_elf(content);
}

// Gives code the form that every compiler and the kernel's #! handling accept.
void normalise(const std::string& name, std::string& content, const Language& language,
               const std::map<std::string, std::string>& substitutions) {
  if (content.find('\0') != content.npos) return;
  for (const auto& [from, to] : substitutions) {
    content = replace_all(std::move(content), from, to);
  }
  if (is_code(name, content, language)) content = with_plain_lines(std::move(content));
  // An editor on Windows saves Java in the code page of its user, whose javac then expects that.
  if (language.syntax == Syntax::kJava && language.compiles(name) &&
      utf8_length(content) < content.size()) {
    content = with_ascii_comments(content);
  }
}

// A lone file gets a name that its compiler accepts and that hides no library module.
void rename_lone_file(Staged& staged, bool has_includes) {
  const Language& language = *staged.language;
  auto file = staged.files.extract(staged.files.begin());
  if (!language.lone_name.empty() && !has_includes) {
    staged.renamed = language.lone_name;
  } else if (!language.compiles(file.key()) && !language.extensions.empty()) {
    staged.renamed = file.key() + language.extensions[0];
  }
  if (!staged.renamed.empty()) file.key() = staged.renamed;
  staged.files.insert(std::move(file));
}

// Compilers take only lower-case extensions, and javac only a file named after its public class.
void give_proper_names(Staged& staged) {
  const Language& language = *staged.language;
  std::map<std::string, std::string> moves;
  for (const auto& [name, content] : staged.files) {
    if (!language.compiles(name)) continue;
    fs::path proper = fs::path(name).replace_extension(extension_of(name));
    const std::optional<std::string> type =
        language.syntax == Syntax::kJava ? public_type(content) : std::nullopt;
    if (type) proper = proper.parent_path() / (*type + extension_of(name));
    if (proper.string() != name) moves.emplace(name, proper.string());
  }
  for (const auto& [from, to] : moves) {
    if (staged.files.contains(to)) continue;
    auto file = staged.files.extract(from);
    file.key() = to;
    staged.files.insert(std::move(file));
  }
}

// The name under which one of `includes` brings this file too; empty if none does.
std::string included_name(const fs::path& file, const std::vector<fs::path>& includes) {
  for (const fs::path& include : includes) {
    if (fs::is_directory(include) && lies_within(file, include))
      return fs::canonical(file).lexically_relative(fs::canonical(include)).string();
  }
  return "";
}

void add_helpers(Staged& staged, const Source& source, bool is_folder, Gatherer& gatherer) {
  if (!source.place.empty()) {
    for (auto& [name, content] : std::exchange(staged.files, {})) {
      if (!is_folder) staged.renamed = source.place + "/" + name;
      staged.files[source.place + "/" + name] = std::move(content);
    }
  }
  Files helpers = source.texts;
  for (const auto& [name, file] : source.helpers) {
    helpers.emplace(name, gatherer.everything(file).begin()->second);
  }
  for (auto& [name, content] : helpers) {
    if (!staged.files.emplace(name, std::move(content)).second) continue;
    staged.included.insert(name);
    staged.helpers.insert(name);
  }
  staged.links = source.links;
  staged.search = source.search;
}

// To "#pragma once", two copies of a header are one file only by chance.
void join_copies(Staged& staged, const Source& source, const std::vector<fs::path>& includes) {
  if (staged.language->headers.empty()) return;
  for (const auto& [name, file] : source.helpers) {
    const std::string twin = included_name(file, includes);
    if (twin == name || !staged.helpers.contains(name) || !staged.files.contains(twin) ||
        staged.files.at(twin) != staged.files.at(name)) {
      continue;
    }
    staged.files.erase(name);
    staged.included.erase(name);
    staged.helpers.erase(name);
    staged.links[name] = twin;
  }
}

void make_link(const fs::path& folder, const std::string& name, const std::string& target) {
  std::string way = target;
  for (auto depth = std::ranges::count(name, '/'); depth > 0; --depth) way.insert(0, "../");
  fs::create_directories((folder / name).parent_path());
  fs::create_symlink(way, folder / name);
}

}  // namespace

bool Staged::counts_if_read(const std::string& name) const {
  return language != nullptr && language->reads.is_set_up() && !scripted &&
         included.contains(name) && (helpers.contains(name) || language->is_header(name)) &&
         !contains(data, name);
}

std::string Staged::resolve(const std::string& path) const {
  fs::path at;
  for (const std::string& part : split(path, '/')) {
    if (part.empty() || part == "." || (at.empty() && part == kIncludedFolder)) continue;
    if (part == ".." && at.empty()) return path;
    at = part == ".." ? at.parent_path() : at / part;
    for (auto link = links.end();
         (link = links.find(at.string())) != links.end() && !link->second.empty();) {
      at = link->second == "." ? "" : link->second;
    }
  }
  return at.string();
}

Digest Staged::digest(bool outline) const {
  Words fields;
  for (const auto& [name, content] : files) {
    append(fields, {name,
                    helpers.contains(name)    ? "helper"
                    : included.contains(name) ? "included"
                                              : "own",
                    outline && counts_if_read(name) ? "" : hash_bytes(content)});
  }
  for (const auto& [name, target] : links) append(fields, {name, "link", target});
  for (const std::string& folder : search) append(fields, {folder, "searched", ""});
  return hash_fields(fields);
}

void Staged::write_to(const fs::path& folder) const {
  for (const auto& [name, content] : files) {
    const fs::path file = folder / name;
    fs::create_directories(file.parent_path());
    write_all(open_for_writing(file), content, file);
    // Archives lose execute bits, so every file has them.
    fs::permissions(file, fs::perms(0755));
  }
  for (const auto& [name, target] : links) {
    if (fs::exists(fs::symlink_status(folder / name))) continue;
    if (target.empty()) {
      fs::create_directories(folder / name);
    } else {
      make_link(folder, name, target);
    }
  }
}

bool Staged::link_included(const fs::path& folder) const {
  bool any = false;
  for (const std::string& name : included) {
    // A data file such as "map" or "queue" must not pass for a header of the standard library.
    if (helpers.contains(name) || name.find_first_of("./") == name.npos) continue;
    make_link(folder, kIncludedFolder + ("/" + name), name);
    any = true;
  }
  return any;
}

void put_included_first(Staged& staged, const std::string& entry) {
  const Language& language = *staged.language;
  const fs::path beside = fs::path(entry).parent_path();
  for (const std::string& name : std::set(staged.included)) {
    if (staged.helpers.contains(name) || !language.compiles(name) || name == entry) continue;
    const auto add = [&](const fs::path& file, const std::string& content) {
      staged.files[(beside / file).string()] = content;
      staged.included.insert((beside / file).string());
    };
    if (!beside.empty() && !staged.included.contains(entry) && beside / name != entry) {
      add(name, staged.files.at(name));
    }
    // A folder without the marker would lose to an installed package of its name.
    for (fs::path folder = fs::path(name).parent_path(); !folder.empty();
         folder = folder.parent_path()) {
      const bool is_taken =
          staged.files.contains((beside / folder / language.package_marker).string()) ||
          staged.files.contains((beside / folder).string() + extension_of(name));
      if (!is_taken) add(folder / language.package_marker, "");
    }
  }
}

Staged stage(const Source& source, const Languages& languages, const StagingOptions& options) {
  Gatherer gatherer(languages, options);
  Gatherer of_problem(languages, options);
  Staged staged;
  const bool is_folder = fs::is_directory(source.path);
  staged.title = (is_folder ? fs::canonical(source.path) : source.path).filename().string();
  staged.scripted =
      is_folder && source.may_use_scripts &&
      (fs::is_regular_file(source.path / "build") || fs::is_regular_file(source.path / "run"));
  staged.files = staged.scripted ? gatherer.everything(source.path) : gatherer.submission(source);
  if (!staged.scripted) {
    convert_notebooks(staged.files, [&](const std::string& name) {
      const Language* own = recognise(languages, name, staged.files.at(name));
      return own != nullptr && !own->auxiliary;
    });
  }
  staged.language = staged.scripted ? languages.named("executable")
                                    : &find_language(staged.files, source, languages);
  const Language& language = *staged.language;

  std::vector<fs::path> includes = includes_for(source, language);
  const Grader* grader = grader_for(source, language);
  if (!is_folder) rename_lone_file(staged, !includes.empty() || !source.helpers.empty());
  if (!language.is_executable()) {
    std::erase_if(staged.files, [](const auto& file) { return is_elf(file.second); });
  }
  if (grader != nullptr) {
    fit_to_grader(staged, *grader);
    includes.insert(includes.end(), grader->files.begin(), grader->files.end());
    includes.push_back(grader->main);
  }
  give_proper_names(staged);
  add_helpers(staged, source, is_folder, gatherer);
  for (const fs::path& include : includes) {
    for (auto& [name, content] : of_problem.given(include)) {
      staged.helpers.erase(name);
      staged.included.insert(name);
      staged.files[name] = std::move(content);
    }
  }
  join_copies(staged, source, includes);
  for (auto& [name, content] : staged.files) {
    const bool included = staged.included.contains(name);
    normalise(name, content, language,
              included ? source.included_substitutions : source.substitutions);
    // A shell looks for what it sources in the work folder.
    const bool sourced =
        staged.helpers.contains(name) && language.libraries.naming == Naming::kWords;
    // What a compiler is to find in a library is a header, whatever it is called.
    if (staged.helpers.contains(name) && !staged.search.empty() && !language.headers.empty())
      continue;
    if (sourced ||
        ((included || source.runs_beside_own_files) && !is_code(name, content, language))) {
      staged.data.push_back(name);
    }
    const bool is_problems = (included && !staged.helpers.contains(name)) || source.may_use_scripts;
    staged.may_fork |=
        is_problems && language.compiles(name) && starts_processes(content, language);
  }
  if (source.unbuffered) stop_buffering(staged);
  return staged;
}

}  // namespace gauntlet::toolchain
