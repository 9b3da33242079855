#pragma once

#include <map>
#include <set>

#include "core/sandbox/helper/caller.h"
#include "core/sandbox/helper/stage.h"
#include "core/sandbox/helper/view.h"

namespace gauntlet::helper {

// Where a program's path leads.
struct Place {
  std::string path;            // absolute and normal, and free of links but for its last part
  int error = 0;               // if it leads nowhere that the program may know of
  bool diverted = false;       // the kernel would take it elsewhere
  bool is_descriptor = false;  // a link in /proc/ID/fd, to be followed
  bool must_be_folder = false;
};

// The files as namespaces would show them, for where there are none: what is hidden does not exist,
// and /tmp and /dev/shm are the stage's temporary folder.
class Paths {
 public:
  Paths(const View& view, const Stage& stage);

  // `folder` is where a relative name starts, and `follow` is about its last part.
  Place find(const Caller& caller, int folder, const std::string& name, bool follow) const;

  // Whether a name is plainly that of a file that programs may only read, links aside.
  bool is_fixed(const std::string& name) const;
  // These take a Place's path. What is not shown may still be on the way to something that is.
  bool is_shown(const Caller& caller, const std::string& path) const;
  bool is_writable(const std::string& path) const;

 private:
  class Walk;

  bool is_visible(std::string_view path) const;

  const Stage& stage_;
  std::map<std::string, bool, std::less<>> visible_;  // the nearest at or above a path decides
  std::set<std::string> ways_;  // the folders and links that lead to the visible paths
};

}  // namespace gauntlet::helper
