// A student is looked for, in this order:
//
// 1. By account alone, if the roster is the gradebook of the system that they came from.
// 2. By identifier and by name. A name's words may be rotated and run together, as Canvas writes
//    "Given Family" as "familygiven". Canvas's and Moodle's accounts are small numbers that can
//    equal an unrelated id, so where the two disagree the name wins.
// 3. By a part of a file's or folder's name. The rest must be what most of the class shares, like
//    "hw1-", so that "hw1-ann-lee" is never taken for "lee"; only a long number needs no such
//    proof.

#include "judge/intake/identity.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/text.h"
#include "judge/intake/words.h"

namespace gauntlet::judge {
namespace {

using Entries = std::set<std::size_t>;
using Words = std::vector<std::string>;

constexpr std::size_t kMostWords = 12;
constexpr std::size_t kLongNumber = 5;

// Spreadsheets drop the leading zeros of numbers.
std::string identifier_key(std::string_view identifier) {
  std::string key = join(name_words(identifier), " ");
  if (is_number(key)) key.erase(0, std::min(key.find_first_not_of('0'), key.size() - 1));
  return key;
}

struct Found {
  Entries entries;
  bool by_identifier = false;
};

class Index {
 public:
  Index(const Roster& roster, const std::vector<Student>& students)
      : system_(roster.system), class_size_(students.size()) {
    for (std::size_t i = 0; i < roster.entries.size(); ++i) add(roster.entries[i].student, i);
    for (const Student& student : students) {
      const Words words = name_words(student.account);
      for (std::size_t cut = 1; cut < std::min(words.size(), kMostWords); ++cut) {
        ++openings_[joined(words, 0, cut, " ")];
        ++endings_[joined(words, words.size() - cut, words.size(), " ")];
      }
    }
  }

  Found find(const Student& student) const {
    if (!system_.empty() && student.system == system_)
      return {at(accounts_, student.account), true};
    const bool internal = student.system == "canvas" || student.system == "moodle";
    Entries by_id;
    for (const std::string& alias : student.aliases) by_id.merge(identified(alias));
    if (student.id != student.account) by_id.merge(identified(student.id));
    const Entries by_name = named(student.name.empty() ? student.account : student.name);
    const bool has_own_id = !by_id.empty();
    if (!has_own_id) by_id = identified(student.account);

    Entries both;
    std::ranges::set_intersection(by_id, by_name, std::inserter(both, both.end()));
    if (!both.empty()) return {both, true};
    const bool weak_id =
        internal && !has_own_id && (student.system == "moodle" || !by_name.empty());
    if (!by_id.empty() && !weak_id) return {by_id, true};
    if (!by_name.empty() || !student.system.empty()) return {by_name};
    return {find_part(name_words(student.account))};
  }

 private:
  using Table = std::map<std::string, Entries>;

  static Entries at(const Table& table, const std::string& key) {
    const auto found = table.find(key);
    return key.empty() || found == table.end() ? Entries() : found->second;
  }

  void add(const Student& student, std::size_t entry) {
    accounts_[student.account].insert(entry);
    Words identifiers = student.aliases;
    // A Moodle participant's number means nothing outside its assignment.
    if (student.system != "moodle") identifiers.push_back(student.id);
    for (const std::string& identifier : identifiers) {
      identifiers_[identifier_key(identifier)].insert(entry);
      mailboxes_[identifier_key(identifier.substr(0, identifier.find('@')))].insert(entry);
    }
    Words words = name_words(student.name);
    for (std::size_t turn = 0; turn < std::min(words.size(), kMostWords); ++turn) {
      names_[join(words, "")].insert(entry);
      std::rotate(words.begin(), words.begin() + 1, words.end());
    }
  }

  Entries identified(std::string_view identifier) const {
    const std::string key = identifier_key(identifier);
    return at(identifiers_.contains(key) ? identifiers_ : mailboxes_, key);
  }

  Entries named(std::string_view name) const { return at(names_, join(name_words(name), "")); }

  bool is_shared(const std::map<std::string, std::size_t>& counts, const std::string& part) const {
    const auto found = counts.find(part);
    return part.empty() || (found != counts.end() && found->second * 2 > class_size_);
  }

  // The longest part that is somebody.
  Entries find_part(const Words& words) const {
    Entries found;
    for (std::size_t size = std::min(words.size(), kMostWords); size > 0 && found.empty(); --size) {
      for (std::size_t from = 0; from + size <= words.size(); ++from) {
        const std::string part = joined(words, from, from + size, " ");
        const bool framed = is_shared(openings_, joined(words, 0, from, " ")) &&
                            is_shared(endings_, joined(words, from + size, words.size(), " "));
        if (is_number(part) ? part.size() < kLongNumber && !framed : !framed) continue;
        found.merge(identified(part));
        found.merge(named(part));
      }
    }
    return found;
  }

  std::string system_;
  std::size_t class_size_;
  Table accounts_;
  Table identifiers_;
  Table mailboxes_;
  Table names_;
  std::map<std::string, std::size_t> openings_;  // how many accounts start with these words
  std::map<std::string, std::size_t> endings_;
};

}  // namespace

std::vector<std::optional<std::size_t>> identify(const std::vector<Student>& students,
                                                 const Roster& roster) {
  std::vector<Student> from_files = students;
  std::erase_if(from_files, [](const Student& student) {
    return student.account.empty() || !student.system.empty();
  });
  const Index index(roster, from_files);
  std::vector<Found> found;
  std::map<std::size_t, std::set<std::string>> accounts;  // that each entry was found for
  for (const Student& student : students) {
    const Entries& entries = found.emplace_back(index.find(student)).entries;
    if (entries.size() == 1 && !student.system.empty())
      accounts[*entries.begin()].insert(student.account);
  }
  std::vector<std::optional<std::size_t>> matches(students.size());
  for (std::size_t i = 0; i < students.size(); ++i) {
    if (found[i].entries.size() != 1) continue;
    // Two accounts are two people, even if they have one name.
    const std::size_t entry = *found[i].entries.begin();
    if (found[i].by_identifier || accounts[entry].size() < 2) matches[i] = entry;
  }
  return matches;
}

}  // namespace gauntlet::judge
