#pragma once

#include <list>

#include "core/sandbox/helper/parent.h"

namespace gauntlet::helper {

struct Forked {
  pid_t pid;  // leads a new process group, and is our child
  Origin origin;
  // What it has been spared of a cold start, and is charged for.
  std::int64_t cpu_us;
  std::uint64_t memory_bytes;
};

// Decides which runs start warm, and keeps their parents. A parent is made only once runs have
// spent about what it costs, so that one that is never used again cannot make a command much
// slower.
//
//   An interpreter's first run is cold. Its second starts a parent that all its programs share.
//   A program whose runs have taken a few milliseconds gets its own parent, forked from that one.
//   After a run that took half of its time or memory, the program's next is cold. It would gain
//   little, and the repeat that settles a verdict near a limit must not depend on a parent.
//   A program whose run has asked for a cold one stays cold.
//   A harness serves many programs, and its start is ours rather than theirs. So it gets both
//   parents at once, and only memory makes a run of it cold.
class Parents {
 public:
  explicit Parents(Broker& broker) : broker_(broker) {}

  // Empty if the run must start cold. `warm` is what its Start message says about that.
  std::optional<Forked> fork(Launch& launch, const std::vector<std::string>& warm);
  // Tells how the last run went. It was charged `spared_us` for its parent.
  void learn(const protocol::Start& start, const protocol::Report& report, std::int64_t spared_us);

  bool has(pid_t pid) const;
  void end(pid_t pid);

 private:
  struct Record {
    std::string key;
    std::int64_t spent_us = 0;  // by runs without this parent
    bool failed = false;
    bool used_much = false;
    bool stays_cold = false;
    std::unique_ptr<Parent> parent;

    bool is_due(std::int64_t cost_us) const { return !parent && !failed && spent_us >= cost_us; }
    void drop() { parent.reset(), spent_us = 0; }
  };

  Record& recall(std::string key);
  std::size_t count() const;
  void make_room();

  Broker& broker_;
  std::list<Record> records_;      // the latest first
  std::vector<Record*> learning_;  // the last run's shared and own
};

}  // namespace gauntlet::helper
