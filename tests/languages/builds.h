#pragma once

#include <gmock/gmock.h>

#include "core/host/host.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {

// Builds programs and runs them in the real sandbox.
class Builds : public testing::Test {
 protected:
  // Starts over as a new command would, with the same cache and these changes to the languages.
  void restart(const std::string& languages = "{}", const SandboxOptions& sandbox = {});

  Source source(const std::string& name, std::string_view text) const;
  Source folder(const std::string& name, const std::map<std::string, std::string>& files) const;

  Host& host();
  Build build(const Source& source);
  // What the program prints, or "CE: ...", "JE: ..." or "failed: ...".
  std::string outcome(const Source& source, const std::string& input = "");
  std::size_t cached(const std::string& area);

  Workspace workspace;

 private:
  std::unique_ptr<Host> host_;
};

}  // namespace gauntlet::test
