#include "core/suite/suite_lock.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include <boost/filesystem/operations.hpp>

#include "core/base/interrupt.h"
#include "core/base/terminal.h"

namespace gauntlet {
namespace {

constexpr off_t kBuilderByte = 0;
constexpr off_t kReadersByte = 1;

}  // namespace

SuiteLock::SuiteLock(const fs::path& folder) : folder_(folder) {
  // A builder that fails on a new suite removes the lock file, so check that ours still has a name.
  struct stat info {};
  do {
    fs::create_directories(folder);
    file_ = Fd(::open((folder / kSuiteLockFile).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    acquire(F_WRLCK, kBuilderByte);
  } while (file_ && ::fstat(file_.get(), &info) == 0 && info.st_nlink == 0);
}

void SuiteLock::wait_for_readers() { acquire(F_WRLCK, kReadersByte); }

std::shared_ptr<Fd> SuiteLock::become_reader() {
  acquire(F_RDLCK, kReadersByte);
  acquire(F_UNLCK, kBuilderByte);
  return std::make_shared<Fd>(std::move(file_));
}

void SuiteLock::acquire(short type, off_t byte) {
  // Polls, because a blocking wait would not notice Ctrl-C.
  constexpr useconds_t kPause = 20'000;
  constexpr int kPausesBeforeNote = 50;
  struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
  for (int pauses = 0; file_ && ::fcntl(file_.get(), F_OFD_SETLK, &range) != 0; ++pauses) {
    if (errno != EAGAIN && errno != EACCES) return;  // This file system has no locks.
    if (pauses == kPausesBeforeNote)
      note("waiting for another command that uses " + folder_.string());
    throw_if_interrupted();
    ::usleep(kPause);
  }
}

}  // namespace gauntlet
