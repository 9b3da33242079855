#pragma once

#include <poll.h>

#include <string>

#include "core/base/fd.h"
#include "core/check/transcript.h"

namespace gauntlet {

// Carries bytes from a pipe of one sandbox to a pipe of another. Either may have a name, by which
// its program opens it when it likes, or never. The sender never gets SIGPIPE.
class Relay {
 public:
  // Each is any descriptor of its pipe; the relay opens its own ends.
  Relay(const Fd& from, Fd to, Transcript* transcript, Transcript::Direction direction);

  // The receiver sees the end of its input only after this, once all has been sent.
  void allow_end() { may_end_ = true; }
  void sender_ended() { sender_ended_ = true; }
  void receiver_ended() { dropping_ = true; }

  // What to wait for; a negative descriptor if nothing.
  pollfd awaited() const;
  // Whether pump() must be called soon, whatever poll() says.
  bool is_restless() const;
  // `ready` says whether what was awaited has come. Returns whether any bytes moved.
  bool pump(bool ready);

 private:
  void connect();

  Transcript* transcript_;
  Transcript::Direction direction_;
  Fd source_;
  Fd door_;  // until the receiver has opened its end
  Fd sink_;
  Fd reader_;  // of the sink, so that we get no SIGPIPE either
  std::string pending_;
  bool may_end_ = false;
  bool sender_ended_ = false;
  bool dropping_ = false;
};

}  // namespace gauntlet
