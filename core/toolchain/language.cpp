#include "core/toolchain/language.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/toolchain/language_entry.h"
#include "core/toolchain/paths.h"
#include "core/toolchain/placeholders.h"

namespace gauntlet::toolchain {
namespace {

// A list of arguments, or one line of them with spaces between.
Words arguments(const Node& node) {
  return node.is_scalar() ? split_words(node.text) : node.as_texts();
}

Words extensions(const Node& map, std::string_view key) {
  Words words = texts(map, key);
  for (std::string& word : words) word = (word.starts_with('.') ? "" : ".") + lower_case(word);
  return words;
}

double read_factor(const Node& node) {
  const double factor = node.as_number();
  if (factor < 0.01 || factor > 1000) node.fail("a time factor lies between 0.01 and 1000");
  return factor;
}

Bytes read_allowance(const Node& node) { return node.as_text() == "0" ? Bytes{} : node.as_bytes(); }

ToolSpec read_tool(const Node& node) {
  if (node.is_scalar()) return {node.key, node.text};
  node.allow_keys({"name", "ask", "version"});
  ToolSpec tool{node.key, node.get("name").as_text(), texts(node, "ask")};
  if (const Node* version = node.find("version")) tool.version = version->as_texts();
  return tool;
}

Sanitizers read_sanitizers(const Node& node) {
  node.allow_keys({"flags", "environment", "time_factor", "memory_allowance"});
  Sanitizers sanitizers{arguments(node.get("flags")), texts(node, "environment")};
  if (const Node* factor = node.find("time_factor")) sanitizers.time_factor = read_factor(*factor);
  if (const Node* allowance = node.find("memory_allowance")) {
    sanitizers.memory_allowance = read_allowance(*allowance);
  }
  return sanitizers;
}

fs::path file_beside(const Node& name) {
  return fs::absolute(name.as_text(), fs::path(name.at.file).parent_path());
}

std::optional<WarmStart> read_warm_start(const Node& node) {
  if (node.is_scalar()) {
    if (node.as_bool()) node.fail("'warm' is false, or names a 'script'");
    return std::nullopt;
  }
  node.allow_keys({"script", "preload"});
  return WarmStart{file_beside(node.get("script")), texts(node, "preload")};
}

// NAME=$OTHER takes the value of our own variable, and is left out if that has none.
Words with_variables(const Words& environment) {
  Words entries;
  for (const std::string& entry : environment) {
    const std::size_t value = entry.find('=') + 1;
    if (entry.compare(value, 1, "$") != 0) {
      entries.push_back(entry);
    } else if (const std::string text = expand_start(entry.substr(value)); !text.empty()) {
      entries.push_back(entry.substr(0, value) + text);
    }
  }
  return entries;
}

// A command or environment, which may name the language's tools and the `known` placeholders.
Words read_template(const Node* node, const Language& language, Words known) {
  if (node == nullptr) return {};
  known.emplace_back("work");
  for (const ToolSpec& tool : language.tools) append(known, {tool.role, tool.role + "_root"});
  Words words = arguments(*node);
  for (const std::string& word : words) {
    for (const std::string& name : placeholders_in(word)) {
      if (contains(known, name)) continue;
      node->fail(fmt::format("unknown placeholder '{}'{}", name, suggestion(name, known)));
    }
  }
  return words;
}

// The placeholders are not checked: these keys stay when a user's file renames a language's tools.
void read_dependencies(const Node& node, Language& language) {
  if (const Node* reads = node.find("reads")) {
    reads->allow_keys({"environment", "list", "headers", "libraries"});
    const Node* list = reads->find("list");
    language.reads = {texts(*reads, "environment"), list != nullptr ? arguments(*list) : Words{},
                      texts(*reads, "headers"), texts(*reads, "libraries")};
  }
  if (const Node* libraries = node.find("libraries")) {
    libraries->allow_keys(
        {"named_by", "standard", "search", "startup", "package_marker", "variable"});
    language.libraries = {.standard = texts(*libraries, "standard"),
                          .search = texts(*libraries, "search"),
                          .startup = texts(*libraries, "startup")};
    if (const Node* naming = libraries->find("named_by")) {
      const bool imports = naming->as_choice({"imports", "words"}) == "imports";
      language.libraries.naming = imports ? Naming::kImports : Naming::kWords;
    }
    if (const Node* variable = libraries->find("variable")) {
      language.libraries.variable = variable->as_text();
    }
    if (const Node* marker = libraries->find("package_marker")) {
      language.package_marker = marker->as_text();
    }
  }
}

PrepareSpec read_prepare(const Node& node) {
  node.allow_keys({"command", "flags", "unless"});
  return {arguments(node.get("command")), arguments(node.get("flags")), texts(node, "unless")};
}

void read_shortcuts(const Node& node, Language& language) {
  const auto settings = [&](std::string_view key) {
    const Node* value = node.find(key);
    if (value != nullptr && value->is_scalar() && value->as_bool()) {
      value->fail(fmt::format("'{}' is false, or has a 'command'", key));
    }
    return value != nullptr && !value->is_scalar() ? value : nullptr;
  };
  if (const Node* server = settings("compile_server")) {
    server->allow_keys({"command", "script", "replaces"});
    // A user's own `compile` is run as it is written.
    if (arguments(server->get("replaces")) == language.compile) {
      language.server = {arguments(server->get("command")), file_beside(server->get("script"))};
    }
  }
  if (const Node* prepare = settings("prepare")) language.prepare = read_prepare(*prepare);
}

void read_commands(const Node& node, Language& language) {
  const Words building = {"flags",          "out",         "entry",
                          "sources",        "siblings",    "imported",
                          "header_folders", "precompiled", "included"};
  const Words running = {"flags",      "dir",        "entry",   "main_class",
                         "memory_mib", "memory_kib", "heap_mib"};
  language.compile = read_template(node.find("compile"), language, building);
  language.compile_environment = read_template(node.find("compile_environment"), language, {});
  read_dependencies(node, language);
  read_shortcuts(node, language);
  language.run = read_template(node.find("run"), language, running);
  language.environment = with_variables(read_template(node.find("environment"), language, running));
  if (const Node* precompile = node.find("precompile")) {
    precompile->allow_keys({"header", "command", "warm_up"});
    if (const Node* warm_up = precompile->find("warm_up")) language.warm_up = warm_up->as_text();
    language.precompiled_header = precompile->get("header").as_text();
    language.precompile =
        read_template(&precompile->get("command"), language, {"flags", "out", "sources"});
  }
  if (!language.run.empty() && language.tools.empty()) {
    node.fail_at_key("a language needs 'tools', such as {interpreter: ruby}");
  }
  if (language.run.empty() && !language.tools.empty()) node.fail_at_key("a language needs 'run'");
}

// Its placeholders are not checked either.
std::shared_ptr<const Language> read_traced(const Node& node, Language language) {
  if (node.is_scalar()) {
    if (node.as_bool()) node.fail("'trace' is false, or says how a traced build differs");
    return nullptr;
  }
  node.allow_keys({"script", "flags", "compile", "prepare"});
  if (const Node* script = node.find("script")) language.script = file_beside(*script);
  if (const Node* flags = node.find("flags")) append(language.flags, arguments(*flags));
  if (const Node* compile = node.find("compile")) language.compile = arguments(*compile);
  if (const Node* prepare = node.find("prepare")) language.prepare = read_prepare(*prepare);
  language.server = {};
  return std::make_shared<const Language>(std::move(language));
}

}  // namespace

Words texts(const Node& map, std::string_view key) {
  const Node* node = map.find(key);
  return node != nullptr ? node->as_texts() : Words{};
}

Language read_language(const Node& node) {
  node.allow_keys({"like",
                   "title",
                   "package",
                   "aliases",
                   "extensions",
                   "also_compiles",
                   "headers",
                   "interpreters",
                   "entries",
                   "lone_name",
                   "syntax",
                   "auxiliary",
                   "tools",
                   "visible",
                   "flags",
                   "optional_flags",
                   "header_flags",
                   "compile",
                   "compile_environment",
                   "compile_time",
                   "compile_memory",
                   "precompile",
                   "sanitize",
                   "probe",
                   "reads",
                   "compile_server",
                   "prepare",
                   "libraries",
                   "run",
                   "environment",
                   "out_of_memory",
                   "may_fork",
                   "time_factor",
                   "memory_allowance",
                   "warm",
                   "trace"});
  Language language{.name = node.key, .title = node.key};
  language.aliases = texts(node, "aliases");
  language.extensions = extensions(node, "extensions");
  language.also_compiles = extensions(node, "also_compiles");
  language.headers = extensions(node, "headers");
  language.interpreters = texts(node, "interpreters");
  language.entries = texts(node, "entries");
  language.visible = texts(node, "visible");
  language.out_of_memory = texts(node, "out_of_memory");
  for (const Node& value : node.entries()) {
    const std::string& key = value.key;
    if (key == "title") language.title = value.as_text();
    if (key == "package") language.package = value.as_text();
    if (key == "lone_name") language.lone_name = value.as_text();
    if (key == "probe") language.probe = value.as_text();
    if (key == "auxiliary") language.auxiliary = value.as_bool();
    if (key == "may_fork") language.may_fork = value.as_bool();
    if (key == "flags") language.flags = arguments(value);
    if (key == "compile_time") language.compile_time = value.as_duration();
    if (key == "compile_memory") language.compile_memory = value.as_bytes();
    if (key == "time_factor") language.time_factor = read_factor(value);
    if (key == "memory_allowance") language.memory_allowance = read_allowance(value);
    if (key == "sanitize") language.sanitize = read_sanitizers(value);
    if (key == "warm") language.warm = read_warm_start(value);
    if (key == "syntax" && value.as_choice({"plain", "c", "java"}) != "plain") {
      language.syntax = value.text == "c" ? Syntax::kC : Syntax::kJava;
    }
    if (key == "tools") {
      for (const Node& tool : value.entries()) language.tools.push_back(read_tool(tool));
    }
    if (key == "header_flags") {
      for (const Node& entry : value.entries()) language.header_flags[entry.key] = arguments(entry);
    }
    if (key == "optional_flags") {
      for (const Node& set : value.as_list()) language.optional_flags.push_back(arguments(set));
    }
  }
  read_commands(node, language);
  if (const Node* trace = node.find("trace")) language.traced = read_traced(*trace, language);
  return language;
}

bool contains(const Words& words, std::string_view word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

bool Language::compiles(const fs::path& file) const {
  const std::string extension = extension_of(file);
  return contains(extensions, extension) || contains(also_compiles, extension);
}

bool Language::is_header(const fs::path& file) const {
  return contains(headers, extension_of(file));
}

}  // namespace gauntlet::toolchain
