#include "core/workers/workers.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "core/base/interrupt.h"
#include "core/workers/cores.h"

namespace gauntlet {
namespace {

// One call of for_each().
struct Batch {
  const std::size_t count;
  const std::function<void(std::size_t, Worker&)>& work;
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr error;
  std::size_t error_index = 0;

  void work_off(Worker& worker) {
    for (std::size_t index = 0; (index = next++) < count;) {
      try {
        throw_if_interrupted();
        work(index, worker);
      } catch (...) {
        next = count;
        const std::lock_guard lock(mutex);
        if (error && error_index < index) return;
        error = std::current_exception();
        error_index = index;
      }
    }
  }
};

}  // namespace

Worker::Worker(std::size_t index, SandboxOptions options, std::optional<int> cpu)
    : index_(index), options_(std::move(options)), cpu_(cpu) {}

Sandbox& Worker::sandbox() {
  if (!sandbox_) sandbox_ = new_sandbox();
  return *sandbox_;
}

Sandbox& Worker::jury_sandbox() {
  if (!jury_sandbox_) jury_sandbox_ = new_sandbox();
  return *jury_sandbox_;
}

std::unique_ptr<Sandbox> Worker::new_sandbox() const {
  return std::make_unique<Sandbox>(options_, cpu_);
}

// The calling thread is the first worker; each other one has a thread that sleeps between batches.
struct Workers::State {
  std::vector<CoreClaim> claims;
  std::deque<Worker> workers;
  std::vector<std::thread> threads;

  std::mutex mutex;
  std::condition_variable posted;
  std::condition_variable finished;
  Batch* batch = nullptr;  // while threads may still join it
  std::size_t batches = 0;
  std::size_t busy = 0;
  bool closing = false;

  std::optional<int> core_of(std::size_t index) const {
    return index < claims.size() ? std::optional(claims[index].core) : std::nullopt;
  }

  void serve(std::size_t index) {
    const PinnedThread pinned(core_of(index));
    std::unique_lock lock(mutex);
    for (std::size_t seen = 0;;) {
      posted.wait(lock, [&] { return closing || (batch != nullptr && batches != seen); });
      if (closing) break;
      seen = batches;
      Batch& joined = *batch;
      ++busy;
      lock.unlock();
      joined.work_off(workers[index]);
      lock.lock();
      if (--busy == 0) finished.notify_one();
    }
    lock.unlock();
    const Worker retired = std::move(workers[index]);  // so that all close their sandboxes at once
  }

  void post(Batch& next) {
    while (threads.size() + 1 < std::min(workers.size(), next.count)) {
      threads.emplace_back(&State::serve, this, threads.size() + 1);
    }
    {
      const std::lock_guard lock(mutex);
      batch = &next;
      ++batches;
    }
    posted.notify_all();
  }

  void wait() {
    std::unique_lock lock(mutex);
    batch = nullptr;
    finished.wait(lock, [&] { return busy == 0; });
  }
};

Workers::Workers(std::size_t jobs, const SandboxOptions& options)
    : state_(std::make_unique<State>()) {
  const std::vector<int> cores = allowed_cores();
  if (jobs == 0) jobs = cores.size();
  // A worker that gets no core of its own is left to the scheduler.
  if (jobs <= cores.size()) state_->claims = claim_cores(cores, jobs);
  for (std::size_t index = 0; index < jobs; ++index) {
    state_->workers.emplace_back(index, options, state_->core_of(index));
  }
}

Workers::~Workers() {
  {
    const std::lock_guard lock(state_->mutex);
    state_->closing = true;
  }
  state_->posted.notify_all();
  { const Worker retired = std::move(first()); }
  for (std::thread& thread : state_->threads) thread.join();
}

std::size_t Workers::size() const { return state_->workers.size(); }

Worker& Workers::first() { return state_->workers.front(); }

void Workers::for_each(std::size_t count, const std::function<void(std::size_t, Worker&)>& work) {
  Batch batch{count, work};
  if (count > 1) state_->post(batch);
  {
    const PinnedThread pinned(state_->core_of(0));
    batch.work_off(first());
  }
  state_->wait();
  if (batch.error) std::rethrow_exception(batch.error);
}

}  // namespace gauntlet
