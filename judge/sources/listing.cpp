#include "judge/sources/listing.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/base/text.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kMostListedBytes = 100'000;
constexpr std::size_t kMostListedFiles = 50;

std::vector<SourceFile> listing_of(const Submission& submission, Toolchains& toolchains) {
  std::vector<GradedFile> files = graded_files(submission);
  // A data file must not crowd out the code.
  std::stable_partition(files.begin(), files.end(), [&](const GradedFile& file) {
    return toolchains.language_of(file.path).has_value();
  });
  std::vector<SourceFile> listing;
  std::size_t room = kMostListedBytes;
  for (const GradedFile& file : files) {
    if (listing.size() == kMostListedFiles) {
      listing.push_back({counted(files.size() - kMostListedFiles, "more file"), "", false});
      break;
    }
    std::string text = read_file(file.path, room);
    if (text.find('\0') != std::string::npos) text.clear();
    room -= text.size();
    const bool is_whole = text.size() == fs::file_size(file.path);
    listing.push_back({file.name, printable(with_plain_lines(std::move(text))), is_whole});
  }
  return listing;
}

}  // namespace

std::vector<GradedFile> graded_files(const Submission& submission) {
  const fs::path& path = submission.source.path;
  if (submission.unrunnable) return {};
  if (!fs::is_directory(path)) return {{path.filename().string(), path}};
  std::vector<GradedFile> files;
  for (const fs::path& file : list_files(path)) {
    files.push_back({file.lexically_relative(path).string(), file});
  }
  return files;
}

void add_listings(const std::vector<GradeJob>& jobs, std::vector<Results>& runs,
                  Toolchains& toolchains) {
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    for (std::size_t i = 0; i < jobs[job].submissions.size(); ++i) {
      SubmissionResult& row = runs[job].submissions[i];
      if (!row.unreadable) row.files = listing_of(jobs[job].submissions[i], toolchains);
    }
  }
}

}  // namespace gauntlet::judge
