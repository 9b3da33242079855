#include "judge/export/destination.h"

#include <array>

#include <fmt/core.h>

#include "core/archive/archive.h"
#include "core/base/error.h"

namespace gauntlet::judge {
namespace {

constexpr std::array kPackageParts = {
    "problem.yaml",     "domjudge-problem.ini", "data", "submissions", "input_validators",
    "output_validator", "output_validators"};

bool names_a_zip(const fs::path& path) {
  return extension_of(path) == ".zip" || extension_of(path) == ".kpp";
}

// The folder in which to draft, once the destination has proved usable.
fs::path drafting_place(const fs::path& path, WriteGuard& guard, bool force) {
  if (fs::exists(path)) {
    if (fs::is_directory(path) == names_a_zip(path)) {
      throw UserError(fmt::format("{} exists and is not a {}", path.string(),
                                  names_a_zip(path) ? "zip" : "folder"));
    }
    if (names_a_zip(path)) {
      guard.claim("--output", path, Writes::kPart);
    } else {
      for (const char* part : kPackageParts) guard.claim("--output", path / part, Writes::kPart);
    }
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

Destination::Destination(const OutputFile& output, WriteGuard& guard, bool force)
    : path_(output.path()), draft_(drafting_place(path_, guard, force)) {}

bool Destination::publish() const {
  if (names_a_zip(path_)) {
    write_zip(draft(), path_);
    return false;
  }
  fs::create_directories(path_);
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
