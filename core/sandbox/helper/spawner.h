#pragma once

#include <semaphore.h>

#include <exception>
#include <functional>
#include <thread>

#include "core/sandbox/helper/system.h"

namespace gauntlet::helper {

// The thread from which programs inherit their confinement. Under Landlock their calls on files
// wait for the helper's answer, so the thread that answers cannot be under the same filter.
class Spawner {
 public:
  // Unless `apart`, it is simply the calling thread.
  explicit Spawner(bool apart);
  ~Spawner();

  // From now on, while a job runs, `answer` is called whenever `listener` is readable.
  void meanwhile(int listener, std::function<void()> answer);
  // Returns when the job has, with its errno or its exception.
  void run(const std::function<void()>& job);

 private:
  void work();

  int listener_ = -1;
  std::function<void()> answer_;
  const std::function<void()>* job_ = nullptr;
  int error_ = 0;
  std::exception_ptr exception_;
  sem_t wanted_{};
  Descriptor done_;
  std::thread thread_;
};

}  // namespace gauntlet::helper
