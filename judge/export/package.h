#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/problem/problem.h"
#include "core/suite/suite.h"

namespace gauntlet {
struct Host;
class Toolchains;
}  // namespace gauntlet

namespace gauntlet::judge::exporting {

// A package while it is written. The functions below each add one part.
struct Package {
  const Problem& problem;
  const Suite& suite;
  std::string format;
  bool for_domjudge = false;
  fs::path folder;
  Toolchains& toolchains;
  std::vector<std::string> notes;

  bool legacy() const { return format == "legacy"; }
  void write(const fs::path& name, std::string_view text) const;
  void write_script(const fs::path& name, std::string_view text) const;
  // A program as `parent`/NAME: a file, or a folder if it has several or `as_folder` says so.
  // Returns that path, which is new.
  fs::path copy_program(const Source& source, const fs::path& parent, bool as_folder = false) const;
};

// How the checker is called for every test.
struct CheckerCall {
  bool custom = false;
  bool gives_shares = false;  // it takes "partial" before the other flags
  std::vector<std::string> flags;
};

// A folder of data/.
struct DataFolder {
  std::string name;                  // "sample", "secret" or "secret/2-small"
  std::optional<std::size_t> group;  // whose tests it holds, unless it holds only folders
  std::string keys;                  // the lines of its settings that concern scoring
  bool takes_shares = false;         // a test may earn part of its points
  std::optional<std::size_t> only;   // if it holds just the test at this place in the group

  // What the input validator calls the group.
  std::string label() const {
    return (only ? fs::path(name).parent_path() : fs::path(name)).filename().string();
  }
};

std::vector<DataFolder> plan_folders(const Package& package, const CheckerCall& checker);
void write_data(const Package& package, const std::vector<DataFolder>& folders,
                const CheckerCall& checker, Host& host);
CheckerCall write_checker(const Package& package);
void write_validators(Package& package, const std::vector<DataFolder>& folders);
void write_submissions(Package& package);
// In a legacy scoring problem, a submission that passes any group is accepted. This judges the
// finished package's wrong submissions, and moves those to partially_accepted/.
void sort_out_partial(const Package& package, Host& host);

bool is_scored(const Problem& problem);
[[noreturn]] void refuse(const std::string& what);
// As the format wants file names: ASCII letters, digits and _.- with no dash or dot first.
std::string portable_name(std::string_view name);
// "07-name", as wide as `most` needs.
std::string numbered(std::size_t number, std::size_t most, const std::string& name);
std::string yaml_string(std::string_view text);
// Arguments as the format gives them to a validator: one string in legacy, otherwise a list.
std::string yaml_arguments(const Package& package, const std::vector<std::string>& arguments);

}  // namespace gauntlet::judge::exporting
