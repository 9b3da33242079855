#include "core/load/formats.h"

#include <algorithm>

#include "core/load/cms/cms.h"
#include "core/load/dmoj/dmoj.h"
#include "core/load/foreign.h"
#include "core/load/hydro/hydro.h"
#include "core/load/kattis/kattis.h"
#include "core/load/library_checker/library_checker.h"
#include "core/load/polygon/polygon.h"
#include "core/load/tps/tps.h"

namespace gauntlet {
namespace {

// The first that holds is taken.
const std::vector<Format>& formats() {
  static const std::vector<Format> kFormats = {
      {"Polygon", {"problem.xml"}, is_polygon_package, load_polygon},
      {"Kattis", {"problem.yaml", "domjudge-problem.ini"}, is_kattis_package, load_kattis},
      {"Library Checker", {"info.toml"}, is_library_checker_problem, load_library_checker},
      {"CMS", {"task.yaml", "task.yaml.orig"}, is_cms_task, load_cms},
      {"TPS", {"problem.json"}, is_tps_task, load_tps},
      {"Hydro", {"problem.yaml", "config.yaml", "config.yml"}, is_hydro_problem, load_hydro},
      {"DMOJ", {"init.yml"}, is_dmoj_problem, load_dmoj},
      {"another judge's", {}, is_foreign_task, refuse_foreign_task},
  };
  return kFormats;
}

}  // namespace

const Format* format_of(const fs::path& folder) {
  const auto found =
      std::ranges::find_if(formats(), [&](const Format& format) { return format.holds(folder); });
  return found != formats().end() ? &*found : nullptr;
}

bool is_main_file(const fs::path& file) {
  return std::ranges::any_of(formats(), [&](const Format& format) {
    return std::ranges::count(format.main_files, file.filename().string()) > 0 &&
           format.holds(fs::absolute(file).parent_path());
  });
}

}  // namespace gauntlet
