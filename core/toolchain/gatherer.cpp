#include "core/toolchain/gatherer.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/toolchain/paths.h"
#include "core/toolchain/refusal.h"

namespace gauntlet::toolchain {
namespace {

// As list_files(), but also below links to folders that do not lead back.
std::vector<fs::path> files_through_links(const fs::path& folder, std::set<fs::path> above = {}) {
  std::vector<fs::path> files;
  if (!above.insert(fs::canonical(folder)).second) return files;
  for (const fs::path& child : list_folder(folder)) {
    boost::system::error_code broken_link;
    if (fs::is_regular_file(child, broken_link)) files.push_back(child);
    if (!fs::is_directory(child, broken_link) || files.size() > kMostFiles) continue;
    std::ranges::copy(files_through_links(child, above), std::back_inserter(files));
  }
  return files;
}

}  // namespace

bool leads_into(const fs::path& file, const fs::path& folder) {
  return is_within(fs::canonical(file).native(), fs::canonical(folder).native());
}

Gatherer::Files Gatherer::everything(const fs::path& path) { return gather(path, true, true); }

Gatherer::Files Gatherer::given(const fs::path& path) {
  try {
    Files files = everything(path);
    if (fs::is_directory(path)) add_linked_folders(path, "", {fs::canonical(path)}, files);
    return files;
  } catch (const Rejected& too_much) {
    throw UserError(Position{path.string()}, too_much.what());
  }
}

Gatherer::Files Gatherer::submission(const Source& source) {
  return gather(source.path, false, options_.trusted || source.follows_links);
}

Gatherer::Files Gatherer::gather(const fs::path& path, bool keep_all, bool follow_links) {
  Files files;
  if (!fs::is_directory(path)) {
    files.emplace(path.filename().string(), read(path));
    return files;
  }
  for (const fs::path& file : follow_links ? files_through_links(path) : list_files(path)) {
    const fs::path relative = fs::path(file.string().substr(path.size())).relative_path();
    if (!keep_all && languages_.ignores(relative)) continue;
    // Otherwise a link would let a submission read the answers.
    if (!follow_links && fs::is_symlink(file) && !leads_into(file, path)) continue;
    files.emplace(relative.string(), read(file));
  }
  return files;
}

// A link to a folder that holds one of those on the way to it would never end, and is left out.
void Gatherer::add_linked_folders(const fs::path& folder, const fs::path& name,
                                  const std::vector<fs::path>& way, Files& files) {
  for (const fs::path& child : list_folder(folder)) {
    if (!fs::is_directory(child)) continue;
    const auto is_below = [&](const fs::path& passed) { return leads_into(passed, child); };
    std::vector<fs::path> further = way;
    further.push_back(child);
    if (fs::is_symlink(child)) {
      if (std::ranges::any_of(way, is_below)) continue;
      for (auto& [inner, content] : everything(child)) {
        files.emplace((name / child.filename() / inner).string(), std::move(content));
      }
    }
    add_linked_folders(child, name / child.filename(), further, files);
  }
}

std::string Gatherer::read(const fs::path& file) {
  if (++count_ > kMostFiles) {
    throw Rejected(fmt::format("the program has more than the limit of {} files", kMostFiles));
  }
  if (fs::is_regular_file(file) && bytes_ + fs::file_size(file) > kMostBytes.count) {
    throw Rejected("the program's files are larger than the limit of " + to_string(kMostBytes));
  }
  std::string content = read_file(file, kMostBytes.count - bytes_);
  bytes_ += content.size();
  return content;
}

}  // namespace gauntlet::toolchain
