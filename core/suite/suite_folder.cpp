// A commit first writes a manifest that lists both the new files and the outgoing ones, then moves
// and deletes, then writes the final manifest. Wherever it is killed, every file of ours has its
// digest in the manifest, and the next build mends the rest.
#include "core/suite/suite_folder.h"

#include <unistd.h>

#include <iomanip>
#include <sstream>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/cache/cache.h"

namespace gauntlet {
namespace {

constexpr const char* kDrafts = ".gauntlet-drafts";
// In the cache, this file has a line for each large test file: its mark, digest and name. Reading
// them all again would take longer than the rest of a command that has nothing to run.
constexpr const char* kMarks = ".gauntlet-marks";
constexpr std::uint64_t kLeastMarkedSize = 64 << 10;

fs::path folder_for(const Problem& problem, const SuiteOptions& options, Cache& cache) {
  if (!options.folder.empty()) return options.folder;
  const Digest key = hash_fields({fs::canonical(problem.origin).string(), options.variant,
                                  std::to_string(options.seed.value_or(1))});
  const std::string stem = fs::canonical(problem.origin).stem().string();
  return cache.place("suites", (stem.size() <= 60 ? stem : "suite") + "-" + key.substr(0, 16));
}

}  // namespace

std::optional<std::uint64_t> seed_of_suite(const fs::path& folder) {
  if (!fs::exists(folder / kManifestFile)) return std::nullopt;
  return read_manifest(folder / kManifestFile).seed;
}

SuiteFolder::SuiteFolder(const Problem& problem, const SuiteOptions& options, Cache& cache)
    : problem_(problem),
      cache_(cache),
      in_cache_(options.folder.empty()),
      path_(folder_for(problem, options, cache)),
      was_missing_(!fs::exists(path_)),
      lock_(path_) {
  try {
    if (fs::exists(path_ / kManifestFile)) manifest_ = read_manifest(path_ / kManifestFile);
  } catch (const UserError&) {
    if (!in_cache_) throw;
  }
  owned_ = manifest_.owned();
  seed_ = options.seed.value_or(manifest_.seed);
  if (in_cache_ && cache.reuse() && fs::exists(path_ / kMarks)) read_marks();
}

void SuiteFolder::read_marks() {
  std::istringstream lines(read_file(path_ / kMarks));
  Pin pin;
  FileMark& mark = pin.mark;
  for (std::string file; lines >> mark.device >> mark.inode >> mark.size >> mark.changed_ns >>
                         pin.digest >> std::quoted(file);) {
    pin.path = path_ / file;
    seen_[file] = pin;
  }
}

void SuiteFolder::write_marks() const {
  std::ostringstream lines;
  for (const auto& [file, pin] : seen_) {
    const FileMark& mark = pin.mark;
    if (mark.size < kLeastMarkedSize || mark != mark_of(pin.path)) continue;
    lines << fmt::format("{} {} {} {} {} ", mark.device, mark.inode, mark.size, mark.changed_ns,
                         pin.digest)
          << std::quoted(file) << '\n';
  }
  if (lines.view() != (fs::exists(path_ / kMarks) ? read_file(path_ / kMarks) : ""))
    write_file(path_ / kMarks, lines.view());
}

SuiteFolder::~SuiteFolder() {
  boost::system::error_code ignored;
  if (building_) fs::remove_all(path_ / kDrafts, ignored);
  if (fs::exists(path_ / kManifestFile, ignored)) return;
  fs::remove(path_ / kSuiteLockFile, ignored);
  if (was_missing_) ::rmdir(path_.c_str());
}

std::shared_ptr<Fd> SuiteFolder::hold() {
  boost::system::error_code ignored;
  fs::remove_all(path_ / kDrafts, ignored);
  if (in_cache_) write_marks();
  building_ = false;
  return lock_.become_reader();
}

Digest SuiteFolder::digest_of(const std::string& file) const {
  if (!fs::is_regular_file(path_ / file)) return "";
  const FileMark mark = mark_of(path_ / file);
  if (Pin known = recall(file); known.mark == mark) return std::move(known.digest);
  Pin pin = pin_file(path_ / file);
  const std::lock_guard lock(mutex_);
  return (seen_[file] = std::move(pin)).digest;
}

Pin SuiteFolder::recall(const std::string& file) const {
  const std::lock_guard lock(mutex_);
  const auto found = seen_.find(file);
  return found != seen_.end() ? found->second : Pin{};
}

Pin SuiteFolder::pin(const std::string& file, const Digest& digest) const {
  Pin known = recall(file);
  return known.digest == digest ? known : Pin{path_ / file, {}, digest};
}

bool SuiteFolder::owns(const std::string& file, const Digest& digest) const {
  if (in_cache_) return true;
  const auto found = owned_.find(file);
  return found != owned_.end() && found->second.contains(digest);
}

fs::path SuiteFolder::new_draft() const {
  fs::create_directory(path_ / kDrafts);
  return path_ / kDrafts / fs::unique_path();
}

// A file that we once wrote becomes the user's when the problem names it as a supplied one.
std::set<fs::path> SuiteFolder::supplied_files() const {
  std::set<fs::path> files;
  for (const Group& group : problem_.groups) {
    for (const TestSource& test : group.tests) {
      for (const fs::path& file : {test.input, test.answer}) {
        if (!file.empty()) files.insert(fs::weakly_canonical(fs::absolute(file)));
      }
    }
  }
  return files;
}

void SuiteFolder::commit(Manifest next, const std::map<std::string, fs::path>& drafts) {
  if (drafts.empty() && next == manifest_ && fs::exists(path_ / kManifestFile)) return;
  const std::set<fs::path> supplied = supplied_files();
  const auto may_remove = [&](const std::string& file, const Digest& digest) {
    return owns(file, digest) && !supplied.contains(fs::canonical(path_ / file));
  };

  std::map<std::string, Digest> moving;
  OwnedFiles leaving = owned_;
  bool destroys = false;
  const auto place = [&](const std::string& file, FileRecord& record) {
    if (record.digest.empty()) return;
    leaving.erase(file);
    if (!drafts.contains(file)) return;
    const Digest current = digest_of(file);
    if (current == record.digest) {
      record.ours = owns(file, current);
      return;
    }
    if (fs::exists(fs::symlink_status(path_ / file))) {
      if (current.empty() || !may_remove(file, current)) {
        throw UserError(Position{(path_ / file).string()},
                        "Gauntlet did not write this file, or it was edited since, so it will not "
                        "be replaced; move it away, or use another folder for --tests");
      }
      destroys = true;
    }
    moving[file] = record.digest;
  };
  for (TestRecord& test : next.tests) {
    const std::size_t before = moving.size();
    place(test.name + ".in", test.input);
    // With no reference to notice, an answer written by hand would pass for the new input's.
    const std::string answer = test.name + ".ans";
    if (moving.size() > before && !problem_.solution && fs::exists(path_ / answer) &&
        !owns(answer, digest_of(answer)) && !supplied.contains(fs::canonical(path_ / answer))) {
      throw UserError(
          Position{(path_ / answer).string()},
          "this answer is not Gauntlet's, and its input is about to change; move it away");
    }
    place(test.name + ".ans", test.answer);
  }

  std::vector<std::string> deleting;
  for (const auto& [file, digests] : leaving) {
    const Digest current = digest_of(file);
    if (current.empty()) continue;
    if (may_remove(file, current)) {
      deleting.push_back(file);
    } else {
      note(fmt::format(
          "{} is no longer part of the suite, but was edited or is supplied, so it stays",
          (path_ / file).string()));
    }
  }
  if (destroys || !deleting.empty()) {
    lock_.wait_for_readers();
    next.outgoing = owned_;
  }

  if (!moving.empty() || !deleting.empty() || next != manifest_)
    write_manifest(next, path_ / kManifestFile);
  for (const auto& [file, digest] : moving) {
    if (in_cache_) cache_.grew({fs::file_size(drafts.at(file)) + kibibytes(4).count});
    fs::create_directories((path_ / file).parent_path());
    // Without the old file in its way, ext4 does not make a rename wait for the disk.
    ::unlink((path_ / file).c_str());
    fs::rename(drafts.at(file), path_ / file);
    seen_[file] = {path_ / file, mark_of(path_ / file), digest};
  }
  for (const std::string& file : deleting) {
    fs::remove(path_ / file);
    fs::path folder = fs::path(file).parent_path();
    while (!folder.empty() && ::rmdir((path_ / folder).c_str()) == 0) folder = folder.parent_path();
  }
  if (!next.outgoing.empty()) {
    next.outgoing.clear();
    write_manifest(next, path_ / kManifestFile);
  }
  manifest_ = std::move(next);
  owned_ = manifest_.owned();
}

}  // namespace gauntlet
