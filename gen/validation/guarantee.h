#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/config/node.h"
#include "gen/expression/expr.h"
#include "solve/reference/reference.h"

namespace gauntlet::gen {

// Why an input cannot be a test.
struct Refusal {
  std::string reason;
  // If it fails a `where`: how far its comparisons are from holding, for a search to lower.
  std::optional<std::int64_t> distance;
};

// The conditions of `where`, on a reference's first token and its probes.
class Guarantee {
 public:
  // One condition or a list. Mistakes are UserErrors with their position.
  void add(const Node& where, const Node& constants);

  bool empty() const { return conditions_.empty(); }
  std::string text() const;
  std::optional<Refusal> refusal(const solve::Answer& answer) const;

 private:
  // What a variable of a condition stands for.
  struct Reading {
    enum class Of { kProbe, kNumber, kIsNumber, kIsText };
    Of of;
    std::string name;  // of the probe; or the text
  };
  struct Condition {
    std::vector<Reading> readings;
    Expr whole;    // for an answer that is an integer, or no number
    Expr decimal;  // for one with a fraction
  };
  class Translator;

  std::vector<Condition> conditions_;
};

}  // namespace gauntlet::gen
