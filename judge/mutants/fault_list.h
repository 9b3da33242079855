#pragma once

#include "judge/mutants/fault.h"

namespace gauntlet::judge {

// Collects a program's faults. Tokens are given by their index in the Code.
class FaultList {
 public:
  explicit FaultList(const Code& code) : code_(code) {}

  void replace(std::size_t first, std::size_t last, const std::string& text);
  // These two do nothing if the token is of another kind.
  void change_comparison(std::size_t i);
  void change_constant(std::size_t i, int step);
  void drop(std::size_t first, std::size_t last, const std::string& empty_statement);
  void cap_loop(std::size_t keyword, int turns, std::vector<Fault::Edit> edits);

  std::vector<Fault> take() { return std::move(faults_); }

 private:
  std::string quote(std::size_t first, std::size_t last) const;

  const Code& code_;
  std::vector<Fault> faults_;
};

std::vector<Fault> find_cpp_faults(const Code& code);
std::vector<Fault> find_python_faults(const Code& code);

}  // namespace gauntlet::judge
