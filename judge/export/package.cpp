#include "judge/export/package.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"

namespace gauntlet::judge::exporting {
namespace {

// Text gets the form that the format asks for; anything else is copied as it is.
void copy_source_file(const fs::path& file, const fs::path& target, const Source& source) {
  std::string content = read_file(file);
  if (content.find('\0') == content.npos) {
    content = read_text(file, content.size());
    for (const auto& [from, to] : source.substitutions) content = replace_all(content, from, to);
    if (!content.empty() && content.back() != '\n') content += '\n';
  }
  write_file(target, content);
  const bool is_script = target.filename() == "build" || target.filename() == "run";
  if (is_script || (fs::status(file).permissions() & fs::owner_exe) != 0) {
    fs::permissions(target, fs::perms(0755));
  }
}

void copy_contents(const fs::path& path, const fs::path& folder, const Source& source) {
  if (!fs::is_directory(path)) return copy_source_file(path, folder / path.filename(), source);
  for (const fs::path& file : list_files(path)) {
    copy_source_file(file, folder / file.string().substr(path.size()), source);
  }
}

}  // namespace

void Package::write(const fs::path& name, std::string_view text) const {
  write_file(folder / name, text);
}

void Package::write_script(const fs::path& name, std::string_view text) const {
  write(name, text);
  fs::permissions(folder / name, fs::perms(0755));
}

fs::path Package::copy_program(const Source& source, const fs::path& parent, bool as_folder) const {
  const bool is_folder = fs::is_directory(source.path);
  as_folder = as_folder || is_folder || !source.includes.empty() || !source.helpers.empty();
  const fs::path own = is_folder ? fs::canonical(source.path) : source.path;
  const std::string extension = is_folder ? "" : own.extension() == ".C" ? ".C" : extension_of(own);
  const std::string stem = portable_name((is_folder ? own.filename() : own.stem()).string());
  fs::path name = parent / (stem + (as_folder ? "" : extension));
  for (int copy = 2; fs::exists(folder / name); ++copy) {
    name = parent / fmt::format("{}_{}{}", stem, copy, as_folder ? "" : extension);
  }
  if (is_folder) {
    copy_contents(source.path, folder / name, source);
  } else {
    copy_source_file(source.path,
                     folder / (as_folder ? name / source.place / (stem + extension) : name),
                     source);
  }
  for (const auto& [place, file] : source.helpers)
    copy_source_file(file, folder / name / place, source);
  for (const auto& [place, text] : source.texts) write(name / place, text);
  for (const fs::path& include : source.includes) copy_contents(include, folder / name, source);
  return name;
}

bool is_scored(const Problem& problem) {
  return std::any_of(problem.groups.begin(), problem.groups.end(),
                     [](const Group& group) { return group.scoring.points; });
}

void refuse(const std::string& what) { throw UserError("cannot export " + what); }

std::string portable_name(std::string_view name) {
  std::string portable;
  for (const char c : name.substr(0, 200)) {
    const bool fits = std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' ||
                      (!portable.empty() && (c == '-' || c == '.'));
    if (fits || !portable.ends_with('_')) portable += fits ? c : '_';
  }
  return portable.empty() ? "_" : portable;
}

std::string numbered(std::size_t number, std::size_t most, const std::string& name) {
  return fmt::format("{:0{}}-{}", number, std::to_string(most).size(), name);
}

std::string yaml_string(std::string_view text) {
  return "'" + replace_all(printable_line(text, text.size() + 1), "'", "''") + "'";
}

std::string yaml_arguments(const Package& package, const std::vector<std::string>& arguments) {
  std::vector<std::string> quoted;
  for (const std::string& argument : arguments) {
    if (package.legacy() && split_words(argument) != std::vector{argument}) {
      refuse(
          fmt::format("the argument '{}' in the legacy format, which splits arguments at white "
                      "space; use --format 2025-09",
                      argument));
    }
    quoted.push_back(yaml_string(argument));
  }
  return package.legacy() ? yaml_string(join(arguments, " ")) : "[" + join(quoted, ", ") + "]";
}

}  // namespace gauntlet::judge::exporting
