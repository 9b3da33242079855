#pragma once

#include <set>
#include <string>
#include <vector>

#include "gen/infer/column.h"
#include "gen/infer/infer.h"

namespace gauntlet::gen::infer {

// A named value of the description.
struct Field {
  std::string name;
  std::string value;
  std::string seen;          // what the samples hold; empty if nothing about the value is guessed
  Column column;             // of a simple value, or of an array's elements
  std::vector<Field> parts;  // of an array of pairs, which has no column of its own
};

// The text of a description as it is being written. `depth` counts levels of indentation.
class Draft {
 public:
  Draft() { add(0, "input:"); }

  // The first of the choices, parted by spaces, that is still free, or else the first with a
  // number.
  std::string fresh_name(const std::string& choices);

  void add(int depth, const std::string& text);
  // Writes `lead`, such as "- ", and then the field, with a comment if it is a guess.
  void add_field(int depth, const std::string& lead, const Field& field);
  // Writes `lead` and "line:", and below that the fields.
  void add_line(int depth, const std::string& lead, const std::vector<Field>& fields);

  const Inference& result() const { return result_; }

 private:
  Inference result_;
  std::set<std::string> names_;
};

}  // namespace gauntlet::gen::infer
