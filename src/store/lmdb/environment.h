#pragma once

#include <lmdb.h>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <thread>

#include "base/files.h"
#include "store/backend.h"
#include "store/lmdb/stale_readers.h"

// RAII wrappers of LMDB.
namespace wikicrawl::lmdb {

inline std::string data_path(const std::string& folder) { return folder + "/data.mdb"; }

inline std::string writer_lock_path(const std::string& folder) { return folder + "/writer.lock"; }

/// Throws Error if another process writes the store.
ProcessLock lock_for_writing(const std::string& folder);

/// Makes other processes wait to open the store while `descriptor`, which is the folder's, stays open. Throws
/// Error if one has it open.
void keep_others_out(const FileDescriptor& descriptor, const std::string& folder);

class Txn;

/// An open store folder, with a map that grows as needed.
class Environment {
 public:
  /// Opens a store's folder and checks its format. All users in a process share one, as LMDB's locks break
  /// otherwise. Returns null if nothing was ever committed there and `writable` is false.
  static std::shared_ptr<Environment> open(const std::string& folder, bool writable);

  Environment(std::string folder, bool writable);

  /// Runs `change` again after growing the map, if that was too small.
  void write(const std::function<void(Txn&)>& change);

  /// Writes one snapshot, without unused space, to a file in `target_folder`.
  void copy_to(int file, const std::string& target_folder);
  /// Returns whether the folder no longer has the file that is open.
  [[nodiscard]] bool is_replaced() const;
  void keep_others_out() const { lmdb::keep_others_out(folder_lock_, folder_); }

 private:
  friend class Txn;

  bool open_tables(bool writable);
  [[nodiscard]] bool has_all_tables() const { return !has(tables_, 0U); }

  /// Sets the size of the map. 0 adopts the size that another process has set.
  void resize_map(std::size_t bytes);
  void check(int code) const;

  std::string folder_;
  FileDescriptor folder_lock_;  ///< Shared by all who have the folder open.
  std::unique_ptr<MDB_env, decltype(&mdb_env_close)> env_{nullptr, mdb_env_close};
  bool has_lock_ =
      true;  ///< False for a reader that may not write lock.mdb, so that writers do not know of it.
  StaleReaderWatch stale_readers_;
  std::array<MDB_dbi, kTableCount> tables_{};  ///< 0 for a table that the store lacks.
  std::shared_timed_mutex map_mutex_;  ///< The map can move only while this process has no transaction.
  std::mutex threads_mutex_;
  std::multiset<std::thread::id> threads_;  ///< Those that began the open transactions.
};

/// Aborted unless it is committed.
class Txn : public KeyValues {
 public:
  Txn(Environment& environment, bool writable);
  Txn(const Txn&) = delete;
  Txn& operator=(const Txn&) = delete;
  ~Txn() override;

  [[nodiscard]] std::optional<std::string_view> get(Table table, std::string_view key) const override;
  void scan_from(Table table, std::string_view prefix, std::string_view first,
                 const Visit& visit) const override;
  void scan_firsts(Table table, std::size_t prefix_size, const Visit& visit) const override;

  [[nodiscard]] std::optional<std::uint64_t> recorded_count(Table table) const override;
  void check_free_space() const override;
  void set_read_ahead(bool is_on) const override;

  void put(Table table, std::string_view key, std::string_view value) override;
  std::optional<std::string_view> put_if_new(Table table, std::string_view key,
                                             std::string_view value) override;
  void erase(Table table, std::string_view key) override;
  void clear(Table table) override;
  void commit();

 private:
  friend class Environment;

  [[nodiscard]] MDB_dbi handle(Table table) const;
  /// Throws SnapshotLost if a writer may have overwritten what a reader without a lock sees.
  void require_intact_snapshot() const;
  /// Accepts MDB_NOTFOUND.
  void check_read(int code) const;
  void close_cursors();
  /// Returns the table's cursor. It stays open, as LMDB then finds a key on the same page without a search
  /// from the root.
  [[nodiscard]] MDB_cursor* cursor(Table table) const;

  Environment& environment_;

  mutable std::array<MDB_cursor*, kTableCount> cursors_{};
  std::shared_lock<std::shared_timed_mutex> map_lock_;
  std::multiset<std::thread::id>::iterator thread_;
  MDB_txn* txn_ = nullptr;
};

}  // namespace wikicrawl::lmdb
