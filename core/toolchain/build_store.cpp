// What a build depends on is known only once it is done. So it is stored under its key together
// with the states of its dependencies, and the list of those is kept under the key alone. A later
// command finds the present states of that list, and with them the build, if it still holds. The
// list is only a hint: a wrong one leads to no entry.
#include "core/toolchain/build_store.h"

#include <optional>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/cache/cache.h"
#include "core/toolchain/refusal.h"

namespace gauntlet::toolchain {
namespace {

constexpr const char* kBuildFormat = "build 2";
constexpr const char* kWatchArea = "watches";
constexpr int kMostTries = 4;

// Leaves the filling of an entry that we only looked for.
struct NotStored {};

Digest full_key(const Digest& key, const Footprint& footprint) {
  return hash_fields({kBuildFormat, key, digest_of(footprint)});
}

// A build counts if nothing that it depends on changed after it started. Where the files' clock is
// ahead of ours, it counts if they were the same before it and after.
Built make_undisturbed(const BuildStore::Make& make, const fs::path& folder) {
  std::optional<Footprint> before;
  for (int tries = 0; tries < kMostTries; ++tries) {
    fs::remove_all(folder);
    fs::create_directory(folder);
    fs::permissions(folder, fs::perms(0755));
    const FileTime start = file_clock();
    Built built = make(folder);
    if (built.dependencies.changed < start || built.dependencies.footprint == before) return built;
    before = std::move(built.dependencies.footprint);
  }
  throw Unbuildable("the headers or libraries that it needs keep changing; try again");
}

void write_lines(const fs::path& file, const Words& lines) {
  if (!lines.empty()) write_file(file, join(lines, "\n"));
}

Words read_lines(const fs::path& file) {
  return fs::exists(file) ? split_lines(read_file(file)) : Words{};
}

Built read_entry(const fs::path& entry, const Digest& key, Footprint footprint) {
  if (fs::exists(entry / "rejection")) return {false, read_file(entry / "rejection")};
  return {
      .main_classes = read_lines(entry / "classes"),
      .dependencies = {.footprint = std::move(footprint), .files_read = read_lines(entry / "read")},
      .output = join(read_lines(entry / "output"), ""),
      .folder = entry / "files",
      .key = key};
}

}  // namespace

BuildStore::Slot& BuildStore::slot_for(const Digest& key) {
  const std::lock_guard lock(mutex_);
  return slots_[key];
}

Footprint BuildStore::expected_footprint(const Digest& key, const Footprint& staged) {
  Footprint footprint;
  if (!fs::exists(cache_.root() / kWatchArea / key)) return footprint;
  for (const std::string& watch : read_lines(cache_.place(kWatchArea, key) / "list")) {
    if (watch.empty()) continue;
    if (static_cast<Watch>(watch[0]) != Watch::kStaged) {
      footprint.emplace_hint(footprint.end(), watch, stamps_.state(watch));
    } else if (const auto state = staged.find(watch); state != staged.end()) {
      footprint.insert(*state);
    }
  }
  return footprint;
}

Built BuildStore::find_or_make(const std::string& area, const Digest& key, const Make& make,
                               const Footprint& staged) {
  if (cache_.reuse()) {
    try {
      Footprint footprint = expected_footprint(key, staged);
      const Digest full = full_key(key, footprint);
      const fs::path entry = cache_.entry(area, full, [](const fs::path&) { throw NotStored{}; });
      return read_entry(entry, full, std::move(footprint));
    } catch (const NotStored&) {  // NOLINT(bugprone-empty-catch): it is made below
    }
  }
  const TempDir work(cache_.scratch());
  Built built = make_undisturbed(make, work.path() / "files");
  Footprint& footprint = built.dependencies.footprint;
  const Digest full = full_key(key, footprint);
  const fs::path entry = cache_.entry(area, full, [&](const fs::path& draft) {
    fs::rename(work.path() / "files", draft / "files");
    if (!built.accepted) write_file(draft / "rejection", built.message);
    write_lines(draft / "classes", built.main_classes);
    if (!built.output.empty()) write_file(draft / "output", built.output);
    write_lines(draft / "read", built.dependencies.files_read);
  });
  if (!footprint.empty()) {
    std::string list;
    for (const auto& watch : footprint) list += watch.first + '\n';
    write_file(cache_.place(kWatchArea, key) / "list", list);
    cache_.grew(Bytes{list.size()});
  }
  return read_entry(entry, full, std::move(footprint));
}

Built BuildStore::fetch(const std::string& area, const Digest& key, const Make& make,
                        const Footprint& staged, bool with_footprint) {
  Slot& slot = slot_for(key);
  const std::lock_guard lock(slot.mutex);
  const Digest states = digest_of(staged);
  if (!slot.built.contains(states)) {
    Built built = find_or_make(area, key, make, staged);
    if (!with_footprint) built.dependencies.footprint.clear();
    slot.built.emplace(states, std::move(built));
  }
  return slot.built.at(states);
}

}  // namespace gauntlet::toolchain
