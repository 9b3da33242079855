#pragma once

#include <optional>
#include <vector>

#include "core/check/protocols.h"
#include "core/compare/comparer.h"
#include "core/run/run_key.h"

namespace gauntlet {

struct Host;
class Worker;

// What the jury makes of one pass.
struct Ruling {
  Outcome outcome;
  std::map<std::string, fs::path> files;  // that its program wrote; they last until its next run
};

// A problem's comparison, checkers and interactor, ready to use. Any worker's thread may call it.
class Jury {
 public:
  Jury(const CheckerSpec& spec, Host& host);

  // Covers everything that could change a ruling on this test.
  Digest key(const Case& test, const std::vector<Pin>& pins, Scope scope) const;
  const std::optional<JuryProgram>& interactor() const { return interactor_; }
  bool judges_outputs() const { return comparer_ || !checkers_.empty(); }

  Ruling judge(Worker& worker, const Case& test, const fs::path& output) const;

 private:
  std::optional<Comparison> own_comparison(const TestSettings& settings) const;

  std::optional<Comparer> comparer_;
  std::optional<std::vector<std::string>> kattis_flags_;
  std::vector<JuryProgram> checkers_;
  std::optional<JuryProgram> interactor_;
  Digest comparison_key_;
  bool accepts_answers_ = false;
};

}  // namespace gauntlet
