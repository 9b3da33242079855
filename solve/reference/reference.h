#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/hash.h"
#include "core/base/units.h"

namespace gauntlet {
struct Test;
struct TestSettings;
class Worker;
}  // namespace gauntlet

namespace gauntlet::solve {

struct Probe {
  std::string name;
  std::int64_t value = 0;
};

struct Answer {
  enum class Status { kSolved, kTooSlow, kFailed };

  Status status = Status::kSolved;
  std::string text;           // the output; or, if not solved, what went wrong
  std::vector<Probe> probes;  // each name once; "answer" if the first token is an integer
  Duration cpu{};             // that a program took
};

// The source of right answers: a bundled game in process, or a program in the jury's sandbox.
// Any worker's thread may call it.
class Reference {
 public:
  virtual ~Reference() = default;

  // Covers everything that could change the answer to this test.
  virtual Digest key(const Test& test) const = 0;
  virtual Answer answer(Worker& worker, std::string_view input, const TestSettings& settings,
                        Duration time_limit) const = 0;
  // Whether an answer costs far less than starting a program.
  virtual bool in_process() const { return false; }
  // What decides which inputs a search finds with it. The same on every machine.
  virtual Digest identity() const = 0;
  // Its name in languages.yaml; empty if it is no program.
  virtual std::string language() const { return ""; }
  // The working, step by step, if this reference can show it.
  virtual std::optional<std::string> trace(std::string_view /*input*/, bool /*colour*/) const {
    return std::nullopt;
  }
};

}  // namespace gauntlet::solve
