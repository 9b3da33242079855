#include "core/sandbox/helper/spawner.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <cerrno>

namespace gauntlet::helper {

Spawner::Spawner(bool apart) {
  if (!apart) return;
  ::sem_init(&wanted_, 0, 0);
  done_ = Descriptor(check(::eventfd(0, EFD_CLOEXEC), "create an event"));
  thread_ = std::thread([this] { work(); });
}

Spawner::~Spawner() {
  if (!thread_.joinable()) return;
  job_ = nullptr;
  ::sem_post(&wanted_);
  thread_.join();
}

void Spawner::meanwhile(int listener, std::function<void()> answer) {
  listener_ = listener;
  answer_ = std::move(answer);
}

void Spawner::run(const std::function<void()>& job) {
  if (!thread_.joinable()) return job();
  job_ = &job;
  ::sem_post(&wanted_);
  pollfd events[] = {{done_.get(), POLLIN}, {listener_, POLLIN}};
  while (::poll(events, std::size(events), -1) < 0 || events[0].revents == 0) {
    if (events[1].revents != 0) answer_();
  }
  eventfd_t count = 0;
  ::eventfd_read(done_.get(), &count);
  if (exception_) std::rethrow_exception(std::exchange(exception_, nullptr));
  errno = error_;
}

void Spawner::work() {
  while (TEMP_FAILURE_RETRY(::sem_wait(&wanted_)) == 0 && job_ != nullptr) {
    try {
      (*job_)();
      error_ = errno;
    } catch (...) {
      exception_ = std::current_exception();
    }
    ::eventfd_write(done_.get(), 1);
  }
}

}  // namespace gauntlet::helper
