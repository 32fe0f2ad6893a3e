#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "store/schema.h"
#include "store/store.h"

// What LMDB and PostgreSQL each provide: ordered tables of bytes, and transactions.
namespace wikicrawl {

/// One transaction. A view that it returns is valid until its next call, and one that it passes during the
/// visit.
class KeyValues {
 public:
  /// Returns false to stop.
  using Visit = std::function<bool(std::string_view key, std::string_view value)>;

  virtual ~KeyValues() = default;

  [[nodiscard]] virtual std::optional<std::string_view> get(Table table, std::string_view key) const = 0;
  /// Visits the keys that start with `prefix`, in order, from `first` on.
  virtual void scan_from(Table table, std::string_view prefix, std::string_view first,
                         const Visit& visit) const = 0;
  void scan(Table table, std::string_view prefix, const Visit& visit) const {
    scan_from(table, prefix, prefix, visit);
  }
  /// Visits the first key with each prefix of that size. In no key may the byte 255 follow the prefix.
  virtual void scan_firsts(Table table, std::size_t prefix_size, const Visit& visit) const = 0;

  /// Returns the backend's own count of the table's records, if it keeps one.
  [[nodiscard]] virtual std::optional<std::uint64_t> recorded_count(Table /*table*/) const {
    return std::nullopt;
  }
  /// Throws Error if the backend's list of free space is damaged.
  virtual void check_free_space() const {}

  /// Turns read-ahead on or off. It speeds up reading many large records, but wastes most of its work on the
  /// small ones between them.
  virtual void set_read_ahead(bool /*is_on*/) const {}
  /// Returns whether prefetch() saves round trips.
  [[nodiscard]] virtual bool is_remote() const { return false; }
  virtual void prefetch(Table /*table*/, const Strings& /*keys*/) const {}

  virtual void put(Table table, std::string_view key, std::string_view value) = 0;
  /// Writes nothing if the key is there, and returns its value.
  virtual std::optional<std::string_view> put_if_new(Table table, std::string_view key,
                                                     std::string_view value) = 0;
  virtual void erase(Table table, std::string_view key) = 0;
  virtual void clear(Table table) = 0;
};

class Backend : public Store {
 public:
  /// Returns where the store is, for messages.
  [[nodiscard]] virtual const std::string& location() const = 0;
  // The bytes as they are stored, in any format.
  [[nodiscard]] virtual std::unique_ptr<KeyValues> read_keys() const = 0;
  virtual void write_keys(const std::function<void(KeyValues&)>& change) = 0;

  [[nodiscard]] std::unique_ptr<Snapshot> snapshot() const final;
  void write(const std::function<void(Transaction&)>& change) final;
};

/// Opens a store as open_store() does, but with no migration, and also an unfinished copy.
std::unique_ptr<Backend> open_backend(const std::string& location, Access access,
                                      Sharing sharing = Sharing::Alone);
/// Throws a usage Error for a mistyped URI.
bool is_on_postgres(const std::string& location);
/// Empties the target of a copy, and marks it as unfinished. Throws a usage Error if it holds a store.
void begin_copy(Backend& target);
/// Checks the copy of `from`, and only then lets it be opened.
void finish_copy(Backend& target, const std::string& from);

/// Returns the records in a transaction of write_keys().
std::unique_ptr<Transaction> records_in(KeyValues& stored, const std::string& location);

/// Throws Error unless it is a format that this program reads.
std::uint32_t read_format(const KeyValues& stored, const std::string& location);
[[noreturn]] void fail_for_foreign_database(const std::string& location);
[[noreturn]] void fail_for_missing_store(const std::string& location);

}  // namespace wikicrawl
