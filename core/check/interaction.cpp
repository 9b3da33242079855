// When one side of a conversation ends, the other usually fails soon after, and the verdict hangs
// on which was the cause. The order in which we hear of the two endings cannot tell: on a loaded
// machine it is arbitrary.
//
// So the interactor sees the end of its input only when we say. If it rejects before that, it has
// rejected what the program said, and not the program's silence. After the program fails, we
// therefore give the interactor a moment to end by itself, in case the program failed on a last
// word such as -1. The wait goes on while it is at work, or has closed its output and so is most
// likely gone already: how fast it runs must not decide the verdict.
//
// The program sees the end of its input at once, since some interactors close their output to say
// that the input is complete.
#include "core/check/interaction.h"

#include <poll.h>

#include <array>
#include <cerrno>
#include <optional>

#include "core/base/error.h"
#include "core/base/interrupt.h"
#include "core/check/channel.h"
#include "core/check/side.h"
#include "core/workers/workers.h"

namespace gauntlet {
namespace {

constexpr std::chrono::milliseconds kWaitAfterFailure{100};
// Bounded, since an interactor may spin while it waits for input.
constexpr std::chrono::milliseconds kLongestWait{3000};

int milliseconds_until(std::optional<Clock::time_point> deadline) {
  if (!deadline) return -1;
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(*deadline - Clock::now());
  return static_cast<int>(std::max<std::int64_t>(left.count(), 0));
}

}  // namespace

Conversation converse(Worker& worker, const RunRequest& program, RunRequest interactor,
                      const std::function<bool(const RunResult&)>& accepts,
                      Transcript* transcript) {
  interactor.wall = program.wall.value_or(program.limits.wall()) + interactor.limits.wall();
  Channel to_program(transcript, Transcript::kToProgram);
  Channel to_interactor(transcript, Transcript::kFromProgram);
  const Fd interrupt = interrupt_fd();
  worker.jury_sandbox().start(interactor, to_interactor.receiver_fd(), to_program.sender_fd());
  Side jury(worker.jury_sandbox());
  worker.sandbox().start(program, to_program.receiver_fd(), to_interactor.sender_fd());
  Side contestant(worker.sandbox());
  to_program.close_sender();

  Conversation result;
  std::optional<Clock::time_point> wait_ends;
  Clock::time_point failed_at;
  while (jury.running() || contestant.running()) {
    std::array<pollfd, 5> fds = {jury.awaited(), contestant.awaited(), to_program.awaited(),
                                 to_interactor.awaited(), pollfd{interrupt.get(), POLLIN, 0}};
    if (::poll(fds.data(), fds.size(), milliseconds_until(wait_ends)) < 0 && errno != EINTR) {
      throw_errno("wait for an interactive run");
    }
    if (fds[4].revents != 0) throw Interrupted();
    if (fds[2].revents != 0) to_program.pump();
    if (fds[3].revents != 0) to_interactor.pump();
    if (fds[0].revents != 0) {
      result.interactor_first = contestant.running() || wait_ends;
      result.interactor = jury.finish();
      if (contestant.running() && !accepts(result.interactor)) result.program = contestant.stop();
      to_interactor.drop_the_rest();
    } else if (fds[1].revents != 0) {
      result.program = contestant.finish();
      to_program.drop_the_rest();
      if (result.program.ending == Ending::kWallTime && jury.running()) {
        result.interactor = jury.stop();
        result.interactor_stopped = true;
      } else if (!result.program.succeeded()) {
        failed_at = Clock::now();
        wait_ends = failed_at + kWaitAfterFailure;
      } else {
        to_interactor.close_sender();
      }
    } else if (wait_ends && Clock::now() >= *wait_ends) {
      if (Clock::now() < failed_at + kLongestWait && (jury.busy() || to_program.hung_up())) {
        wait_ends = Clock::now() + kWaitAfterFailure;
      } else {
        wait_ends.reset();
        to_interactor.close_sender();
      }
    }
  }
  for (Channel* channel : {&to_program, &to_interactor}) {
    channel->drop_the_rest();
    for (pollfd fd = channel->awaited(); transcript != nullptr && ::poll(&fd, 1, 0) > 0;
         fd = channel->awaited()) {
      channel->pump();  // the last words
    }
  }
  return result;
}

}  // namespace gauntlet
