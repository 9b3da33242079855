#include "core/load/bundled.h"

#include "core/base/files.h"
#include "core/base/install.h"

namespace gauntlet {

std::vector<std::string> bundled_problems() {
  std::vector<std::string> names;
  for (const fs::path& file : list_folder(data_folder() / "configs")) {
    const std::string name = file.stem().string();
    if (file.extension() == ".yaml" && name != "languages" && name != "sweep")
      names.push_back(name);
  }
  return names;
}

fs::path bundled_problem_file(const std::string& name) {
  return data_folder() / "configs" / (name + ".yaml");
}

}  // namespace gauntlet
