#pragma once

#include "core/sandbox/helper/pass.h"

namespace gauntlet::helper {

// A program's stderr: a pipe of which we keep the start and the end.
class ErrorStream {
 public:
  explicit ErrorStream(const Pass& pass);

  int write_end() const { return write_end_.get(); }
  int read_end() const { return read_end_.get(); }

  // Takes what is waiting, up to a pipe's worth, and says whether the writer is keeping it full.
  bool drain();

  std::int64_t size() const { return size_; }
  const std::string& head() const { return head_; }
  std::string tail() const;

 private:
  const Pass& pass_;
  Descriptor read_end_;
  Descriptor write_end_;
  std::int64_t size_ = 0;
  std::string head_;
  std::string tail_;
};

}  // namespace gauntlet::helper
