#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "base/files.h"
#include "base/strings.h"

struct sqlite3;
struct sqlite3_stmt;

namespace wikicrawl {

/// A new SQLite database in a temporary file.
class Database {
 public:
  using Value = std::variant<std::optional<std::int64_t>, std::optional<std::string_view>>;

  Database();

  void run(const char* sql);
  /// Returns the row's id.
  std::int64_t insert(const std::string& table, std::initializer_list<Value> values);
  /// Call it last.
  void copy_to(Output& output);

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  void check(int code) const;

  std::unique_ptr<sqlite3, Close> connection_;
  TempFile file_;
  StringMap<std::unique_ptr<sqlite3_stmt, Close>> inserts_;
};

}  // namespace wikicrawl
