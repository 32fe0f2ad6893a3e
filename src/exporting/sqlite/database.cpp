#include "exporting/sqlite/database.h"

#include <sqlite3.h>

#include "base/error.h"

namespace wikicrawl {

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close(connection); }
void Database::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Database::Database()
    : file_([this](const std::string& path) {
        sqlite3* connection = nullptr;
        sqlite3_open(path.c_str(), &connection);  // The first statement reports a failure.
        connection_.reset(connection);
      }) {
  run("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
}

void Database::check(int code) const {
  if (code == SQLITE_OK || code == SQLITE_DONE) return;
  fail(fmt::format("cannot write the database's temporary file: {}", sqlite3_errmsg(connection_.get())),
       "Make room, or name another folder in TMPDIR.");
}

void Database::run(const char* sql) {
  check(sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr));
}

std::int64_t Database::insert(const std::string& table, std::initializer_list<Value> values) {
  auto& statement = inserts_[table];
  if (!statement) {
    const std::string sql =
        fmt::format("INSERT INTO {} VALUES ({})", table, join(Strings(values.size(), "?"), ", "));
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &prepared, nullptr));
    statement.reset(prepared);
  }
  sqlite3_clear_bindings(statement.get());
  int place = 0;
  for (const Value& value : values) {
    ++place;
    if (const auto* number = std::get_if<0>(&value); number != nullptr && *number)
      check(sqlite3_bind_int64(statement.get(), place, **number));
    if (const auto* text = std::get_if<1>(&value); text != nullptr && *text)
      check(sqlite3_bind_text64(statement.get(), place, (*text)->begin(), (*text)->size(), SQLITE_STATIC,
                                SQLITE_UTF8));
  }
  check(sqlite3_step(statement.get()));
  sqlite3_reset(statement.get());
  return sqlite3_last_insert_rowid(connection_.get());
}

void Database::copy_to(Output& output) {
  run("COMMIT");
  read_in_pieces(fmt::format("/dev/fd/{}", file_.descriptor()),
                 [&](std::string_view piece) { output.write(piece); });
}

}  // namespace wikicrawl
