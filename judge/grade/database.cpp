#include "judge/grade/database.h"

#include <sqlite3.h>

namespace gauntlet::judge {

DatabaseError::DatabaseError(sqlite3* database)
    : ToolError(sqlite3_errmsg(database)),
      is_damage_(sqlite3_errcode(database) == SQLITE_CORRUPT ||
                 sqlite3_errcode(database) == SQLITE_NOTADB) {}

Statement::Statement(sqlite3* database, const char* sql) : statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(database, sql, -1, &prepared, nullptr) != SQLITE_OK) {
    throw DatabaseError(database);
  }
  statement_.reset(prepared);
}

bool Statement::start(std::initializer_list<std::string_view> parameters) {
  finish();
  int index = 0;
  for (const std::string_view parameter : parameters) {
    sqlite3_bind_blob64(statement_.get(), ++index, parameter.data(), parameter.size(),
                        SQLITE_STATIC);
  }
  return step();
}

bool Statement::step() {
  const int code = sqlite3_step(statement_.get());
  if (code != SQLITE_ROW && code != SQLITE_DONE) {
    throw DatabaseError(sqlite3_db_handle(statement_.get()));
  }
  return code == SQLITE_ROW;
}

void Statement::finish() { sqlite3_reset(statement_.get()); }

std::string_view Statement::blob(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

std::int64_t Statement::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

Database::Database(const fs::path& file) : database_(nullptr, sqlite3_close_v2) {
  sqlite3* opened = nullptr;
  const int code =
      sqlite3_open_v2(file.c_str(), &opened,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  database_.reset(opened);
  if (code != SQLITE_OK) throw DatabaseError(opened);
  constexpr int kPatienceMs = 20'000;
  sqlite3_busy_timeout(opened, kPatienceMs);
}

void Database::execute(const char* sql) {
  if (sqlite3_exec(database_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK) {
    throw DatabaseError(database_.get());
  }
}

std::int64_t Database::integer(const char* sql) {
  Statement query = prepare(sql);
  return query.start() ? query.integer(0) : 0;
}

}  // namespace gauntlet::judge
