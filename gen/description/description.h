#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/path.h"
#include "core/config/node.h"
#include "gen/read/violation.h"

namespace gauntlet::gen {

struct Grammar;
struct Steering;

// How to make one test of a group.
struct Plan {
  std::string name;  // the file's stem: "01", or "03-n-max"
  std::shared_ptr<const Steering> steering;
};

// Which bounds a set of inputs has reached.
class Coverage;

// A problem's `input`, compiled. It is immutable, cheap to copy, and safe to share among threads.
// Mistakes in the description or a recipe are UserErrors with their position.
class Description {
 public:
  // With `plants` it is a group's own, which may have hidden values and then cannot validate.
  Description(const Node& input, const Node& constants, bool plants = false);

  // The description as a group sees it: with the recipe's `require`, if it has one.
  Description within(const Node& recipe) const;

  // The tests that a recipe's `count`, `with` and `auto` ask for. With none of them, those of
  // `auto: bounds`.
  std::vector<Plan> plan(const Node& recipe) const;

  // Streams one input's text to `write`. Calls `restart` if what was written has to be dropped.
  // False if no input met the plan, so that it had to be any other.
  bool generate(const Plan& plan, std::uint64_t seed,
                const std::function<void(std::string_view)>& write,
                const std::function<void()>& restart) const;
  std::string generate(const Plan& plan, std::uint64_t seed) const;

  std::optional<Violation> validate_file(const fs::path& file, Coverage* coverage = nullptr) const;
  std::optional<Violation> validate(std::string_view text, Coverage* coverage = nullptr) const;

  const Grammar& grammar() const;
  // Its grammar with the feasible interval of each variable.
  const Steering& steering() const { return *steering_; }

 private:
  std::shared_ptr<const Steering> steering_;
};

}  // namespace gauntlet::gen
