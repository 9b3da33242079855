#include "judge/export/destination.h"

#include <array>

#include <fmt/core.h>

#include "core/archive/archive.h"

namespace gauntlet::judge {
namespace {

constexpr std::array kPackageParts = {
    "problem.yaml",     "domjudge-problem.ini", "data", "submissions", "input_validators",
    "output_validator", "output_validators"};

bool names_a_zip(const fs::path& path) {
  return extension_of(path) == ".zip" || extension_of(path) == ".kpp";
}

std::vector<fs::path> own_files(const Problem& problem) {
  std::vector<fs::path> files = {problem.origin};
  const auto add = [&](const Source& source) {
    files.push_back(source.path);
    files.insert(files.end(), source.includes.begin(), source.includes.end());
  };
  for (const Group& group : problem.groups) {
    for (const TestSource& test : group.tests) {
      files.insert(files.end(), {test.input, test.answer});
      if (test.generator) add(test.generator->source);
    }
  }
  for (const KnownSubmission& known : problem.submissions) add(known.source);
  for (const Validator& validator : problem.validators) add(validator.invocation.source);
  for (const CheckerProgram& program : problem.checker.programs) add(program.source);
  if (problem.checker.interactor) add(problem.checker.interactor->source);
  if (problem.solution.source) add(*problem.solution.source);
  std::erase_if(files, [](const fs::path& file) { return !fs::exists(file); });
  return files;
}

void protect_own_files(const fs::path& path, const Problem& problem) {
  std::vector<std::string> replaced = {fs::canonical(path).string() + "/"};
  if (fs::is_directory(path)) {
    const std::string folder = replaced[0];
    replaced.clear();
    for (const char* part : kPackageParts) replaced.push_back(folder + part + "/");
  }
  for (const fs::path& file : own_files(problem)) {
    for (const std::string& part : replaced) {
      if (!(fs::canonical(file).string() + "/").starts_with(part)) continue;
      throw UserError(fmt::format("exporting to {} would replace the problem's own {}",
                                  path.string(), file.string()));
    }
  }
}

// The folder in which to draft, once the destination has proved usable.
fs::path drafting_place(const fs::path& path, const Problem& problem, bool force) {
  if (fs::exists(path)) {
    if (fs::is_directory(path) == names_a_zip(path)) {
      throw UserError(fmt::format("{} exists and is not a {}", path.string(),
                                  names_a_zip(path) ? "zip" : "folder"));
    }
    protect_own_files(path, problem);
    if (!force && !(fs::is_directory(path) && fs::is_empty(path))) {
      throw UserError(path.string() + " exists; use --force to overwrite it");
    }
  } else if (is_archive(path) && !names_a_zip(path)) {
    throw UserError("a package is a folder or a .zip, not " + path.filename().string());
  }
  fs::path place = fs::absolute(path);
  while (!fs::is_directory(place)) place = place.parent_path();
  return place;
}

}  // namespace

Destination::Destination(const fs::path& path, const Problem& problem, bool force)
    : path_(path), draft_(drafting_place(path, problem, force)) {}

bool Destination::publish() const {
  fs::create_directories(names_a_zip(path_) ? fs::absolute(path_).parent_path() : path_);
  if (names_a_zip(path_)) {
    write_zip(draft(), path_);
    return false;
  }
  const std::vector<fs::path> parts = list_folder(draft());
  fs::create_directory(draft() / "replaced");
  for (const char* part : kPackageParts) {
    if (fs::exists(fs::symlink_status(path_ / part))) {
      fs::rename(path_ / part, draft() / "replaced" / part);
    }
  }
  bool kept_statement = false;
  for (const fs::path& part : parts) {
    if (fs::exists(path_ / part.filename())) {
      kept_statement = true;
    } else {
      fs::rename(part, path_ / part.filename());
    }
  }
  return kept_statement;
}

}  // namespace gauntlet::judge
