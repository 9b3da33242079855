#include "core/load/formats.h"

#include <algorithm>

#include "core/load/foreign.h"
#include "core/load/kattis/kattis.h"
#include "core/load/library_checker/library_checker.h"
#include "core/load/polygon/polygon.h"

namespace gauntlet {
namespace {

// The first that holds is taken.
const std::vector<Format>& formats() {
  static const std::vector<Format> kFormats = {
      {"Polygon", {"problem.xml"}, is_polygon_package, load_polygon},
      {"Kattis", {"problem.yaml", "domjudge-problem.ini"}, is_kattis_package, load_kattis},
      {"Library Checker", {"info.toml"}, is_library_checker_problem, load_library_checker},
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
