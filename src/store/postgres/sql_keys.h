#pragma once

#include "store/backend.h"
#include "store/postgres/connection.h"

namespace wikicrawl::postgres {

/// Returns the table's name in SQL.
std::string table_name(Table table);

/// The tables within a transaction that is open on `connection`. Writes are buffered, and sent in one batch
/// per table.
class SqlKeys : public KeyValues {
 public:
  explicit SqlKeys(Connection& connection) : connection_(connection) {}

  [[nodiscard]] std::optional<std::string_view> get(Table table, std::string_view key) const override;
  void scan_from(Table table, std::string_view prefix, std::string_view first,
                 const Visit& visit) const override;
  void scan_firsts(Table table, std::size_t prefix_size, const Visit& visit) const override;
  [[nodiscard]] bool is_remote() const override { return true; }
  void prefetch(Table table, const Strings& keys) const override;

  void put(Table table, std::string_view key, std::string_view value) override {
    set(table, key, std::string(value));
  }
  std::optional<std::string_view> put_if_new(Table table, std::string_view key,
                                             std::string_view value) override;
  void erase(Table table, std::string_view key) override { set(table, key, std::nullopt); }
  void clear(Table table) override;

  /// Sends the pending writes. Call it before the commit.
  void flush() const;

 private:
  struct Known {
    StringMap<std::optional<std::string>> values;  ///< Read or written; nothing for a missing key.
    StringSet unsent;
  };

  Known& known(Table table) const { return known_.at(static_cast<std::size_t>(table)); }
  void set(Table table, std::string_view key, std::optional<std::string> value);
  void flush(Table table) const;
  void flush_if_over_limit() const;

  Connection& connection_;
  mutable std::array<Known, kTableCount> known_;
  mutable std::size_t bytes_ = 0;
};

}  // namespace wikicrawl::postgres
