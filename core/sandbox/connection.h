#pragma once

#include <sys/types.h>

#include <optional>

#include "core/base/error.h"
#include "core/base/fd.h"
#include "core/sandbox/protocol.h"

namespace gauntlet {

// The helper was killed from outside. A new one may well work.
class HelperLost : public ToolError {
 public:
  HelperLost() : ToolError("the sandbox's helper process was killed; run the command again") {}
};

// A running helper, and our end of the socket to it.
class HelperConnection {
 public:
  explicit HelperConnection(std::optional<int> cpu);
  HelperConnection(const HelperConnection&) = delete;
  HelperConnection& operator=(const HelperConnection&) = delete;
  // Waits until the helper and every program of it are gone.
  ~HelperConnection();

  int fd() const { return socket_.get(); }
  pid_t pid() const { return pid_; }

  void send(const protocol::Message& message) const;
  // The helper's own failure is a ToolError.
  protocol::Message receive() const;

 private:
  Fd socket_;
  pid_t pid_ = 0;
};

}  // namespace gauntlet
