#include "core/toolchain/tools.h"

#include <unistd.h>

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/process.h"
#include "core/base/text.h"
#include "core/cache/cache.h"
#include "core/toolchain/paths.h"
#include "core/toolchain/refusal.h"

namespace gauntlet::toolchain {
namespace {

std::string identity_of(const fs::path& file) {
  const Stamp stamp = stamp_now(file.string());
  return stamp.exists() ? file.string() + " " + stamp.text : "";
}

bool is_runnable(const fs::path& file) {
  return ::access(file.c_str(), X_OK) == 0 && fs::is_regular_file(file);
}

std::vector<fs::path> candidates_for(const std::string& name) {
  if (name.find('/') != name.npos) return {fs::absolute(expand_start(name))};
  std::vector<fs::path> files;
  for (const std::string& folder : split(variable("PATH") + ":/usr/bin:/bin", ':')) {
    // A relative entry would find a file among the submissions.
    if (folder.starts_with('/')) files.push_back(fs::path(folder) / name);
  }
  return files;
}

// Follows links, but keeps the name where the real folder has it too: clang++ is a link to clang,
// and acts by the name that it is called by.
fs::path past_links(const fs::path& file) {
  fs::path real = fs::canonical(file);
  for (const std::string& name : {file.filename().string(), std::string("clang++")}) {
    fs::path named = real.parent_path() / name;
    const bool fits = name == file.filename() || file.filename().string().find("++") != name.npos;
    if (fits && fs::is_symlink(named) && !fs::read_symlink(named).has_parent_path() &&
        fs::equivalent(named, real)) {
      return named;
    }
  }
  return real;
}

// The tool's own word on where it lives; empty if it fails, as a shim without a toolchain does.
std::string ask(const fs::path& file, const Words& arguments) {
  // From the root folder: a submission's own rust-toolchain.toml must not choose what runs here.
  Words command = {"/usr/bin/env", "-C", "/", file.string()};
  append(command, arguments);
  const ToolOutput output = run_tool(command);
  const fs::path answer = std::string(trim(output.out));
  if (output.status != 0 || !answer.is_absolute()) return "";
  if (!fs::is_directory(answer)) return answer.string();
  const fs::path inside = answer / "bin" / file.filename();
  return (is_runnable(inside) ? inside : file).string();
}

// Whether a folder holds a user's own things, rather than just a toolchain.
bool is_personal(const fs::path& folder) {
  boost::system::error_code missing;
  const std::string home = fs::canonical(variable("HOME"), missing).string();
  const std::string prefix = folder == "/" ? "/" : folder.string() + "/";
  return (home + "/.local/").starts_with(prefix) ||
         (fs::current_path().string() + "/").starts_with(prefix) || folder == "/tmp" ||
         folder == "/opt";
}

Tool describe_tool(const fs::path& file) {
  Tool tool{.file = file, .root = file.parent_path(), .identity = identity_of(file)};
  const bool in_bin = tool.root.filename() == "bin";
  if (in_bin) tool.root = tool.root.parent_path();
  if (!file.string().starts_with("/usr/") && !file.string().starts_with("/bin/")) {
    tool.visible = in_bin && !is_personal(tool.root) ? tool.root : file;
  }
  return tool;
}

}  // namespace

bool Toolset::is_toolchain(std::string_view path) const {
  return std::any_of(tools.begin(), tools.end(), [&](const Tool& tool) {
    const bool has_own_folder = tool.visible.empty()
                                    ? std::distance(tool.root.begin(), tool.root.end()) > 3
                                    : tool.visible == tool.root;
    return path == tool.file.string() || (has_own_folder && is_within(path, tool.root.string()));
  });
}

bool Toolset::is_system(std::string_view path) const {
  return is_toolchain(path) || (is_system_path(path) && !is_within_any(path, shared));
}

std::optional<fs::path> ToolFinder::resolve(const fs::path& found, const ToolSpec& spec) {
  if (spec.ask.empty()) return past_links(found);
  Words fields = {"tool 1", identity_of(found), fs::canonical(found).string()};
  append(fields, spec.ask);
  for (const std::string& name : selectors_.variables) fields.push_back(variable(name));
  for (const std::string& file : selectors_.files)
    fields.push_back(identity_of(expand_start(file)));
  try {
    const auto ask_now = [&] {
      const std::string answer = ask(found, spec.ask);
      if (!is_runnable(answer)) throw Unbuildable(spec.name);
      return past_links(answer).string();
    };
    const fs::path note = cache_.entry("tools", hash_fields(fields), [&](const fs::path& folder) {
      write_file(folder / "path", ask_now());
    }) / "path";
    const fs::path remembered = read_file(note);
    return is_runnable(remembered) ? remembered : fs::path(ask_now());
  } catch (const Unbuildable&) {
    return std::nullopt;
  }
}

std::optional<Tool> ToolFinder::find(const ToolSpec& spec) {
  const std::lock_guard lock(mutex_);
  const auto [known, is_new] = known_.try_emplace(spec.name + '\n' + join(spec.ask, "\n"));
  if (!is_new) return known->second;
  try {
    for (const fs::path& candidate : candidates_for(spec.name)) {
      // ccache poses as the compiler, but has no cache to use in a sandbox.
      if (!is_runnable(candidate) || fs::canonical(candidate).filename() == "ccache") continue;
      if (const std::optional<fs::path> file = resolve(candidate, spec)) {
        return known->second = describe_tool(*file);
      }
    }
  } catch (...) {
    known_.erase(known);
    throw;
  }
  return std::nullopt;
}

Toolset ToolFinder::find_all(const Language& language, const std::string& compiler) {
  Toolset set;
  for (ToolSpec spec : language.tools) {
    const bool replaced = set.tools.empty() && !compiler.empty() && compiler != spec.name;
    if (replaced) spec.name = compiler;
    const std::optional<Tool> tool = find(spec);
    if (!tool) {
      const bool named = !replaced && !language.package.empty();
      throw Unbuildable(fmt::format("{} needs {}, which is not installed{}", language.title,
                                    spec.name,
                                    named ? "; install the package " + language.package : ""));
    }
    set.placeholders[spec.role] = {tool->file.string()};
    set.placeholders[spec.role + "_root"] = {tool->root.string()};
    if (!tool->visible.empty() && (set.visible.empty() || set.visible.back() != tool->visible)) {
      set.visible.push_back(tool->visible);
    }
    set.identity += tool->identity + '\n';
    set.tools.push_back(*tool);
  }
  for (const std::string& pattern : language.visible) {
    for (const std::string& match : stamps_.matches(pattern)) {
      set.visible.emplace_back(match);
      std::string plain = fs::absolute(match).lexically_normal().string();
      while (plain.ends_with("/.") || plain.ends_with('/')) plain.pop_back();
      set.identity += plain + '\n';
      set.shared.push_back(std::move(plain));
    }
  }
  return set;
}

}  // namespace gauntlet::toolchain
