#pragma once

#include "core/base/text.h"
#include "tests/checkers/judged.h"

namespace gauntlet::test {

// A copy of one package of testdata/packages, in the folder p.
class Package : public Workspace {
 public:
  explicit Package(const std::string& name) {
    const fs::path folder = source_path("testdata/packages/" + name);
    for (const fs::path& file : list_files(folder)) {
      write("p/" + file.lexically_relative(folder).string(), read_file(file));
    }
  }

  // An empty `from` appends to the file, or creates it.
  void edit(const std::string& file, const std::string& from, const std::string& to) const {
    const std::string text = exists("p/" + file) ? read("p/" + file) : "";
    EXPECT_THAT(text, testing::HasSubstr(from));
    write("p/" + file, from.empty() ? text + to + "\n" : replace_all(text, from, to));
  }

  Judged judge(const std::string& submission, const std::vector<std::string>& options = {}) const {
    return judged(*this, "p", "p/" + submission, options);
  }

  Ran verify() const { return run({"judge", "verify", "p"}); }
};

}  // namespace gauntlet::test
