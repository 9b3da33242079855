// Each language has a function that lists what a file may mean by its includes or imports. It goes
// by the text alone and errs towards too much: whatever on the list is no file is passed over.
#include "core/problem/helpers.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"

namespace gauntlet {
namespace {

using Paths = std::vector<fs::path>;

// One file of a program. Its paths are absolute.
struct Scanned {
  fs::path file;
  fs::path home;  // the main file's folder
  std::string text;

  fs::path folder() const { return file.parent_path(); }

  // What the pattern's one group matches, wherever it does.
  std::vector<std::string> all(const std::string& pattern) const {
    RE2::Options options;
    options.set_encoding(RE2::Options::EncodingLatin1);
    const RE2 compiled("(?m)" + pattern, options);
    std::vector<std::string> found;
    re2::StringPiece rest(text);
    for (std::string group; RE2::FindAndConsume(&rest, compiled, &group);) found.push_back(group);
    return found;
  }
};

void add_sources_in(const fs::path& folder, const std::string& extension, Paths& files) {
  boost::system::error_code missing;
  if (!fs::is_directory(folder, missing)) return;
  for (const fs::path& file : list_folder(folder)) {
    if (file.extension() == extension && !file.stem().string().ends_with("_test"))
      files.push_back(file);
  }
}

Paths c_files(const Scanned& given, Paths& bases) {
  const Scanned code{given.file, given.home, replace_all(given.text, "\\\n", "")};
  const std::string gap = R"((?:[ \t]|/\*.*?\*/)*)";
  const std::string directive = "(?:^|\\*/)" + gap + "#" + gap + "(?:include|include_next|embed)";
  Paths files;
  for (const std::string& name : code.all("(?:" + directive + R"(|\b__has_include\w*[ \t]*\())" +
                                          gap + R"(["<]([^/">\n][^">\n]*))")) {
    files.push_back(code.folder() / name);
    for (const fs::path& base : bases) files.push_back(base / name);
  }
  return files;
}

// A module such as "a.b" below `base`, and the packages on the way to it.
void add_python_module(fs::path base, const std::string& dotted, Paths& files) {
  for (const std::string& part : split_words(replace_all(dotted, ".", " "))) {
    base /= part;
    files.insert(files.end(), {base.string() + ".py", base / "__init__.py"});
  }
}

// The first word of each clause of "a as b, c".
std::vector<std::string> python_names(const std::string& clauses) {
  std::string plain;
  for (const std::string& line : split_lines(clauses))
    plain += line.substr(0, line.find('#')) + ' ';
  std::replace_if(
      plain.begin(), plain.end(), [](char c) { return c == '(' || c == ')' || c == '\\'; }, ' ');
  std::vector<std::string> names;
  for (const std::string& clause : split(plain, ',')) {
    const std::vector<std::string> words = split_words(clause);
    if (!words.empty()) names.push_back(words[0]);
  }
  return names;
}

// A path may be put together in any way, so each run of string literals counts that names a folder
// from the file's own or one above it.
void add_search_folders(const Scanned& code, Paths& bases) {
  constexpr int kMostUps = 3;
  const bool goes_up = code.all(R"((\.parent|dirname\(|pardir))").size() > 1 ||
                       code.text.find(".parents[") != std::string::npos;
  const std::vector<std::string> parts = code.all(R"(["'](?:\{[^}\n]*\})?/?([\w.][\w./ -]*)["'])");
  fs::path start = code.folder();
  for (int up = 0; up <= (goes_up ? kMostUps : 0); ++up, start /= "..") {
    bases.push_back(start);
    for (std::size_t first = 0; first < parts.size(); ++first) {
      boost::system::error_code missing;
      fs::path folder = start;
      for (std::size_t i = first; i < parts.size() && fs::is_directory(folder /= parts[i], missing);
           ++i) {
        bases.push_back(folder);
      }
    }
  }
}

// `bases` gathers the folders that the program puts on sys.path.
Paths python_files(const Scanned& given, Paths& bases) {
  const Scanned code{given.file, given.home, replace_all(given.text, "\\\n", " ")};
  if (code.text.find("sys.path") != std::string::npos) add_search_folders(code, bases);
  Paths files;
  const auto add = [&](const std::string& module, const std::vector<std::string>& names) {
    const std::size_t dots = std::min(module.find_first_not_of('.'), module.size());
    fs::path package = code.folder();
    for (std::size_t up = 1; up < dots; ++up) package /= "..";
    for (const fs::path& base : dots > 0 ? Paths{package} : bases) {
      if (dots > 0) files.push_back(base / "__init__.py");
      add_python_module(base, module, files);
      const fs::path inside = base / replace_all(module.substr(dots), ".", "/");
      for (const std::string& name : names) {
        name == "*" ? add_sources_in(inside, ".py", files) : add_python_module(inside, name, files);
      }
    }
  };
  const std::string list = R"((?:\((?:#[^\n]*\n|[^)#])*\)|[^\n;]*))";
  for (const std::string& clauses : code.all(R"((?:^|[;:])[ \t]*import[ \t]+()" + list + ")")) {
    for (const std::string& module : python_names(clauses)) add(module, {});
  }
  for (const std::string& statement :
       code.all(R"(\bfrom\b[ \t]*([^\s;]+[ \t]+import\b[ \t]*)" + list + ")")) {
    const std::string module = split_words(statement).at(0);
    add(module, python_names(statement.substr(statement.find("import", module.size()) + 6)));
  }
  for (const std::string& module : code.all(R"((?:import_module|__import__)\(\s*["']([\w.]+))")) {
    add(module, {});
  }
  return files;
}

Paths javascript_files(const Scanned& code, Paths& /*bases*/) {
  Paths files;
  const auto add = [&](const fs::path& module) {
    for (const char* ending : {"", ".js", ".json", "/index.js", "/package.json"}) {
      files.emplace_back(module.string() + ending);
    }
  };
  if (code.file.filename() == "package.json") {
    for (const std::string& name : code.all(R"re("main"\s*:\s*"([^"]+))re"))
      add(code.folder() / name);
    return files;
  }
  for (const std::string& name :
       code.all(R"(\b(?:require|import|from)\s*\(?\s*["'`]([^/"'`\n][^"'`\n]*))")) {
    if (name.starts_with('.')) {
      add(code.folder() / name);
      files.push_back(code.folder() / "package.json");
    } else {
      for (const fs::path& base : {code.folder(), code.home}) add(base / "node_modules" / name);
    }
  }
  return files;
}

Paths rust_files(const Scanned& code, Paths& /*bases*/) {
  Paths bases = {code.folder(), code.folder() / code.file.stem()};
  for (const std::string& name : code.all(R"(\bmod\s+(\w+)\s*\{)")) {
    bases.insert(bases.end(), {bases[0] / name, bases[1] / name});
  }
  Paths files;
  for (const std::string& name : code.all(R"(\bmod\s+(\w+)\s*;)")) {
    for (const fs::path& base : bases) {
      files.insert(files.end(), {base / (name + ".rs"), base / name / "mod.rs"});
    }
  }
  for (const std::string& name :
       code.all(R"re((?:\bpath\s*=|\binclude\w*!\s*\()\s*"([^/"][^"]*))re")) {
    files.push_back(code.folder() / name);
  }
  return files;
}

// A package's folder is its path below that of go.mod, less the module's name.
Paths go_files(const Scanned& code, Paths& /*bases*/) {
  fs::path root = code.home;
  boost::system::error_code missing;
  while (!root.empty() && !fs::exists(root / "go.mod", missing)) root = root.parent_path();
  if (root.empty()) return {};
  Paths files;
  const Scanned manifest{.text = read_file(root / "go.mod")};
  for (const std::string& module : manifest.all(R"(^module\s+"?([^\s"]+))")) {
    for (const std::string& package : code.all('"' + RE2::QuoteMeta(module) + R"re(/([^"]+)")re")) {
      files.push_back(root / "go.mod");
      add_sources_in(root / package, ".go", files);
    }
  }
  return files;
}

Paths jvm_files(const Scanned& code, Paths& /*bases*/) {
  const std::string extension = code.file.extension().string();
  fs::path root = code.folder();
  for (const std::string& package : code.all(R"(^\s*package\s+([\w.]+))")) {
    if (!root.string().ends_with("/" + replace_all(package, ".", "/"))) continue;
    for (std::size_t up = split(package, '.').size(); up > 0; --up) root = root.parent_path();
  }
  Paths files;
  Paths packages = {code.folder()};
  for (const std::string& name : code.all(R"(^\s*import\s+(?:static\s+)?([\w.]+))")) {
    const fs::path path = root / replace_all(name, ".", "/");
    if (name.ends_with('.')) packages.push_back(path);
    // A Kotlin file's name says nothing of what it declares.
    if (extension == ".kt" && path.parent_path() != root)
      add_sources_in(path.parent_path(), extension, files);
  }
  // The other programs in its folder count only if it uses a class of their name and has none.
  Scanned bare = code;
  RE2::GlobalReplace(&bare.text, R"(//[^\n]*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*")", " ");
  const std::vector<std::string> own =
      bare.all(R"(\b(?:class|interface|enum|record|object)\s+(\w+))");
  for (const std::string& name : bare.all(R"(\b((?:[a-z]\w*\.)*[A-Z]\w*))")) {
    if (name.find('.') != name.npos)
      files.push_back(root / (replace_all(name, ".", "/") + extension));
    if (std::count(own.begin(), own.end(), name) > 0) continue;
    for (const fs::path& package : packages) files.push_back(package / (name + extension));
  }
  return files;
}

// What it sources, less any $FOLDER/, and what follows $(dirname "$0")/.
Paths shell_files(const Scanned& code, Paths& /*bases*/) {
  Paths files;
  for (
      const std::string& name : code.all(
          R"re((?:^|[;&])[ \t]*(?:source|\.)[ \t]+"?(?:(?:\$\(.*\)|\$\{[^}]*\}|\$\w+)"?/)?([\w.][\w./-]*))re")) {
    files.insert(files.end(), {code.folder() / name, code.home / name});
  }
  for (const std::string& name :
       code.all(R"re((?:dirname[^)\n]*\)|\$\{0%/\*\})"?/([\w.][\w./-]*))re")) {
    files.push_back(code.folder() / name);
  }
  return files;
}

using Lister = Paths (*)(const Scanned& code, Paths& bases);

Lister lister_for(const fs::path& main, const std::string& first_line) {
  const std::string extension = extension_of(main);
  const auto says = [&](const char* word) {
    return first_line.starts_with("#!") && first_line.find(word) != first_line.npos;
  };
  if (extension.starts_with(".py") || says("python") || says("pypy")) return python_files;
  if (extension.ends_with("js") || says("node")) return javascript_files;
  if (extension.ends_with("sh") || says("sh")) return shell_files;
  if (extension == ".rs") return rust_files;
  if (extension == ".go") return go_files;
  return extension == ".java" || extension == ".kt" ? jvm_files : c_files;
}

Scanned scan(const fs::path& file, const fs::path& home) {
  constexpr std::size_t kMostScanned = 4 << 20;
  return {file, home, with_plain_lines(read_file(file, kMostScanned))};
}

// Without "." and "..", going by the spelling alone, as the copy in the sandbox has no links.
fs::path plain_path(const fs::path& path) {
  fs::path plain;
  for (const fs::path& part : path) {
    if (part == ".." && plain.has_parent_path()) plain = plain.parent_path();
    if (part != ".." && part != "." && !part.empty()) plain /= part;
  }
  return plain;
}

}  // namespace

Mentions::Mentions(const fs::path& main, const Paths& search) : main_(main), bases_(search) {
  constexpr std::size_t kLongestLine = 4096;
  const std::string head = with_plain_lines(read_file(main, kLongestLine));
  first_line_ = head.substr(0, head.find('\n'));
  bases_.insert(bases_.begin(), main.parent_path());
}

Paths Mentions::in(const fs::path& file) {
  const Scanned code = scan(file, main_.parent_path());
  const Lister list = lister_for(main_, first_line_);
  static const RE2 kComputed(R"((?m)^[ \t]*#[ \t]*include[ \t]+[A-Za-z_])", RE2::Latin1);
  computed_ = computed_ || (list == c_files && RE2::PartialMatch(code.text, kComputed));
  return list(code, bases_);
}

void find_helpers(Source& source, const fs::path& top) {
  const fs::path home = fs::canonical(fs::absolute(source.path).parent_path());
  const fs::path main = home / source.path.filename();
  Mentions mentions(main, {});
  std::set<fs::path> met = {main};
  Paths found;
  fs::path above = top.empty() ? home : fs::canonical(top);
  const auto hold = [&](const fs::path& path) {
    while (path.lexically_relative(above).begin()->string() == "..") above = above.parent_path();
  };
  hold(main);
  for (std::size_t done = 0; done <= found.size(); ++done) {
    for (const fs::path& spelled : mentions.in(done == 0 ? main : found[done - 1])) {
      const fs::path file = plain_path(spelled);
      boost::system::error_code error;
      const bool is_file = met.insert(file).second && fs::is_regular_file(file, error);
      if (!is_file && error != boost::system::errc::permission_denied) continue;
      found.push_back(file);
      hold(file);
    }
  }
  for (const fs::path& file : found) source.helpers[file.lexically_relative(above).string()] = file;
  if (above != home) source.place = home.lexically_relative(above).string();
}

}  // namespace gauntlet
