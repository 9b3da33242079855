#include "core/workers/workers.h"

#include <atomic>
#include <csignal>
#include <latch>
#include <set>

#include <gmock/gmock.h>

#include "core/base/interrupt.h"
#include "core/workers/cores.h"

namespace gauntlet {
namespace {

TEST(Workers, EveryIndexIsDoneOnceInEachOfManyCalls) {
  Workers workers(3, {});
  for (std::size_t count = 0; count < 200; ++count) {
    std::vector<int> done(count % 9);
    workers.for_each(done.size(), [&](std::size_t index, Worker&) { ++done[index]; });
    ASSERT_THAT(done, testing::Each(1));
  }
}

TEST(Workers, AllWorkAtOnceAndTheLowestErrorWins) {
  Workers workers(3, {});
  std::latch together(3);
  std::atomic<int> started = 0;
  const auto fail = [&](std::size_t index, Worker&) {
    ++started;
    together.arrive_and_wait();
    throw std::runtime_error(std::to_string(index));
  };
  EXPECT_THAT([&] { workers.for_each(100, fail); },
              testing::ThrowsMessage<std::runtime_error>(testing::StrEq("0")));
  EXPECT_EQ(started, 3);
}

TEST(Workers, AnInterruptStartsNoMoreWork) {
  const InterruptGuard guard;
  int done = 0;
  const auto interrupt = [&](std::size_t, Worker&) {
    ++done;
    ::raise(SIGINT);
  };
  EXPECT_THROW(Workers(1, {}).for_each(5, interrupt), Interrupted);
  consume_interrupt();
  EXPECT_EQ(done, 1);
}

TEST(Workers, TwoCommandsNeverPinToOneCoreAndTheCallerIsLetGo) {
  const std::size_t cores = allowed_cores().size();
  Workers first(1, {});
  Workers second(1, {});
  std::vector<int> pins;
  for (Workers* workers : {&first, &second}) {
    workers->for_each(1, [&](std::size_t, Worker&) {
      if (allowed_cores().size() < cores) pins.push_back(allowed_cores().at(0));
    });
  }
  EXPECT_EQ(std::set(pins.begin(), pins.end()).size(), pins.size());
  EXPECT_EQ(allowed_cores().size(), cores);
}

TEST(Cores, AClaimHoldsUntilItIsDropped) {
  const int core = 100'000 + ::getpid();  // no real one, which another command might hold
  std::vector<CoreClaim> claims = claim_cores({core}, 1);
  EXPECT_EQ(claims.size(), 1U);
  EXPECT_THAT(claim_cores({core}, 1), testing::IsEmpty());
  claims.clear();
  EXPECT_EQ(claim_cores({core}, 1).size(), 1U);
}

}  // namespace
}  // namespace gauntlet
