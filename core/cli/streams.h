#pragma once

#include <signal.h>

#include <cstdio>

namespace gauntlet {

// While this lives, printing cannot end a command or throw: what stdout and stderr do not take is
// dropped, so that `| head` or a full disk loses none of the files that are still to be written.
class SteadyStreams {
 public:
  SteadyStreams();
  SteadyStreams(const SteadyStreams&) = delete;
  SteadyStreams& operator=(const SteadyStreams&) = delete;
  ~SteadyStreams();

  // Flushes stdout. Throws a ToolError if some of it was lost, other than to a reader who had left.
  void finish();

 private:
  struct Stream {
    int fd = -1;
    std::FILE* original = nullptr;
    int error = 0;  // the first errno
  };

  static void replace(std::FILE*& file, Stream& stream);

  Stream out_;
  Stream err_;
  struct sigaction previous_ {};
};

}  // namespace gauntlet
