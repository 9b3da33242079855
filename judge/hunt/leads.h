#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/hunt/arena.h"

namespace gauntlet {
class Cache;
}

namespace gauntlet::judge {

// What a hunt has to go by, beyond the description and the problem's first few small files.
struct Leads {
  // With these, a hunt that lasts makes traced builds and follows them.
  Host* host = nullptr;
  std::vector<Source> sources;  // one for each program

  std::vector<fs::path> files;  // to try first
  bool all_supplied = false;    // whether the problem's other files are tried too, in time
};

// What following one program's traced build covered.
struct Followed {
  std::size_t blocks = 0;
  std::optional<double> steepest;  // the highest power of the input's size that its steps grew by
};

// The files of the leads and of the problem, as inputs. Those that are not valid are left out.
class KnownInputs {
 public:
  KnownInputs(const Arena& arena, const Leads& leads);

  const std::vector<gen::Input>& first() const { return first_; }  // a few small ones
  bool has_more() const { return !rest_.empty(); }
  // Reads the smallest `count` of the other files.
  std::vector<gen::Input> more(std::size_t count);

 private:
  void read_into(std::vector<gen::Input>& inputs, const fs::path& file) const;

  const gen::InputSpace& space_;
  std::vector<gen::Input> first_;
  std::vector<std::pair<std::uintmax_t, fs::path>> rest_;  // by size, the largest first
};

// The cache keeps a problem's latest counterexamples: a program that was mended, and another
// student's, often fail them too.
void remember_find(const Problem& problem, const std::string& input, Cache& cache);
std::vector<fs::path> earlier_finds(const Problem& problem, Cache& cache);  // the latest first

}  // namespace gauntlet::judge
