#include "core/cli/streams.h"

#include <unistd.h>

#include <cerrno>
#include <utility>

#include "core/base/error.h"

namespace gauntlet {

SteadyStreams::SteadyStreams() {
  // Unlike SIG_IGN, a handler is not passed on to the programs that we start.
  struct sigaction action {};
  action.sa_handler = [](int) {};
  action.sa_flags = SA_RESTART;
  ::sigaction(SIGPIPE, &action, &previous_);
  replace(stdout, out_);
  replace(stderr, err_);
  if (err_.original != nullptr) std::setvbuf(stderr, nullptr, _IONBF, 0);
}

SteadyStreams::~SteadyStreams() {
  if (out_.original != nullptr) std::fclose(std::exchange(stdout, out_.original));
  if (err_.original != nullptr) std::fclose(std::exchange(stderr, err_.original));
  ::sigaction(SIGPIPE, &previous_, nullptr);
}

// The C library lets stdout and stderr be assigned. A terminal keeps its own, which has a fileno().
void SteadyStreams::replace(std::FILE*& file, Stream& stream) {
  stream.fd = ::fileno(file);
  if (::isatty(stream.fd) != 0) return;
  if (errno == EBADF) stream.error = EBADF;  // Some file that we open will get its number.
  const auto write = [](void* cookie, const char* bytes, std::size_t size) {
    Stream& to = *static_cast<Stream*>(cookie);
    for (std::size_t done = 0; done < size && to.error == 0;) {
      const ssize_t count = TEMP_FAILURE_RETRY(::write(to.fd, bytes + done, size - done));
      if (count < 0) to.error = errno;
      done += count;
    }
    return static_cast<ssize_t>(size);
  };
  std::fflush(file);
  std::FILE* const steady = ::fopencookie(&stream, "w", {.write = write});
  if (steady != nullptr) stream.original = std::exchange(file, steady);
}

void SteadyStreams::finish() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw_errno("write the results");
  errno = out_.error;
  if (errno != 0 && errno != EPIPE && errno != ECONNRESET) throw_errno("write the results");
}

}  // namespace gauntlet
