#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <set>

#include <fmt/core.h>

#include "core/archive/archive.h"
#include "core/archive/utf8_locale.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/interrupt.h"

namespace gauntlet {

void write_zip(const fs::path& folder, const fs::path& zip) {
  const Utf8Locale locale;
  const std::vector<fs::path> files = list_files(folder);
  const fs::path parent = fs::absolute(zip).parent_path();
  fs::create_directories(parent);
  const TempDir drafts(parent);
  const fs::path draft = drafts.path() / "draft.zip";
  const Fd fd = open_for_writing(draft);

  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                       archive_write_free);
  const auto check = [&](la_ssize_t status) {
    if (status >= 0) return;
    const char* cause = archive_error_string(writer.get());
    throw ToolError(
        fmt::format("cannot write {}: {}", zip.string(), cause != nullptr ? cause : "failed"));
  };
  check(archive_write_set_format_zip(writer.get()));
  check(archive_write_open_fd(writer.get(), fd.get()));
  const auto add_entry = [&](const fs::path& name, unsigned mode, std::uintmax_t size) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), mode);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(size));
    check(archive_write_header(writer.get(), entry.get()));
  };
  std::set<fs::path> folders;
  for (const fs::path& file : files) {
    throw_if_interrupted();
    const fs::path name = file.lexically_relative(folder);
    // DOMjudge finds a submission's folder by its own entry.
    fs::path above;
    for (const fs::path& part : name.parent_path()) {
      if (folders.insert(above /= part).second) add_entry(above, AE_IFDIR | 0755, 0);
    }
    const bool executable = (fs::status(file).permissions() & fs::owner_exe) != 0;
    add_entry(name, AE_IFREG | (executable ? 0755 : 0644), fs::file_size(file));
    read_blocks(file, [&](std::string_view block) {
      check(archive_write_data(writer.get(), block.data(), block.size()));
    });
  }
  check(archive_write_close(writer.get()));
  fs::rename(draft, zip);
}

}  // namespace gauntlet
