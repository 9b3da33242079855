#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "gen/infer/layout.h"

namespace gauntlet::gen::infer {

// A regularity that a description cannot generate from, so that each input has to be checked for
// it. Statements promise such things to make sure that there is an answer.
struct Trait {
  std::string claim;
  std::string name;  // of the value that it is about
  std::function<bool(const Case&)> holds;
};

// The tokens that one name stands for.
struct Place {
  std::string name;
  std::size_t step = 0;
  std::size_t position = 0;
  bool to_end = false;  // of the line, as an array does
};

// An integer of a line that is not repeated.
struct Header {
  std::string name;
  Variable variable;
};

// The traits that all cases have, of values that are many in a case, or text.
std::vector<Trait> find_traits(const Layout& layout, const std::vector<Place>& places,
                               const std::vector<Header>& headers);

}  // namespace gauntlet::gen::infer
