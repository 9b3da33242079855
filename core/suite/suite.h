#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/base/fd.h"
#include "core/base/hash.h"
#include "core/base/path.h"
#include "core/problem/package_rules.h"

namespace gauntlet {

struct Test {
  std::string name;       // "GROUP/NAME"
  std::size_t group = 0;  // an index into Problem::groups
  fs::path input;
  fs::path answer;  // empty if the problem needs none, or it is not written yet
  Digest input_digest;
  Digest answer_digest;
  TestSettings settings;
};

// A problem's tests as files, in judging order.
struct Suite {
  fs::path folder;
  std::uint64_t seed = 1;
  std::vector<Test> tests;
  std::shared_ptr<Fd> lock;  // keeps other commands from changing the files meanwhile
};

struct SuiteOptions {
  fs::path folder;                    // empty for a place in the cache
  std::optional<std::uint64_t> seed;  // by default the manifest's, else 1
  std::string variant;                // tells apart several suites of one problem in the cache
};

}  // namespace gauntlet
