#include "core/dataset/problem_rows.h"

#include <unistd.h>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/cache/cache.h"
#include "core/dataset/rows.h"

namespace gauntlet {
namespace {

constexpr std::size_t kLongestId = 1024;
constexpr std::size_t kAmbiguous = SIZE_MAX;

// EvalPlus writes MBPP's numbers with this prefix in some of its files.
std::string plain_id(const std::string& id) { return id.starts_with("Mbpp/") ? id.substr(5) : id; }

}  // namespace

std::vector<RowId> ids_of(const JsonObject& row) {
  std::vector<RowId> ids;
  for (const char* key : {"task_id", "question_id", "problem_id", "id", "name"}) {
    const std::optional<Json> id = row.find(key);
    if (!id || id->source().size() > kLongestId) continue;
    if (id->kind() == Json::Kind::kString) {
      const std::string name = id->text();
      ids.push_back({name, json_quoted(name)});
    } else if (id->kind() == Json::Kind::kNumber) {
      // A table of numbers with a gap in it holds 7.0 for 7.
      const std::string_view number = id->source();
      ids.push_back(
          {std::string(number.substr(0, number.size() - (number.ends_with(".0") ? 2 : 0))),
           std::string(number)});
    }
  }
  return ids;
}

ProblemRows::ProblemRows(fs::path file, Cache& cache) : file_(std::move(file)), source_(file_) {
  mark_ = mark_of(file_);
  RowReader reader(file_);
  Fd copy;
  if (!reader.is_plain_file()) {
    source_ = cache.scratch() / fs::unique_path();
    copy = open_for_writing(source_);
  }
  fd_ = open_for_reading(source_);
  std::uint64_t copied = 0;
  for (std::size_t position = 0; const std::optional<Row> row = reader.next(); ++position) {
    try {
      if (!row->fault.empty()) throw UserError(row->fault);
      if (copy) write_all(copy, row->text, source_);
      const std::uint64_t offset =
          copy ? std::exchange(copied, copied + row->text.size()) : row->offset;
      add({.line = row->line, .offset = offset, .size = row->text.size()}, row->text, position);
    } catch (const UserError& error) {
      faults_.push_back(fmt::format("{}:{}: {}", file_.string(), row->line, error.what()));
    }
  }
  if (copy) mark_ = mark_of(source_);
  if (!entries_.empty()) return;
  if (faults_.empty()) throw UserError(Position{file_.string()}, "there are no problems in it");
  throw UserError(faults_.front());
}

void ProblemRows::add(Entry entry, std::string_view row_text, std::size_t position) {
  const JsonObject row(Json::parse(row_text));
  std::vector<RowId> ids = ids_of(row);
  // TACO knows a problem by its position. Some have a name too.
  if (row.find("input_output") && ids.size() == (row.find("name") ? 1 : 0)) {
    ids.insert(ids.begin(), {std::to_string(position)});
  }
  if (ids.empty()) throw UserError("it has no id, task_id, question_id, problem_id or name");
  entry.name = ids[0].name;
  const auto [known, is_new] = by_id_.emplace(plain_id(entry.name), entries_.size());
  if (!is_new) {
    if (text(known->second) == row_text) return;
    entries_[known->second].namesake = entry.line;
  }
  for (std::size_t i = 1; i < ids.size(); ++i) {
    const auto other = by_other_id_.emplace(ids[i].name, entries_.size()).first;
    if (other->second != entries_.size()) other->second = kAmbiguous;
  }
  entries_.push_back(std::move(entry));
}

Digest ProblemRows::digest() const { return hash_file(source_); }

Position ProblemRows::position(std::size_t index) const {
  return {file_.string(), static_cast<int>(entries_[index].line)};
}

std::size_t ProblemRows::find(const std::string& id) const {
  const std::string shown = printable_line(id);
  if (const auto own = by_id_.find(plain_id(id)); own != by_id_.end()) {
    const Entry& entry = entries_[own->second];
    if (entry.namesake == 0) return own->second;
    throw UserError(fmt::format("lines {} and {} of {} both have the id '{}'", entry.line,
                                entry.namesake, file_.string(), shown));
  }
  const auto other = by_other_id_.find(id);
  if (other == by_other_id_.end()) {
    throw UserError(fmt::format("{} has no {}problem '{}'", file_.string(),
                                faults_.empty() ? "" : "readable ", shown));
  }
  if (other->second != kAmbiguous) return other->second;
  throw UserError(fmt::format("several problems of {} have the id '{}'", file_.string(), shown));
}

std::string ProblemRows::text(std::size_t index) const {
  const Entry& entry = entries_[index];
  std::string text(entry.size, '\0');
  for (std::size_t done = 0; done < text.size();) {
    const ssize_t count = ::pread(fd_.get(), text.data() + done, text.size() - done,
                                  static_cast<off_t>(entry.offset + done));
    if (count < 0) throw_errno("read " + source_.string());
    if (count == 0) refuse_changed(file_);
    done += count;
  }
  return text;
}

RowProblem ProblemRows::read(std::size_t index, bool checker_given) const {
  const std::string row = text(index);
  // One that was replaced is still open as it was.
  const FileMark now = mark_of(source_);
  if (now.inode == mark_.inode && now != mark_) refuse_changed(file_);
  try {
    RowProblem read = read_problem_row(JsonObject(Json::parse(row)), checker_given);
    read.problem.name = name(index);
    read.problem.origin = file_;
    read.problem.folder = ".";
    return read;
  } catch (const UserError& error) {
    throw UserError(position(index), error.what());
  }
}

}  // namespace gauntlet
