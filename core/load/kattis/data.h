#pragma once

#include <string>
#include <vector>

#include "core/load/kattis/generators.h"

namespace gauntlet::kattis {

// A folder or a test case below data/.
struct Data {
  std::string name;  // "secret/small/01"; empty for data/ itself
  fs::path path;     // the folder, or the input
  bool is_case = false;

  // Of a case.
  fs::path answer;  // these two are empty if there is no such file
  fs::path output;
  std::optional<Invocation> generator;  // if it is still to write the input
  TestSettings settings;

  // Of a folder.
  bool configured = false;    // whether it has a test_group.yaml or testdata.yaml
  Node config = Node::map();  // that file, without the keys that have no value
  std::vector<Data> parts;    // in judging order, without folders that hold no case

  const Data* part(std::string_view part_name) const;
};

Data read_data(const Package& package, const std::optional<Generated>& generated,
               const Problem& problem);

// The legacy model: every folder is graded from its parts, by inherited settings.
ScoreNode graded_tree(const Package& package, const Data& root, const Problem& problem);
// Whether a group file below `data` has a key that only that model has.
bool uses_graders(const Data& data);
// The 2025-09 model: `secret` and the groups directly below it share out points.
ScoreNode scored_tree(const Data& root);

}  // namespace gauntlet::kattis
