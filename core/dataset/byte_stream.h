#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/base/fd.h"

struct archive;

namespace gauntlet {

// The bytes of a file or a pipe, unpacked if its first ones say that it is compressed.
class ByteStream {
 public:
  // See RowReader. A file that cannot hold JSON text is a UserError that says what it is.
  ByteStream(const fs::path& file, std::function<void()> idle);

  // Appends what has come, and waits only if that is nothing. False at the end. Damage is a
  // UserError.
  bool read(std::string& buffer);
  bool is_plain_file() const { return is_file_ && !unpacker_; }

 private:
  std::size_t read_block();
  void start_unpacking();
  bool find_entry();
  [[noreturn]] void fail();

  std::function<void()> idle_;
  Fd fd_;
  bool is_file_ = false;
  std::string block_;
  std::size_t unread_ = 0;  // at the start of the block
  std::unique_ptr<archive, int (*)(archive*)> unpacker_;
  std::exception_ptr failure_;  // that had to wait while libarchive was calling us
};

}  // namespace gauntlet
