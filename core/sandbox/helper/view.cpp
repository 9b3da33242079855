#include "core/sandbox/helper/view.h"

#include "core/sandbox/helper/system.h"

namespace gauntlet::helper {

View with_system_folders(View view) {
  for (const char* path : {"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives",
                           "/etc/ld.so.cache", "/etc/ssl/openssl.cnf"}) {
    view.visible.emplace_back(path);
  }
  // Debian keeps parts of these toolchains in /etc, under names that carry a version.
  for (const std::string& name : list_folder("/etc")) {
    for (const char* toolchain : {"java", "python3", "pypy", "fpc", "mono"}) {
      if (name.starts_with(toolchain)) view.visible.push_back("/etc/" + name);
    }
  }
  // Container images keep the user's project here.
  for (const char* path : {"/usr/src", "/usr/local/src"}) view.hidden.emplace_back(path);
  return view;
}

}  // namespace gauntlet::helper
