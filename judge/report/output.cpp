#include "judge/report/output.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <system_error>

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kBufferSize = 1 << 16;

// Renaming would replace a link or a device instead of writing to it.
bool is_special(const fs::path& file) {
  boost::system::error_code ignored;
  const fs::file_status status = fs::symlink_status(file, ignored);
  return fs::exists(status) && !fs::is_regular_file(status);
}

}  // namespace

bool is_standard_output(const fs::path& file) { return file == "-" || file == "/dev/stdout"; }

Output::Output(fs::path file) : file_(std::move(file)) {
  if (is_standard_output(file_)) {
    std::fflush(stdout);
    fd_ = Fd(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
  } else if (is_special(file_)) {
    fd_ = open_for_writing(file_);
  } else {
    const fs::path folder = fs::absolute(file_).parent_path();
    if (!fs::exists(folder)) fs::create_directories(folder);
    draft_ = folder / fs::unique_path(".gauntlet-%%%%%%%%%%%%");
    fd_ = open_for_writing(draft_);
    if (fs::exists(file_)) fs::permissions(draft_, fs::status(file_).permissions());
  }
}

Output::~Output() {
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

Output& Output::operator<<(std::string_view text) {
  buffer_ += text;
  if (buffer_.size() >= kBufferSize) flush();
  return *this;
}

void Output::flush() {
  write_all(fd_, buffer_, file_);
  buffer_.clear();
}

void Output::finish() {
  flush();
  if (draft_.empty()) return;
  if (std::rename(draft_.c_str(), file_.c_str()) != 0) throw_errno("write " + file_.string());
  draft_.clear();
}

void check_writable(const fs::path& file) {
  if (is_standard_output(file)) return;
  const auto refuse = [&](std::string_view why) {
    throw UserError(fmt::format("cannot write {}: {}", file.string(), why));
  };
  const auto require_access = [&](const fs::path& path) {
    if (::access(path.c_str(), W_OK) != 0) refuse(std::generic_category().message(errno));
  };
  boost::system::error_code ignored;
  if (fs::is_directory(file, ignored) || file.string().ends_with('/')) refuse("it is a folder");
  if (fs::exists(file, ignored)) require_access(file);
  if (is_special(file)) return;
  fs::path folder = fs::absolute(file).parent_path();
  while (!fs::exists(folder, ignored)) folder = folder.parent_path();
  if (!fs::is_directory(folder)) refuse(folder.string() + " is not a folder");
  // Permissions do not tell the whole story, least of all for root.
  const fs::path probe = folder / fs::unique_path(".gauntlet-%%%%%%%%%%%%");
  if (!Fd(::open(probe.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600))) {
    refuse(std::generic_category().message(errno));
  }
  ::unlink(probe.c_str());
}

}  // namespace gauntlet::judge
