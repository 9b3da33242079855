#pragma once

#include <list>
#include <memory>

#include "core/base/files.h"
#include "core/sandbox/connection.h"
#include "core/sandbox/run.h"
#include "core/sandbox/transfer.h"

namespace gauntlet {

// What a helper is confined to for its whole life. Programs that agree in this share a helper.
struct Profile {
  std::vector<fs::path> visible;
  bool may_fork = false;

  bool operator==(const Profile&) const = default;
};

// One helper and its stage.
class Chamber {
 public:
  Chamber(SandboxKind kind, Profile profile, const std::vector<fs::path>& hidden,
          std::optional<int> cpu);
  ~Chamber();

  const Profile& profile() const { return profile_; }
  const HelperConnection& connection() const { return *connection_; }

  // Puts the program, its files and the named `pipes` in place, and starts it. Returns those pipes.
  std::vector<Fd> start(const RunRequest& request, int input_fd, int output_fd,
                        const std::vector<std::string>& pipes);
  // Our way to the work folder, for after a run.
  fs::path work_folder() const { return stage_path_ / protocol::kWork; }
  void clear() const;
  // Our way to a file that a command names, if it is the program's own.
  std::optional<fs::path> own_file(const std::string& word) const;

 private:
  // A copy of a program's folder.
  struct Copy {
    Digest key;
    fs::path source;
    fs::path place_on_shelf;
    Bytes size;
  };

  void show(const Program& program);
  std::vector<std::string> words_of(const RunRequest& request) const;
  std::vector<std::string> warm_words(const Program& program);

  Profile profile_;
  std::unique_ptr<HelperConnection> connection_;
  Fd stage_;
  Fd copies_folder_;
  fs::path stage_path_;
  fs::path stage_outside_;  // empty if the stage goes with the helper
  Importer importer_{false};
  std::string shown_inside_;
  std::string program_inside_;
  std::string work_inside_;
  std::string temp_inside_;
  std::list<Copy> copies_;  // the one that is shown, then those on the shelf, latest first
  std::size_t copies_made_ = 0;
  std::map<std::string, std::string> scripts_;  // of warm parents: our path, and theirs
};

}  // namespace gauntlet
