#pragma once

#include "core/base/text.h"
#include "tests/checkers/judged.h"

namespace gauntlet::test {

// A problem in the folder p.
class Files : public Workspace {
 public:
  using Contents = std::map<std::string, std::string>;

  explicit Files(const Contents& contents = {}) {
    for (const auto& [file, text] : contents) put(file, text);
  }

  void put(const std::string& file, const std::string& text) const {
    write("p/" + file, text + "\n");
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

  Judged script(const std::string& text) const { return judged_script(*this, "p", text); }

  Ran verify() const { return run({"judge", "verify", "p"}); }
};

// A copy of one package of testdata/packages.
class Package : public Files {
 public:
  explicit Package(const std::string& name) {
    const fs::path folder = source_path("testdata/packages/" + name);
    for (const fs::path& file : list_files(folder)) {
      write("p/" + file.lexically_relative(folder).string(), read_file(file));
    }
  }
};

}  // namespace gauntlet::test
