#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "tests/support/sweep_project.h"

namespace gauntlet::test {

using nlohmann::json;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using Words = std::vector<std::string>;

constexpr const char* kPlain = "submissions/accepted/plain.c";

class Sweeps : public testing::Test, protected Workspace {
 protected:
  Sweeps() { write_sweep_project(*this); }

  Ran sweep(Words options = {}) const {
    options.insert(options.begin(), {"judge", "sweep", "sweep.yaml"});
    return run(options);
  }

  void configure(const std::string& more) const {
    write("sweep.yaml", "problems: [sum.yaml]\nbaseline: baseline.json\n" + more);
  }

  void edit(const std::string& file, const std::string& from, const std::string& to) const {
    ASSERT_THAT(read(file), HasSubstr(from));
    write(file, replace_all(read(file), from, to));
  }

  void make_baseline(Words options = {}) const {
    options.emplace_back("--update-baseline");
    const Ran ran = sweep(options);
    ASSERT_EQ(ran.status, 0) << ran;
  }

  // "KIND: SUBJECT" for each finding. The command of each regression must show it again.
  Words findings(int status, Words options = {}) const {
    options.insert(options.end(), {"--json", "out.json"});
    const Ran ran = sweep(options);
    EXPECT_EQ(ran.status, status) << ran;
    const json written = json::parse(read("out.json"));
    Words found;
    for (const json& finding : written.at("findings")) {
      const std::string subject = finding.at("subject");
      found.push_back(finding.at("kind").get<std::string>() + ": " + subject);
      if (!finding.at("regression")) continue;
      const std::string command = finding.at("reproduce");
      EXPECT_THAT(ran.out, HasSubstr(command));
      const Ran again = run({"sh", "-c", command});
      EXPECT_EQ(again.status, status) << again;
      EXPECT_THAT(again.out, HasSubstr(": " + subject + "\n"));
    }
    return found;
  }

  json report(int status, Words options = {}) const {
    options.insert(options.end(), {"--json", "out.json"});
    const Ran ran = sweep(options);
    EXPECT_EQ(ran.status, status) << ran;
    return json::parse(read("out.json"));
  }

  void expect_refusal(const std::string& why, const Words& options = {}) const {
    const Ran ran = sweep(options);
    EXPECT_EQ(ran.status, 2) << ran;
    EXPECT_THAT(ran.err, HasSubstr(why));
  }

  Words cells(Words options = {}) const {
    options.emplace_back("--dry-run");
    const Ran ran = sweep(options);
    EXPECT_EQ(ran.status, 0) << ran;
    return split_lines(ran.out);
  }
};

}  // namespace gauntlet::test
