#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "solve/reference/reference.h"

namespace gauntlet::solve {

// A reference that is compiled in, and so needs no worker and no time limit.
class Game : public Reference {
 public:
  // Any white space separates tokens. Input that breaks the rules gives Status::kFailed, with a
  // text such as "line 3: y must be in 0..2, not '3'"; trace() gives nothing for it.
  virtual Answer solve(std::string_view input) const = 0;

  bool in_process() const final { return true; }
  Answer answer(Worker& /*worker*/, std::string_view input, const TestSettings& /*settings*/,
                Duration /*limit*/) const final {
    return solve(input);
  }
};

std::vector<std::string> game_names();

// Null if there is no such game.
std::unique_ptr<Game> make_game(const std::string& name);

}  // namespace gauntlet::solve
