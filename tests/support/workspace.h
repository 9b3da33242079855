#pragma once

#include <sys/types.h>

#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "core/base/files.h"

namespace gauntlet::test {

// A path in the checkout, and one in the build folder.
fs::path source_path(const std::string& relative);
fs::path build_path(const std::string& relative);

struct Ran {
  int status = 0;  // the exit code, or 128 plus the signal
  std::string out;
  std::string err;
};

std::ostream& operator<<(std::ostream& stream, const Ran& ran);

// A command that is still running. It is killed if nobody waits for it.
class Running {
 public:
  Running(std::vector<std::string> command, const fs::path& folder,
          const std::map<std::string, std::string>& environment, const std::string& input);
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running();

  pid_t pid() const { return pid_; }
  std::string err_so_far() const;
  Ran wait();

 private:
  MemoryFile in_;
  MemoryFile out_;
  MemoryFile err_;
  pid_t pid_ = 0;
};

// An empty folder, with a cache of its own, in which a test acts as a user would.
class Workspace {
 public:
  Workspace();

  fs::path path(const std::string& relative = "") const;
  fs::path write(const std::string& relative, std::string_view content) const;
  std::string read(const std::string& relative) const;
  bool exists(const std::string& relative) const;

  // "gen", "solve" and "judge" are the ones just built; other programs come from PATH.
  Ran run(const std::vector<std::string>& command, const std::string& input = "") const;
  Running start(const std::vector<std::string>& command, const std::string& input = "") const;

  std::map<std::string, std::string> environment;  // beyond the test's own

 private:
  TempDir root_;
};

}  // namespace gauntlet::test
