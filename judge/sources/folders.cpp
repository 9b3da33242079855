#include "judge/sources/folders.h"

#include <fcntl.h>

#include <algorithm>
#include <set>

#include <boost/filesystem/directory.hpp>
#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/hash.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

constexpr const char* kRecordFile = ".gauntlet-sources";

// A line of the record: its format, then a digest that covers hidden files and links too.
std::string record_of(const fs::path& folder) {
  std::vector<std::string> entries;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const bool is_file = fs::is_regular_file(entry.symlink_status());
    entries.push_back(entry.path().lexically_relative(folder).string() + "/" +
                      (is_file ? hash_file(entry.path()) : ""));
  }
  std::ranges::sort(entries);
  return "1 " + hash_fields(entries) + "\n";
}

std::vector<GradedFile> files_of_row(const Plan& plan, std::size_t row) {
  std::vector<GradedFile> files;
  FileNames problems;
  for (std::size_t task = 0; task < plan.choices.size(); ++task) {
    const std::string problem = problems.next(plan.assignment.tasks[task].problem.name);
    for (GradedFile& file : graded_files(plan.choices[task][row].submission)) {
      if (plan.choices.size() > 1) file.name = problem + "/" + file.name;
      files.push_back(std::move(file));
    }
  }
  return files;
}

std::vector<Digest> digests_of(const std::vector<GradedFile>& files) {
  std::vector<Digest> digests;
  digests.reserve(files.size());
  for (const GradedFile& file : files) digests.push_back(hash_file(file.path));
  return digests;
}

}  // namespace

SourceFolders::SourceFolders(const Plan& plan, const Shard& shard, const OutputFile& root,
                             WriteGuard& guard) {
  if (!root) return;
  record_ = guard.claim("--sources", root.path() / kRecordFile, Writes::kUpdate);
  const std::string ours = read_record();
  const std::vector<Choice>& rows = plan.choices.front();
  FileNames names;
  std::set<std::pair<std::string, std::vector<Digest>>> teams;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::vector<GradedFile> files = files_of_row(plan, row);
    // The members' copies of one piece of work would be taken for plagiarism.
    const std::string& team = rows[row].submission.student.team;
    if (!team.empty() && !teams.emplace(team, digests_of(files)).second) continue;
    const fs::path place =
        root.path() / names.next(team.empty() ? rows[row].submission.name : team);
    if (files.empty() || !shard.owns(row, rows.size())) continue;
    folders_.push_back({guard.claim("--sources", place, Writes::kPart), std::move(files)});
    check_replaceable(folders_.back(), ours);
  }
}

std::string SourceFolders::read_record() const {
  return fs::exists(record_.path()) ? read_file(record_.path()) : "";
}

void SourceFolders::check_replaceable(const Folder& folder, const std::string& ours) {
  const fs::path& place = folder.place.path();
  const fs::file_status status = fs::symlink_status(place);
  if (!fs::exists(status)) return;
  if (fs::is_directory(status) &&
      (fs::is_empty(place) || ours.find(record_of(place)) != std::string::npos)) {
    return;
  }
  throw UserError(
      fmt::format("--sources: cannot write {}: it holds something that judge did not "
                  "put there; if that may go, remove it first",
                  place.string()));
}

void SourceFolders::write() const {
  if (!record_) return;
  const fs::path root = record_.path().parent_path();
  fs::create_directories(root);
  const std::string ours = read_record();
  // Shards may add to it at the same time.
  const Fd record(::open(record_.path().c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (!record) throw_errno("write " + record_.path().string());
  const TempDir drafts(root);
  const fs::path draft = drafts.path() / "draft";
  for (const Folder& folder : folders_) {
    for (const GradedFile& file : folder.files) {
      fs::create_directories((draft / file.name).parent_path());
      write_all(open_for_writing(draft / file.name), read_file(file.path), draft / file.name);
    }
    const std::string line = record_of(draft);
    if (ours.find(line) == std::string::npos) write_all(record, line, record_.path());
    check_replaceable(folder, ours);
    fs::remove_all(folder.place.path());
    fs::rename(draft, folder.place.path());
  }
}

}  // namespace gauntlet::judge
