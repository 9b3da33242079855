#pragma once

#include <poll.h>

#include <string>

#include "core/base/fd.h"
#include "core/check/transcript.h"

namespace gauntlet {

// One direction of a conversation between two programs. We hold both ends, so the receiver cannot
// see the end of its input before close_sender(), and the sender never gets SIGPIPE. It is a plain
// pipe unless there is a transcript to write; then the bytes pass through us.
class Channel {
 public:
  Channel(Transcript* transcript, Transcript::Direction direction);

  int sender_fd() const { return sender_.get(); }
  int receiver_fd() const { return receiver_.get(); }

  void close_sender() { sender_.close(); }
  // Whether, after that, the sending program has closed its end too.
  bool hung_up() const;
  // The receiver has ended: from now on, what is sent is dropped, so that the sender cannot block.
  void drop_the_rest() { dropping_ = true; }

  // What must be ready for pump() to have work; a negative descriptor if nothing.
  pollfd awaited() const;
  void pump();

 private:
  const Fd& source() const { return transcript_ != nullptr ? tap_in_ : receiver_; }

  Transcript* transcript_;
  Transcript::Direction direction_;
  Fd sender_;
  Fd receiver_;
  Fd tap_in_;
  Fd tap_out_;
  std::string pending_;
  bool dropping_ = false;
  bool exhausted_ = false;
};

}  // namespace gauntlet
