#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/fd.h"
#include "core/base/pin.h"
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
  std::vector<Pin> pins;  // of all its files; none if they are ours alone
  // The files byte for byte, if those above are cleaned copies. Nothing but a run can tell whether
  // the dropped bytes were meant, so a program is right if it is right on either.
  std::shared_ptr<const Test> as_supplied;

  void set_input(Pin pin);
  void set_answer(Pin pin);
};

// Gives one text after another the form of a test, with no file on disk.
class HeldTest {
 public:
  explicit HeldTest(TestSettings settings) : test_{.settings = std::move(settings)} {}

  // The result lasts until the next call.
  const Test& hold(std::string_view input, std::optional<std::string_view> answer = {});

 private:
  MemoryFile input_;
  std::optional<MemoryFile> answer_;
  Test test_;
};

// A problem's tests as files, in judging order.
struct Suite {
  fs::path folder;
  std::uint64_t seed = 1;
  std::vector<Test> tests;
  std::shared_ptr<Fd> lock;       // keeps other commands from changing the files meanwhile
  std::vector<std::string> gaps;  // what was left out or weakened when it was made
};

struct SuiteOptions {
  fs::path folder;                    // empty for a place in the cache
  std::optional<std::uint64_t> seed;  // by default that of `folder`, else 1
  std::string variant;                // tells apart several suites of one problem in the cache
};

}  // namespace gauntlet
