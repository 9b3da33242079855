#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/path.h"

// The one place that decides whether a command may write where its user said.
//
// A command's outputs are claimed, and its inputs named, in any order; whichever of a clashing pair
// comes second throws a UserError. run_program() does both for all that is on the command line, and
// load_problem() for a problem's files. Output, which does the writing, takes only what was
// claimed.
namespace gauntlet {

// What is written, and so what may be replaced.
enum class Writes {
  kNothing,
  kReport,   // replaces an earlier report, but no program or test
  kInput,    // a found input: replaces an earlier one, but no program and no test with an answer
  kUpdate,   // a file that the command has read as its own, in order to rewrite it
  kProblem,  // a problem file: replaces one only by --force
  kFolder,   // its files are claimed one by one
  kSuite,    // a folder whose manifest says which files may be replaced
  kPackage,  // a folder or an archive, of which the command claims the kParts
  kPart,     // a file or folder that is replaced with all that it holds
};

// Leave to write a file or folder. The empty one stands for an output that is not wanted.
class OutputFile {
 public:
  OutputFile() = default;

  explicit operator bool() const { return !path_.empty(); }
  const fs::path& path() const { return path_; }
  bool is_standard_output() const { return path_ == "-" || path_ == "/dev/stdout"; }

 private:
  friend class WriteGuard;
  explicit OutputFile(fs::path path) : path_(std::move(path)) {}

  fs::path path_;
};

class WriteGuard {
 public:
  explicit WriteGuard(bool force = false) : force_(force) {}

  // `label` names the output in messages, as "--json" does. Claiming it again checks it again.
  OutputFile claim(const std::string& label, const fs::path& path, Writes writes);

  // The command reads this file, or all in this folder but for earlier reports.
  void reads(const fs::path& path) { add_input(path, true); }
  // It reads some of this folder's files, which are named separately.
  void reads_part_of(const fs::path& folder) { add_input(folder, false); }

 private:
  using FileId = std::pair<dev_t, ino_t>;

  struct Input {
    fs::path path;
    FileId id;
    bool is_whole_folder = false;
  };
  struct Claim {
    std::string label;
    fs::path path;
    Writes writes = Writes::kNothing;
    fs::path place;            // without links and dots
    std::optional<FileId> id;  // if it exists
    bool is_foreign = false;   // it holds something that is not known to be a report
  };

  static std::optional<FileId> id_of(const fs::path& path);
  static void check(const Claim& claim, const Input& input);
  static void check(const Claim& claim, const Claim& other);
  void add_input(const fs::path& path, bool whole);
  void check_occupant(Claim& claim) const;

  bool force_;
  std::vector<Input> inputs_;
  std::vector<Claim> claims_;
};

}  // namespace gauntlet
