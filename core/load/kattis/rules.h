#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/config/node.h"

// The structure of generators.yaml: which cases there are, and what they are called.
namespace gauntlet::kattis {

struct CaseRule {
  std::string name;  // "secret/03-random"
  Node keys;         // a map, with the `solution`, `random_salt` and `retries` of the folders above
  std::int64_t count = 1;
};

struct Rules {
  std::vector<CaseRule> cases;
  std::map<std::string, std::size_t> included;  // further names of cases
  std::map<std::string, Node> settings;         // by file: "secret/test_group.yaml"
};

Rules read_rules(const Node& root);

}  // namespace gauntlet::kattis
