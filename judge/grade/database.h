#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string_view>

#include "core/base/error.h"
#include "core/base/path.h"

struct sqlite3;
struct sqlite3_stmt;

namespace gauntlet::judge {

class DatabaseError : public ToolError {
 public:
  explicit DatabaseError(sqlite3* database);

  bool is_damage() const { return is_damage_; }

 private:
  bool is_damage_;
};

// A prepared SQLite statement. All its parameters are blobs.
class Statement {
 public:
  Statement(sqlite3* database, const char* sql);

  // Starts it with these parameters, which must outlive the steps, and takes the first step.
  bool start(std::initializer_list<std::string_view> parameters = {});
  bool step();  // whether there is a row
  void finish();

  std::string_view blob(int column) const;
  std::int64_t integer(int column) const;

 private:
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

class Database {
 public:
  explicit Database(const fs::path& file);

  void execute(const char* sql);
  std::int64_t integer(const char* sql);  // the first column of the first row
  Statement prepare(const char* sql) { return {database_.get(), sql}; }

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
};

}  // namespace gauntlet::judge
