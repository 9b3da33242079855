#include "judge/sources/listing.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/toolchain/notebook.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kMostListedBytes = 100'000;
constexpr std::size_t kMostListedFiles = 50;

// Its first `most` bytes. Of a notebook, the code that was run, to which line numbers refer.
std::string text_of(const GradedFile& file, std::size_t most) {
  if (extension_of(file.path) == toolchain::kNotebookExtension) {
    try {
      return toolchain::notebook_code(file.name, read_file(file.path)).substr(0, most);
    } catch (const std::runtime_error&) {
      // The build has said what is wrong with it.
    }
  }
  return read_file(file.path, most);
}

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
    std::string text = text_of(file, room + 1);
    const bool is_text = text.find('\0') == std::string::npos;
    const bool is_whole = is_text && text.size() <= room;
    text.resize(is_text ? std::min(text.size(), room) : 0);
    room -= text.size();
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
