#include "judge/intake/course_names.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/path.h"
#include "core/base/text.h"
#include "judge/intake/words.h"

namespace gauntlet::judge {
namespace {

using Names = std::vector<std::optional<CourseName>>;

// What follows the user in a Canvas name: FILE_ORIGINAL, or the name of a typed entry.
bool read_canvas_file(const std::vector<std::string>& parts, std::size_t at, CourseName& name) {
  if (at + 1 == parts.size()) {
    name.original = parts[at];
    return name.original == "text.html" || name.original == "link.html";
  }
  if (at >= parts.size() || !is_number(parts[at])) return false;
  name.version = parts[at];
  name.original = joined(parts, at + 1, parts.size(), "_");
  return !name.original.empty();
}

std::optional<CourseName> read_canvas(const std::string& text) {
  const std::vector<std::string> parts = split(text, '_');
  CourseName name{.student = {.late = parts[0] == "LATE", .system = "canvas"}};
  const std::size_t start = name.student.late ? 1 : 0;
  if (parts.size() > start + 2 && parts[start] == "anon") {
    name.owner = name.student.account = joined(parts, start, start + 2, "_");
    return read_canvas_file(parts, start + 2, name) ? std::optional(name) : std::nullopt;
  }
  const std::size_t user = std::find_if(parts.begin() + 1, parts.end(), is_number) - parts.begin();
  if (!read_canvas_file(parts, user + 1, name)) return std::nullopt;
  name.student.late = user > 1 && lower_case(parts[user - 1]) == "late";
  name.student.name = joined(parts, 0, name.student.late ? user - 1 : user, "_");
  if (name.student.name != lower_case(name.student.name)) return std::nullopt;
  name.student.account = parts[user];
  name.owner = name.student.name + "_" + name.student.account;
  return name;
}

std::optional<CourseName> read_moodle(const std::string& text) {
  constexpr std::string_view kMark = "_assignsubmission_";
  const std::size_t mark = text.find(kMark);
  if (mark == std::string::npos) return std::nullopt;
  const std::string owner = text.substr(0, mark);
  const std::size_t last = owner.rfind('_');
  // The team of those who are in no group has no number.
  if (last != std::string::npos && !is_number(owner.substr(last + 1))) return std::nullopt;
  const std::string account = last == std::string::npos ? "" : owner.substr(last + 1);
  const std::size_t plugin_end = text.find('_', mark + kMark.size());
  return CourseName{owner,
                    {.name = owner.substr(0, last), .system = "moodle", .account = account},
                    plugin_end == std::string::npos ? "" : text.substr(plugin_end + 1)};
}

// The owner still starts with the assignment's name.
std::optional<CourseName> read_blackboard(const std::string& text) {
  constexpr std::string_view kMark = "_attempt_";
  constexpr std::string_view kDate = "0000-00-00-00-00-00";
  const std::size_t mark = text.rfind(kMark);
  if (mark == std::string::npos) return std::nullopt;
  const std::string date = text.substr(mark + kMark.size(), kDate.size());
  const auto fits = [](char c, char shape) {
    return shape == '0' ? is_number({&c, 1}) : c == shape;
  };
  if (!std::ranges::equal(date, kDate, fits)) return std::nullopt;
  const std::string rest = text.substr(mark + kMark.size() + kDate.size());
  if (lower_case(rest) != ".txt" && !rest.starts_with('_')) return std::nullopt;
  return CourseName{text.substr(0, mark),
                    {.system = "blackboard"},
                    rest.starts_with('_') ? rest.substr(1) : "",
                    date};
}

std::vector<CourseName*> of_system(Names& names, std::string_view system) {
  std::vector<CourseName*> found;
  for (std::optional<CourseName>& name : names) {
    if (name && name->student.system == system) found.push_back(&*name);
  }
  return found;
}

// Both the assignment's name and a username may hold underscores; the former is what all share.
void split_blackboard_owners(Names& names) {
  const std::vector<CourseName*> files = of_system(names, "blackboard");
  if (files.empty()) return;
  std::string shared = files.front()->owner;
  for (const CourseName* file : files) {
    shared.erase(std::ranges::mismatch(shared, file->owner).in1, shared.end());
  }
  for (CourseName* file : files) {
    file->student.account = file->owner = file->owner.substr(shared.rfind('_') + 1);
  }
}

// Whether one "student" with a short number holds nearly all files, of one kind and with no main
// among them, as in cs_101_2023001_kim.py, cs_101_2023002_lee.py, ...
bool is_one_class(const std::vector<CourseName*>& files) {
  std::map<std::string, std::set<std::string>> originals;
  for (const CourseName* file : files) {
    if (file->student.account.size() < 4)
      originals[file->owner].insert(lower_case(without_copy_marks(file->original)));
  }
  return std::ranges::any_of(originals, [&](const auto& owner) {
    const std::set<std::string>& own = owner.second;
    const auto alike = [&](const fs::path& name) {
      return name.stem() != "main" && name.extension() == fs::path(*own.begin()).extension();
    };
    return own.size() >= 3 && own.size() * 4 >= files.size() * 3 && std::ranges::all_of(own, alike);
  });
}

// A class that names its files hw_1_20231234_kim.cpp has the form of Canvas's, but would be one
// student. Canvas's users have longer numbers, and its files each have their own.
void drop_canvas_lookalikes(Names& names) {
  const std::vector<CourseName*> files = of_system(names, "canvas");
  std::set<std::string> authors;
  std::set<std::string> file_numbers;
  bool short_users = true;
  for (const CourseName* file : files) {
    authors.insert(file->student.name);
    file_numbers.insert(file->version);
    short_users = short_users && file->student.account.size() < 3;
  }
  const bool repeated = file_numbers.size() < files.size();
  const bool outnumbered = files.size() * 2 <= names.size();
  const bool unlikely = repeated || (short_users && (files.size() > 1 || outnumbered));
  if (!(authors.size() == 1 && unlikely) && !is_one_class(files)) return;
  for (std::optional<CourseName>& name : names) {
    if (name && name->student.system == "canvas") name.reset();
  }
}

}  // namespace

Names read_course_names(const std::vector<std::string>& names) {
  Names read;
  for (const std::string& text : names) {
    std::optional<CourseName>& name = read.emplace_back(read_moodle(text));
    if (!name) name = read_blackboard(text);
    if (!name) name = read_canvas(text);
  }
  split_blackboard_owners(read);
  drop_canvas_lookalikes(read);
  return read;
}

std::vector<std::string> earlier_names(const std::string& file_name) {
  std::vector<std::string> names = {file_name};
  const std::size_t dot = std::min(file_name.rfind('.'), file_name.size());
  std::string_view stem = std::string_view(file_name).substr(0, dot);
  for (;;) {
    const bool bracket = stem.ends_with(')');
    const std::size_t mark = stem.rfind(bracket ? '(' : '-');
    if (mark == std::string_view::npos || trim(stem.substr(0, mark)).empty()) break;
    // A longer number is more likely a student's or a year.
    const std::string_view count = stem.substr(mark + 1, stem.size() - mark - (bracket ? 2 : 1));
    if (!is_number(count) || count.size() > 2) break;
    stem = trim(stem.substr(0, mark));
    names.push_back(std::string(stem) + file_name.substr(dot));
  }
  return names;
}

std::string without_copy_marks(const std::string& file_name) {
  return earlier_names(file_name).back();
}

}  // namespace gauntlet::judge
