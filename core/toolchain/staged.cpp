// What is done with files once they are staged.
#include <algorithm>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/toolchain/staging.h"

namespace gauntlet::toolchain {
namespace {

void make_link(const fs::path& folder, const std::string& name, const std::string& target) {
  std::string way = target;
  for (auto depth = std::ranges::count(name, '/'); depth > 0; --depth) way.insert(0, "../");
  fs::create_directories((folder / name).parent_path());
  fs::create_symlink(way, folder / name);
}

}  // namespace

bool Staged::counts_if_read(const std::string& name) const {
  return language != nullptr && language->reads.is_set_up() && !scripted &&
         included.contains(name) && (helpers.contains(name) || language->is_header(name)) &&
         !contains(data, name);
}

std::string Staged::resolve(const std::string& path) const {
  fs::path at;
  for (const std::string& part : split(path, '/')) {
    if (part.empty() || part == "." || (at.empty() && part == kIncludedFolder)) continue;
    if (part == ".." && at.empty()) return path;
    at = part == ".." ? at.parent_path() : at / part;
    for (auto link = links.end();
         (link = links.find(at.string())) != links.end() && !link->second.empty();) {
      at = link->second == "." ? "" : link->second;
    }
  }
  return at.string();
}

Digest Staged::digest(bool outline) const {
  Words fields;
  for (const auto& [name, content] : files) {
    append(fields, {name,
                    helpers.contains(name)    ? "helper"
                    : included.contains(name) ? "included"
                                              : "own",
                    outline && counts_if_read(name) ? "" : hash_bytes(content)});
  }
  for (const auto& [name, target] : links) append(fields, {name, "link", target});
  for (const std::string& folder : search) append(fields, {folder, "searched", ""});
  return hash_fields(fields);
}

void Staged::write_to(const fs::path& folder) const {
  for (const auto& [name, content] : files) {
    const fs::path file = folder / name;
    fs::create_directories(file.parent_path());
    write_all(open_for_writing(file), content, file);
    // Archives lose execute bits, so every file has them.
    fs::permissions(file, fs::perms(0755));
  }
  for (const auto& [name, target] : links) {
    if (fs::exists(fs::symlink_status(folder / name))) continue;
    if (target.empty()) {
      fs::create_directories(folder / name);
    } else {
      make_link(folder, name, target);
    }
  }
}

bool Staged::link_included(const fs::path& folder) const {
  bool any = false;
  for (const std::string& name : included) {
    // A data file such as "map" or "queue" must not pass for a header of the standard library.
    if (helpers.contains(name) || name.find_first_of("./") == name.npos) continue;
    make_link(folder, kIncludedFolder + ("/" + name), name);
    any = true;
  }
  return any;
}

}  // namespace gauntlet::toolchain
