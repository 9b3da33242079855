#pragma once

#include <unordered_map>

#include "core/base/pin.h"
#include "core/dataset/forms.h"

namespace gauntlet {

// A row's id: as text, and as the row spells it in JSON.
struct RowId {
  std::string name;
  std::string json;
};

// Every id that a row has. The first is its own.
std::vector<RowId> ids_of(const JsonObject& row);

// A file of problems. It is read once, to learn where each row lies, and a row is read again when
// it is wanted. What is compressed or a pipe is first copied to the cache's scratch folder. Any
// thread may call it.
class ProblemRows {
 public:
  // A file with no readable row is a UserError.
  ProblemRows(fs::path file, Cache& cache);

  std::size_t size() const { return entries_.size(); }
  const std::string& name(std::size_t index) const { return entries_[index].name; }
  // Of the rows that no id can name, each with its line.
  const std::vector<std::string>& faults() const { return faults_; }
  Digest digest() const;

  // An id that no row has, or several that differ, is a UserError.
  std::size_t find(const std::string& id) const;
  // A fault is a UserError with the row's line.
  RowProblem read(std::size_t index, bool checker_given) const;
  std::string text(std::size_t index) const;
  Position position(std::size_t index) const;

 private:
  struct Entry {
    std::string name;
    std::size_t line = 0;
    std::uint64_t offset = 0;
    std::size_t size = 0;
    std::size_t namesake = 0;  // the line of another row with its id
  };

  void add(Entry entry, std::string_view text, std::size_t position);

  fs::path file_;
  fs::path source_;  // the file, or its copy
  Fd fd_;
  FileMark mark_;
  std::vector<Entry> entries_;
  std::unordered_map<std::string, std::size_t> by_id_;
  std::unordered_map<std::string, std::size_t> by_other_id_;
  std::vector<std::string> faults_;
};

}  // namespace gauntlet
