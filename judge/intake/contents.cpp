#include "judge/intake/contents.h"

#include <unistd.h>

#include <algorithm>

#include <fmt/core.h>

#include "core/archive/archive.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "judge/intake/words.h"

namespace gauntlet::judge {
namespace {

constexpr Bytes kMostPerStudent = mebibytes(128);
constexpr Bytes kMostPerBatch = mebibytes(8192);
constexpr std::size_t kMostFiles = 10'000;
constexpr std::size_t kLongestPath = 1024;
constexpr int kDeepestArchive = 4;

// What package managers fetch and build; it can hold more files than all else together.
bool is_dependency_folder(const fs::path& folder) {
  boost::system::error_code broken_link;
  return folder.filename() == "node_modules" || fs::exists(folder / "pyvenv.cfg", broken_link) ||
         fs::exists(folder / "CACHEDIR.TAG", broken_link);
}

bool leads_to_file_in(const fs::path& link, const fs::path& root) {
  boost::system::error_code broken;
  const fs::path target = fs::canonical(link, broken);
  return !broken && fs::is_regular_file(target) &&
         target.string().starts_with(fs::canonical(root).string() + "/");
}

}  // namespace

// One student's files so far.
struct ContentsReader::Walk {
  std::vector<HandedFile> files;
  Bytes unpacked;
  std::size_t entries = 0;

  void add_fault(HandedFile entry, std::string_view why) {
    entry.fault = fmt::format("{}: {}", entry.path.filename().string(), why);
    files.push_back(std::move(entry));
  }
};

std::vector<HandedFile> ContentsReader::read(const HandIn& hand_in) {
  Walk walk;
  for (const Upload& upload : hand_in.uploads) visit({upload.name, upload.path, &upload}, {}, walk);
  if (walk.entries <= kMostFiles) return std::move(walk.files);
  return {{.upload = hand_in.uploads.data(),
           .fault = fmt::format("there are more than the limit of {} files", kMostFiles)}};
}

// `root` is the student's folder that `entry` lies in, or empty for an upload itself.
void ContentsReader::visit(const HandedFile& entry, const fs::path& root, Walk& walk) {
  if (++walk.entries > kMostFiles) return;
  const fs::path& path = entry.path;
  if (entry.name.size() > kLongestPath) return walk.add_fault(entry, "the path is too long");
  if (!root.empty() && fs::is_symlink(path) && !leads_to_file_in(path, root)) {
    return walk.add_fault(entry, "a link must lead to a file of the same submission");
  }
  boost::system::error_code unreadable;
  const fs::file_status status = fs::status(path, unreadable);
  const bool is_folder = fs::is_directory(status);
  if (!(is_folder || fs::is_regular_file(status)) && unreadable.value() != EACCES)
    return walk.add_fault(entry, "not an ordinary file");
  if (::access(path.c_str(), is_folder ? R_OK | X_OK : R_OK) != 0) {
    walk.files.push_back(entry);
    walk.files.back().fault = "no permission to read " + path.string();
    walk.files.back().unreadable = true;
    return;
  }
  if (is_archive(path)) return open_archive(entry, walk);
  if (!is_folder) return walk.files.push_back(entry);
  if (!root.empty() && is_dependency_folder(path)) return;
  for (const fs::path& child : list_folder(path)) {
    if (is_among(child, own_)) continue;
    visit({entry.name / child.filename(), child, entry.upload, entry.archives},
          root.empty() ? path : root, walk);
  }
}

void ContentsReader::open_archive(const HandedFile& entry, Walk& walk) {
  if (entry.archives == kDeepestArchive) {
    return walk.add_fault(
        entry, fmt::format("archives are nested deeper than the limit of {}", kDeepestArchive));
  }
  if (walk.unpacked > kMostPerStudent) {
    return walk.add_fault(
        entry, "the archives unpack to more than the limit of " + to_string(kMostPerStudent));
  }
  const fs::path folder = scratch_ / fmt::format("archive-{}", ++opened_);
  const fs::path name = entry.name.parent_path() / archive_stem(entry.name);
  try {
    const Unpacked unpacked =
        unpack(entry.path, folder,
               {.most_bytes = kMostPerStudent, .most_entries = kMostFiles, .skip_unsafe = true});
    walk.unpacked = walk.unpacked + unpacked.bytes;
    unpacked_ = unpacked_ + unpacked.bytes;
    for (const std::string& warning : unpacked.warnings) walk.add_fault(entry, warning);
  } catch (const UserError& error) {
    fs::remove_all(folder);
    return walk.add_fault(entry, replace_all(error.what(), entry.path.string() + ": ", ""));
  }
  if (unpacked_ > kMostPerBatch) {
    throw UserError(
        fmt::format("the students' archives unpack to more than the limit of {}; "
                    "grade the class in parts",
                    to_string(kMostPerBatch)));
  }
  visit({name, folder, entry.upload, entry.archives + 1}, {}, walk);
}

bool is_among(const fs::path& path, const std::vector<fs::path>& others) {
  return std::ranges::any_of(others, [&](const fs::path& other) {
    boost::system::error_code missing;
    return fs::equivalent(other, path, missing);
  });
}

bool is_document(const fs::path& file) {
  return is_one_of(extension_of(file),
                   ".pdf .doc .docx .odt .rtf .pages .hwp .hwpx .ppt .pptx .xls .xlsx .md .html "
                   ".htm .png .jpg .jpeg .gif .heic .mp4 .mov") ||
         lower_case(file.filename().string()) == "readme.txt";
}

}  // namespace gauntlet::judge
