#include "core/cli/output.h"

#include <unistd.h>

#include <cstdio>
#include <exception>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/terminal.h"

namespace gauntlet {
namespace {

constexpr std::size_t kBufferSize = 1 << 16;

// Renaming would replace a link or a device instead of writing to it.
bool is_special(const fs::path& file) {
  boost::system::error_code ignored;
  const fs::file_status status = fs::symlink_status(file, ignored);
  return fs::exists(status) && !fs::is_regular_file(status);
}

}  // namespace

Output::Output(const OutputFile& file, Mode mode) : file_(file.path()) {
  if (file.is_standard_output()) return;
  if (is_special(file_)) {
    fd_ = open_for_writing(file_);
  } else {
    const fs::path folder = fs::absolute(file_).parent_path();
    if (!fs::exists(folder)) fs::create_directories(folder);
    if (mode == Mode::kInPlace) {
      fd_ = open_for_writing(file_);
      return;
    }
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
  if (fd_) {
    write_all(fd_, buffer_, file_);
  } else {
    std::fwrite(buffer_.data(), 1, buffer_.size(), stdout);
    std::fflush(stdout);
  }
  buffer_.clear();
}

void Output::finish() {
  flush();
  if (draft_.empty()) return;
  if (std::rename(draft_.c_str(), file_.c_str()) != 0) throw_errno("write " + file_.string());
  draft_.clear();
}

void write_output(const OutputFile& file, std::string_view bytes) {
  Output output(file);
  output << bytes;
  output.finish();
}

void write_each(const std::vector<std::function<void()>>& writes) {
  std::exception_ptr failure;
  for (const std::function<void()>& write : writes) {
    try {
      write();
    } catch (const std::runtime_error& error) {
      if (failure) note(std::string("error: ") + error.what());
      if (!failure) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gauntlet
