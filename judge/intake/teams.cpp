// Nothing in a download says that it is of teams but the names. Canvas puts the team's name before
// one member's number, and mixes in students without a team. Moodle puts it before the team's own
// number, which can equal any participant's, and does so for all or none.
//
// A roster's groups may be those of a lab or of another assignment. So a grade is shared only when
// the work does not bear one student's name.
#include "judge/intake/teams.h"

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "judge/intake/identity.h"
#include "judge/intake/words.h"

namespace gauntlet::judge {
namespace {

// What tells a roster's groups apart.
std::string spelling_of(std::string_view name) { return join(split_words(folded(name)), ""); }

// What is left of a name in a download, which may be all that "Team C#" and "Team C++" have. So
// "Team 3", "group3" and "3" are one.
std::string team_key(const std::string& name) {
  std::string key = join(name_words(name), "");
  for (const std::string_view word : {"team", "group"}) {
    if (key.starts_with(word) && key != word) key.erase(0, word.size());
  }
  return key;
}

// Whether one name is made of the other's words, or of some of them. Canvas runs them together.
bool is_same_person(const std::string& given, const std::string& listed) {
  std::string rest = join(name_words(given), "");
  std::vector<std::string> words = name_words(listed);
  std::ranges::sort(words, std::greater(), &std::string::size);
  bool has_all = true;
  for (const std::string& word : words) {
    const std::size_t at = rest.find(word);
    if (at != rest.npos) rest.erase(at, word.size());
    has_all = has_all && at != rest.npos;
  }
  return has_all || rest.empty();
}

class TeamFinder {
 public:
  TeamFinder(const std::vector<Student>& students, const Roster& roster)
      : students_(students), roster_(roster), matches_(identify(students, roster)) {
    for (std::size_t entry = 0; entry < roster.entries.size(); ++entry) {
      const std::string& cell = roster.entries[entry].team;
      join_group(cell, entry);
      // Moodle lists all of a student's groups.
      if (cell.find(',') == cell.npos) continue;
      for (const std::string& name : split(cell, ',')) join_group(std::string(trim(name)), entry);
    }
    std::set<std::size_t> found;
    std::set<std::string> represented;
    for (std::size_t i = 0; i < students.size(); ++i) {
      any_match_ = any_match_ || matches_[i];
      if (!matches_[i] || !students[i].team.empty()) continue;
      any_own_name_ = any_own_name_ || bears_own_name(i);
      const std::string key = key_of(*matches_[i]);
      if (!key.empty() && found.insert(*matches_[i]).second && !represented.insert(key).second) {
        one_for_each_team_ = false;
      }
    }
  }

  Authors run() {
    Authors authors;
    for (std::size_t i = 0; i < students_.size(); ++i) authors.works.push_back(work_of(i));
    for (std::size_t entry = 0; has_unknown_team_ && entry < roster_.entries.size(); ++entry) {
      authors.unsure.insert(entry);
    }
    for (const std::string& key : in_doubt_) {
      authors.unsure.insert(teams_.at(key).entries.begin(), teams_.at(key).entries.end());
    }
    for (const Authors::Work& work : authors.works) {
      for (const std::size_t entry : work.entries) authors.unsure.erase(entry);
    }
    return authors;
  }

 private:
  std::string key_of(std::size_t entry) const {
    const std::string key = spelling_of(roster_.entries[entry].team);
    return teams_.contains(key) ? key : "";
  }

  void join_group(const std::string& name, std::size_t entry) {
    if (team_key(name).empty()) return;
    Authors::Work& group = teams_[spelling_of(name)];
    if (group.team.empty()) group.team = name;
    if (group.entries.empty() || group.entries.back() != entry) group.entries.push_back(entry);
    alike_[team_key(name)].insert(spelling_of(name));
  }

  // The group that work of this name is from, and that has the member who handed it in, if that is
  // known. Groups of a like name may be other spellings of it, so they are in doubt.
  const Authors::Work* named_team(const std::string& name, std::optional<std::size_t> member = {}) {
    const auto alike = alike_.find(team_key(name));
    if (alike == alike_.end()) return nullptr;
    std::set<std::string> keys = alike->second;
    if (member) {
      std::erase_if(keys, [&](const std::string& key) {
        return std::ranges::count(teams_.at(key).entries, *member) == 0;
      });
    }
    if (!keys.empty()) in_doubt_.insert(alike->second.begin(), alike->second.end());
    if (keys.contains(spelling_of(name))) keys = {spelling_of(name)};
    return keys.size() == 1 ? &teams_.at(*keys.begin()) : nullptr;
  }

  bool bears_own_name(std::size_t i) const {
    return matches_[i] &&
           is_same_person(students_[i].name, roster_.entries[*matches_[i]].student.name);
  }

  Authors::Work work_of(std::size_t i) {
    const Student& student = students_[i];
    const std::optional<std::size_t> match = matches_[i];
    Authors::Work alone;
    if (match) alone.entries = {*match};
    if (!student.team.empty()) return alone;
    const bool is_canvas = student.system == "canvas";
    const bool is_moodle = student.system == "moodle";
    const std::string own = match ? key_of(*match) : "";

    if (is_moodle) {
      const bool anonymous = match && roster_.entries[*match].student.name.empty();
      if (anonymous || !bears_own_name(i)) {
        if (const Authors::Work* team = named_team(student.name)) return *team;
      }
      if (any_own_name_) return alone;
      has_unknown_team_ = true;
      return {};
    }
    if (is_canvas) {
      if (const Authors::Work* team = named_team(student.name, match)) return *team;
      if (bears_own_name(i)) return alone;
      if (!own.empty() && one_for_each_team_) return teams_.at(own);
      has_unknown_team_ = has_unknown_team_ || match || roster_.system != "canvas";
      return alone;
    }
    if (!match) {
      if (const Authors::Work* team = named_team(student.account)) return *team;
      // Blackboard's names are usernames, unless they are groups'.
      has_unknown_team_ = has_unknown_team_ || !any_match_ || student.system == "blackboard" ||
                          team_key(student.account) != join(name_words(student.account), "");
    }
    if (!own.empty() && one_for_each_team_) in_doubt_.insert(own);
    return alone;
  }

  const std::vector<Student>& students_;
  const Roster& roster_;
  const std::vector<std::optional<std::size_t>> matches_;
  std::map<std::string, Authors::Work> teams_;          // by spelling
  std::map<std::string, std::set<std::string>> alike_;  // the spellings that have each key
  bool any_match_ = false;
  bool any_own_name_ = false;
  bool one_for_each_team_ = true;  // no two members of a group handed something in
  bool has_unknown_team_ = false;
  std::set<std::string> in_doubt_;  // groups that may have had a part in some work
};

}  // namespace

Authors find_authors(const std::vector<Student>& students, const Roster& roster) {
  return TeamFinder(students, roster).run();
}

}  // namespace gauntlet::judge
