#include "core/cli/write_guard.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include <boost/filesystem/directory.hpp>
#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/cli/occupant.h"
#include "core/suite/manifest.h"

namespace gauntlet {
namespace {

[[noreturn]] void refuse_write(const std::string& label, const fs::path& path,
                               std::string_view why) {
  throw UserError(fmt::format("{}: cannot write {}: {}", label, path.string(), why));
}

bool is_folder_kind(Writes writes) {
  return writes == Writes::kFolder || writes == Writes::kSuite || writes == Writes::kPackage;
}

// Where a write to `path` lands, also through a link to a file that does not exist yet.
fs::path place_of(const fs::path& path) {
  constexpr int kMostLinks = 40;
  fs::path place = "/";
  std::vector<fs::path> left;
  const auto walk_next = [&](const fs::path& parts) {
    const std::vector<fs::path> names(parts.begin(), parts.end());
    left.insert(left.end(), names.rbegin(), names.rend());
  };
  walk_next(fs::absolute(path));
  for (int links = 0; !left.empty();) {
    const fs::path name = std::move(left.back());
    left.pop_back();
    boost::system::error_code missing;
    if (name == "/") {
      place = name;
    } else if (name == "..") {
      if (place != "/") place = place.parent_path();
    } else if (fs::is_symlink(place / name, missing) && ++links <= kMostLinks) {
      walk_next(fs::read_symlink(place / name));
    } else if (name != ".") {
      place /= name;
    }
  }
  return place;
}

bool lies_in(const fs::path& place, const fs::path& folder) {
  const std::string& inner = place.native();
  const std::string& outer = folder.native();
  return inner.starts_with(outer) &&
         (inner.size() == outer.size() || outer.size() == 1 || inner[outer.size()] == '/');
}

// A folder's name without the dots and the last "/" that keep Boost from creating it.
fs::path plain_folder(const fs::path& path) {
  fs::path plain;
  for (const fs::path& name : path) {
    if (name == "..") return place_of(path);
    if (name != ".") plain /= name;
  }
  return plain.empty() ? place_of(path) : plain;
}

// Whether `place` is in a folder, or behind one of its links, or has another name there.
bool folder_reaches(const fs::path& folder, const fs::path& place) {
  if (lies_in(place, place_of(folder))) return true;
  boost::system::error_code error;
  const bool has_other_names = fs::hard_link_count(place, error) > 1;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    boost::system::error_code broken;
    if (fs::is_symlink(entry->symlink_status(broken)) && lies_in(place, place_of(entry->path()))) {
      return true;
    }
    if (has_other_names && fs::equivalent(entry->path(), place, broken)) return true;
  }
  return false;
}

// Why writing would fail, found without touching the file.
std::optional<std::string> obstacle_to(const fs::path& file) {
  boost::system::error_code ignored;
  if (fs::is_directory(file, ignored) || file.filename() == "." || file.filename() == "..") {
    return "it is a folder";
  }
  if (fs::exists(file, ignored)) {
    if (::access(file.c_str(), W_OK) != 0) return std::generic_category().message(errno);
    if (!fs::is_regular_file(fs::symlink_status(file))) return std::nullopt;
  }
  fs::path folder = place_of(file).parent_path();
  while (!fs::exists(folder, ignored)) folder = folder.parent_path();
  if (!fs::is_directory(folder)) return folder.string() + " is not a folder";
  // Permissions do not tell the whole story, least of all for root.
  const fs::path probe = folder / fs::unique_path(".gauntlet-%%%%%%%%%%%%");
  if (!Fd(::open(probe.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600))) {
    return std::generic_category().message(errno);
  }
  ::unlink(probe.c_str());
  return std::nullopt;
}

}  // namespace

std::optional<WriteGuard::FileId> WriteGuard::id_of(const fs::path& path) {
  struct stat info {};
  if (::stat(path.c_str(), &info) != 0) return std::nullopt;
  return FileId{info.st_dev, info.st_ino};
}

OutputFile WriteGuard::claim(const std::string& label, const fs::path& path, Writes writes) {
  if (path.empty()) throw UserError(label + " is empty");
  OutputFile file(is_folder_kind(writes) ? plain_folder(path) : path);
  if (path == "/dev/null" && !is_folder_kind(writes)) return file;
  Claim claim{label, file.path(), writes, "-"};
  if (is_folder_kind(writes) || !file.is_standard_output()) {
    claim.place = place_of(file.path());
    claim.id = id_of(claim.place);
    for (const Input& input : inputs_) check(claim, input);
    check_occupant(claim);
    if (claim.is_foreign) {
      for (const Input& input : inputs_) check(claim, input);
    }
  }
  std::erase_if(claims_, [&](const Claim& old) {
    return old.label == label && old.path.native() == claim.path.native();
  });
  for (const Claim& other : claims_) {
    check(claim, other);
    check(other, claim);
  }
  claims_.push_back(std::move(claim));
  return file;
}

void WriteGuard::add_input(const fs::path& path, bool whole) {
  struct stat info {};
  if (::stat(path.c_str(), &info) != 0 || !(S_ISREG(info.st_mode) || S_ISDIR(info.st_mode))) return;
  inputs_.push_back({path, {info.st_dev, info.st_ino}, whole && S_ISDIR(info.st_mode)});
  for (const Claim& claim : claims_) check(claim, inputs_.back());
}

void WriteGuard::check(const Claim& claim, const Input& input) {
  if (!claim.id || claim.writes == Writes::kUpdate || claim.writes == Writes::kSuite ||
      claim.writes == Writes::kPackage) {
    return;
  }
  const std::string name = input.path.string();
  if (claim.id == input.id) {
    refuse_write(claim.label, claim.path,
                 input.path == claim.path
                     ? "this command reads it"
                     : fmt::format("it is {}, which this command reads", name));
  }
  if (claim.writes == Writes::kPart && lies_in(place_of(input.path), claim.place)) {
    refuse_write(claim.label, claim.path,
                 fmt::format("it holds {}, which this command reads", name));
  }
  if (claim.is_foreign && input.is_whole_folder && folder_reaches(input.path, claim.place)) {
    refuse_write(claim.label, claim.path,
                 fmt::format("it is a file of {}, which this command reads", name));
  }
}

void WriteGuard::check(const Claim& claim, const Claim& other) {
  if (is_folder_kind(claim.writes) && is_folder_kind(other.writes)) return;
  if (claim.writes == Writes::kPart && other.writes == Writes::kPackage) return;
  if (other.writes == Writes::kPart && claim.writes == Writes::kPackage) return;
  bool clash = claim.place.native() == other.place.native() || (claim.id && claim.id == other.id);
  if (lies_in(claim.place, other.place)) {
    const std::string extension = extension_of(claim.place);
    const bool of_suite =
        claim.place.filename() == kManifestFile || extension == ".in" || extension == ".ans";
    clash = clash || !is_folder_kind(other.writes) ||
            (other.writes == Writes::kSuite && claim.writes == Writes::kReport && of_suite);
  }
  if (clash) refuse_write(claim.label, claim.path, other.label + " writes there too");
}

void WriteGuard::check_occupant(Claim& claim) const {
  const auto refuse = [&](std::string_view why) { refuse_write(claim.label, claim.path, why); };
  if (claim.writes == Writes::kPackage) return;
  if (is_folder_kind(claim.writes) && claim.id && !fs::is_directory(claim.place)) {
    refuse("it is not a folder");
  }
  // A suite that is up to date may be read-only.
  if (claim.writes == Writes::kSuite || claim.writes == Writes::kPart) return;
  const bool is_folder = claim.writes == Writes::kFolder;
  if (const auto obstacle = obstacle_to(is_folder ? claim.path / fs::unique_path() : claim.path)) {
    refuse(*obstacle);
  }
  // What the shell has opened for us is the shell's choice.
  const bool is_stream = claim.path == "/dev/stderr" || claim.path.parent_path() == "/dev/fd";
  if (!fs::is_regular_file(claim.place) || is_stream || claim.writes == Writes::kUpdate) return;
  if (claim.writes == Writes::kProblem) {
    if (extension_of(claim.place) != ".yaml" && extension_of(claim.place) != ".yml") {
      refuse("it is no .yaml file");
    }
    if (!force_) refuse("it exists already; --force overwrites it");
    return;
  }
  const bool is_report = claim.writes == Writes::kReport;
  const auto is_its_model = [&](const Input& input) { return is_copy_of(claim.place, input.path); };
  if (is_our_report(claim.place) || (is_report && extension_of(claim.place) == ".csv" &&
                                     std::ranges::any_of(inputs_, is_its_model))) {
    return;
  }
  if (const auto occupant =
          is_report ? not_a_report(claim.place) : not_a_found_input(claim.place)) {
    refuse(fmt::format("it would replace {}; if that is meant, remove it first", *occupant));
  }
  claim.is_foreign = true;
}

}  // namespace gauntlet
