#include "core/dataset/byte_stream.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/interrupt.h"
#include "core/base/text.h"

namespace gauntlet {
namespace {

constexpr std::size_t kStreamBlock = 256 << 10;
constexpr int kIdleMs = 100;

bool is_packed(std::string_view start) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"\x1f\x8b", "\x28\xb5\x2f\xfd", "\xfd\x37zXZ", "BZh",
                                              "PK\3\4"},
      [&](std::string_view magic) { return start.starts_with(magic); });
}

}  // namespace

ByteStream::ByteStream(const fs::path& file, std::function<void()> idle)
    : idle_(std::move(idle)),
      fd_(file == "-" ? Fd(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)) : open_for_reading(file)),
      is_file_(file != "-" && fs::is_regular_file(file)),
      block_(kStreamBlock, '\0'),
      unpacker_(nullptr, archive_read_free) {
  if (!fd_) throw_errno("read standard input");
  try {
    unread_ = read_block();
    const std::string_view start(block_.data(), unread_);
    if (has_utf16_mark(start)) throw UserError("the file is UTF-16; save it as UTF-8");
    if (start.starts_with("PAR1") || start.starts_with("ARROW1") ||
        start.starts_with("\xff\xff\xff\xff")) {
      throw UserError(
          "this is Parquet or Arrow; write it as JSON Lines, as Dataset.to_json() does");
    }
    if (is_packed(start)) start_unpacking();
  } catch (const UserError& error) {
    throw UserError(Position{file.string()}, error.what());
  }
}

std::size_t ByteStream::read_block() {
  if (unread_ > 0) return std::exchange(unread_, 0);
  throw_if_interrupted();
  for (pollfd input{fd_.get(), POLLIN}; ::poll(&input, 1, kIdleMs) <= 0;) {
    throw_if_interrupted();
    if (idle_) idle_();
  }
  return read_some(fd_, block_.data(), block_.size());
}

void ByteStream::start_unpacking() {
  unpacker_.reset(archive_read_new());
  for (const auto support :
       {archive_read_support_format_raw, archive_read_support_format_empty,
        archive_read_support_format_zip_streamable, archive_read_support_format_tar,
        archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
        archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
    support(unpacker_.get());
  }
  const auto feed = [](archive*, void* stream, const void** bytes) -> la_ssize_t {
    ByteStream& self = *static_cast<ByteStream*>(stream);
    try {
      *bytes = self.block_.data();
      return static_cast<la_ssize_t>(self.read_block());
    } catch (...) {
      self.failure_ = std::current_exception();
      return -1;
    }
  };
  if (archive_read_open(unpacker_.get(), this, nullptr, feed, nullptr) != ARCHIVE_OK) fail();
  if (!find_entry()) throw UserError("it holds no rows");
}

bool ByteStream::find_entry() {
  while (true) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(unpacker_.get(), &entry);
    if (status == ARCHIVE_EOF) return false;
    if (status < ARCHIVE_WARN) fail();
    const char* name = archive_entry_pathname(entry);
    if (archive_entry_filetype(entry) == AE_IFREG && (name == nullptr || !is_litter(name))) {
      return true;
    }
  }
}

void ByteStream::fail() {
  if (failure_) std::rethrow_exception(failure_);
  const char* reason = archive_error_string(unpacker_.get());
  throw UserError(std::string("the file is damaged or cut short: ") +
                  (reason != nullptr ? reason : "it cannot be unpacked"));
}

bool ByteStream::read(std::string& buffer) {
  if (!unpacker_) {
    const std::size_t count = read_block();
    buffer.append(block_, 0, count);
    return count > 0;
  }
  const void* bytes = nullptr;
  std::size_t count = 0;
  for (la_int64_t offset = 0; count == 0;) {
    throw_if_interrupted();
    const int status = archive_read_data_block(unpacker_.get(), &bytes, &count, &offset);
    if (status == ARCHIVE_EOF) {
      if (find_entry()) throw UserError("the archive holds more than one file; unpack it first");
      return false;
    }
    if (status != ARCHIVE_OK) fail();
  }
  buffer.append(static_cast<const char*>(bytes), count);
  return true;
}

}  // namespace gauntlet
