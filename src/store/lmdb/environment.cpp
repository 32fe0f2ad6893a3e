#include "store/lmdb/environment.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <map>
#include <mutex>

#include "base/error.h"
#include "base/log.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "store/errors.h"
#include "store/lmdb/cut_file.h"
#include "store/lmdb/data_file.h"

namespace wikicrawl::lmdb {
namespace {

constexpr std::size_t kFirstMapSize = std::size_t{16} << 20U;
constexpr unsigned kMaxTables = 64;
constexpr unsigned kMaxReaders = 2048;

struct MapFull : std::exception {};

MDB_val as_value(std::string_view bytes) { return {bytes.size(), const_cast<char*>(bytes.data())}; }
std::string_view as_view(const MDB_val& value) {
  return {static_cast<const char*>(value.mv_data), value.mv_size};
}

/// Returns whether an error means a full disk. LMDB reports a write that was cut short as EIO.
bool is_out_of_space(int code, const std::string& folder) {
  constexpr std::uintmax_t kNearlyNothing = 4 << 20;
  std::error_code ignored;
  return code == ENOSPC || code == EDQUOT || code == EFBIG ||
         (code == EIO && std::filesystem::space(folder, ignored).available < kNearlyNothing);
}

/// Throws Error if a file that LMDB refuses is another version's. It is if both its headers are sound.
void require_own_lmdb_version(const std::string& folder) {
  const DataFile file(data_path(folder));
  if (file.commits().size() < 2) return;
  throw OtherLmdbVersion(
      fmt::format("the store {} was written with LMDB {}, whose files this program's LMDB cannot read",
                  folder, file.lmdb_version()),
      "Nothing is damaged: run 'wikicrawl repair' once, which converts it and keeps the old file.");
}

}  // namespace

std::shared_ptr<Environment> Environment::open(const std::string& folder, bool writable) {
  static std::mutex mutex;
  static std::map<std::filesystem::path, std::weak_ptr<Environment>> open_folders;
  const std::scoped_lock lock(mutex);
  std::weak_ptr<Environment>& shared = open_folders[std::filesystem::canonical(folder)];
  auto environment = shared.lock();
  if (environment && environment->is_replaced()) environment.reset();
  if (environment && (!writable || environment->has_all_tables())) return environment;
  if (!environment) environment = std::make_shared<Environment>(folder, writable);
  if (!environment->open_tables(writable)) return nullptr;
  shared = environment;
  return environment;
}

Environment::Environment(std::string folder, bool writable)
    : folder_(std::move(folder)), folder_lock_(::open(folder_.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (flock(folder_lock_.get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    log::info("waiting until {} is compacted or repaired", folder_);
    while (flock(folder_lock_.get(), LOCK_SH) != 0 && errno == EINTR) {
    }
  }
  const std::string data = data_path(folder_);
  // Opened for writing where possible, as a writer in this process may come to share it.
  const bool read_only = !writable && (access(data.c_str(), W_OK) != 0 || access(folder_.c_str(), W_OK) != 0);
  const std::string lock_file = folder_ + "/lock.mdb";
  has_lock_ = writable || access(lock_file.c_str(), W_OK) == 0 || (!read_only && errno == ENOENT);
  MDB_env* env = nullptr;
  check(mdb_env_create(&env));
  env_.reset(env);
  check(mdb_env_set_userctx(env, this));
  check(mdb_env_set_assert(env, [](MDB_env* failed, const char* /*assertion*/) {
    static_cast<Environment*>(mdb_env_get_userctx(failed))->check(MDB_CORRUPTED);
  }));
  check(mdb_env_set_maxdbs(env, kMaxTables));
  check(mdb_env_set_maxreaders(env, kMaxReaders));
  // A reader takes the size that the last writer has set, so that it seldom has to grow.
  if (writable) check(mdb_env_set_mapsize(env, kFirstMapSize));
  const int code = mdb_env_open(
      env, folder_.c_str(),
      MDB_NOTLS | (read_only || !has_lock_ ? MDB_RDONLY : 0U) | (has_lock_ ? 0U : MDB_NOLOCK), 0666);
  if (code == MDB_INVALID) require_own_lmdb_version(folder_);
  check(code);
  check(mdb_reader_check(env, nullptr));
}

bool Environment::is_replaced() const {
  int file = -1;
  struct stat opened{};
  struct stat named{};
  check(mdb_env_get_fd(env_.get(), &file));
  if (stat(data_path(folder_).c_str(), &named) != 0) return errno == ENOENT;
  return fstat(file, &opened) == 0 && (opened.st_dev != named.st_dev || opened.st_ino != named.st_ino);
}

ProcessLock lock_for_writing(const std::string& folder) {
  ProcessLock lock(writer_lock_path(folder));
  if (lock) return lock;
  fail(fmt::format("the store {} is in use by process {}", folder,
                   ProcessLock::holder(writer_lock_path(folder)).value_or(0)),
       fmt::format("Wait for it to end, stop it with 'kill {}', or use another --store.",
                   ProcessLock::holder(writer_lock_path(folder)).value_or(0)));
}

void keep_others_out(const FileDescriptor& descriptor, const std::string& folder) {
  if (flock(descriptor.get(), LOCK_EX | LOCK_NB) != 0)
    fail(fmt::format("another process is reading the store {}", folder),
         "Wait for it to end or stop it, and try again.");
}

void Environment::copy_to(int file, const std::string& target_folder) {
  while (true) {
    std::shared_lock lock(map_mutex_);
    const int code = mdb_env_copyfd2(env_.get(), file, MDB_CP_COMPACT);
    if (is_out_of_space(code, target_folder))
      fail(fmt::format("the disk that holds {} has no room for a copy of the store", target_folder),
           "Nothing was changed: make room, and try again.");
    if (code != MDB_MAP_RESIZED) return check(code);
    lock.unlock();
    resize_map(0);  // Nothing was written yet.
  }
}

bool Environment::open_tables(bool writable) {
  if (const std::uint64_t missing = missing_bytes(Txn(*this, false).txn_)) {
    fail_damaged(fmt::format("the store {} is cut short: data.mdb lacks its last {} bytes", folder_,
                             with_commas(missing)),
                 "Copy it again, restore a backup, or run 'wikicrawl repair'.");
  }
  Txn txn(*this, writable);
  MDB_dbi handle = 0;
  const int found = mdb_dbi_open(txn.txn_, spec_of(Table::Values).name, 0, &handle);
  std::uint32_t format = kStoreFormat;
  if (found == MDB_NOTFOUND) {
    MDB_stat stat{};
    check(mdb_dbi_open(txn.txn_, nullptr, 0, &handle));
    check(mdb_stat(txn.txn_, handle, &stat));
    if (stat.ms_entries != 0) fail_for_foreign_database(folder_);
    if (!writable) return false;
  } else {
    check(found);
    tables_[0] = handle;
    format = read_format(txn, folder_);
  }
  for (std::size_t i = 0; i < kTableCount; ++i) {
    // A table that the store's format must have is never created anew, as that would hide its loss.
    const bool is_new = found == MDB_NOTFOUND || kTables[i].since_format > format;
    const int code = mdb_dbi_open(txn.txn_, kTables[i].name, writable && is_new ? MDB_CREATE : 0U, &handle);
    if (code == MDB_NOTFOUND && is_new) continue;
    check(code);
    tables_[i] = handle;
  }
  if (found == MDB_NOTFOUND) txn.put(Table::Values, kFormatKey, std::to_string(kStoreFormat));
  txn.commit();
  return true;
}

void Environment::write(const std::function<void(Txn&)>& change) {
  // A reader that was killed would pin old pages, and the file would grow without end.
  check(mdb_reader_check(env_.get(), nullptr));
  while (true) {
    try {
      Txn txn(*this, true);
      change(txn);
      txn.commit();
      return stale_readers_.on_commit(env_.get(), folder_);
    } catch (const MapFull&) {
      MDB_envinfo info{};
      check(mdb_env_info(env_.get(), &info));
      resize_map(info.me_mapsize * 2);
    }
  }
}

void Environment::resize_map(std::size_t bytes) {
  std::unique_lock threads_lock(threads_mutex_);
  // A thread would wait in vain for its own transaction.
  const std::chrono::minutes patience(threads_.contains(client_thread()) ? 0 : 10);
  threads_lock.unlock();
  const std::unique_lock lock(map_mutex_, std::chrono::system_clock::now() + patience);
  if (!lock)
    fail(fmt::format("the store {} cannot grow while this process is reading it", folder_),
         "End the read, and resume.");
  check(mdb_env_set_mapsize(env_.get(), bytes));
}

void Environment::check(int code) const {
  if (code == MDB_SUCCESS) return;
  if (code == MDB_MAP_FULL) throw MapFull();
  if (is_out_of_space(code, folder_)) {
    fail(fmt::format("the disk that holds {} is full ({})", folder_,
                     code == EIO ? "a write was cut short" : mdb_strerror(code)),
         "What was committed is safe: make room, then resume.");
  }
  if (code == MDB_INVALID || code == MDB_VERSION_MISMATCH || code == MDB_CORRUPTED ||
      code == MDB_PAGE_NOTFOUND || code == MDB_NOTFOUND || code == MDB_INCOMPATIBLE || code == MDB_BAD_TXN ||
      code == MDB_CURSOR_FULL || code == MDB_PAGE_FULL) {
    fail_damaged(fmt::format("{} is damaged or is no wikicrawl store ({})", folder_, mdb_strerror(code)),
                 "Check --store; then run 'wikicrawl repair', or restore a backup.");
  }
  if (code == ENOMEM)
    fail(fmt::format("out of memory or address space for the store {}", folder_),
         "What was committed is safe.");
  fail(fmt::format("cannot use the store {}: {}", folder_, mdb_strerror(code)),
       "Check its permissions, and whether its disk is full or failing.");
}

Txn::Txn(Environment& environment, bool writable)
    : environment_(environment), map_lock_(environment.map_mutex_) {
  while (true) {
    const int code = mdb_txn_begin(environment_.env_.get(), nullptr, writable ? 0 : MDB_RDONLY, &txn_);
    if (code != MDB_MAP_RESIZED) {
      environment_.check(code);
      const std::scoped_lock lock(environment_.threads_mutex_);
      thread_ = environment_.threads_.insert(client_thread());
      return;
    }
    map_lock_.unlock();
    environment_.resize_map(0);
    map_lock_.lock();
  }
}

// A writer reuses the pages of a snapshot that it does not know of from the third commit after it.
void Txn::require_intact_snapshot() const {
  if (environment_.has_lock_) return;
  MDB_envinfo info{};
  mdb_env_info(environment_.env_.get(), &info);
  if (info.me_last_txnid <= mdb_txn_id(txn_) + 1) return;
  throw SnapshotLost(
      fmt::format(
          "the store {} was written to while it was being read, and this user cannot hold a snapshot of it",
          environment_.folder_),
      fmt::format("Give the user write permission for {}/lock.mdb, run the command as the store's owner, or "
                  "read a backup.",
                  environment_.folder_));
}

void Txn::check_read(int code) const {
  require_intact_snapshot();
  if (code != MDB_NOTFOUND) environment_.check(code);
}

MDB_dbi Txn::handle(Table table) const {
  const MDB_dbi handle = environment_.tables_[static_cast<std::size_t>(table)];
  if (handle == 0)
    fail(fmt::format("the store {} was upgraded after this process opened it", environment_.folder_),
         "Start the process again.");
  return handle;
}

MDB_cursor* Txn::cursor(Table table) const {
  MDB_cursor*& cursor = cursors_[static_cast<std::size_t>(table)];
  if (cursor == nullptr) environment_.check(mdb_cursor_open(txn_, handle(table), &cursor));
  return cursor;
}

void Txn::close_cursors() {
  for (MDB_cursor*& cursor : cursors_) mdb_cursor_close(std::exchange(cursor, nullptr));
}

Txn::~Txn() {
  {
    const std::scoped_lock lock(environment_.threads_mutex_);
    environment_.threads_.erase(thread_);
  }
  close_cursors();
  if (txn_ != nullptr) mdb_txn_abort(txn_);
}

std::optional<std::string_view> Txn::get(Table table, std::string_view key) const {
  MDB_val wanted = as_value(key);
  MDB_val value{};
  require_intact_snapshot();
  const int code = mdb_cursor_get(cursor(table), &wanted, &value, MDB_SET);
  check_read(code);
  return code == MDB_NOTFOUND ? std::nullopt : std::optional(as_view(value));
}

void Txn::scan_from(Table table, std::string_view prefix, std::string_view first, const Visit& visit) const {
  require_intact_snapshot();
  MDB_cursor* opened = nullptr;
  environment_.check(mdb_cursor_open(txn_, handle(table), &opened));
  const std::unique_ptr<MDB_cursor, decltype(&mdb_cursor_close)> cursor(opened, mdb_cursor_close);
  MDB_val key = as_value(first);
  MDB_val value{};
  for (MDB_cursor_op step = first.empty() ? MDB_FIRST : MDB_SET_RANGE;; step = MDB_NEXT) {
    require_intact_snapshot();
    const int code = mdb_cursor_get(cursor.get(), &key, &value, step);
    check_read(code);
    if (code == MDB_NOTFOUND) return;
    if (!as_view(key).starts_with(prefix) || !visit(as_view(key), as_view(value))) return;
  }
}

void Txn::scan_firsts(Table table, std::size_t prefix_size, const Visit& visit) const {
  for (std::optional<std::string> next = ""; next;) {
    scan_from(table, "", std::exchange(next, std::nullopt).value(),
              [&](std::string_view key, std::string_view value) {
                if (visit(key, value)) next = std::string(key.substr(0, prefix_size)) + '\xFF';
                return false;
              });
  }
}

std::optional<std::uint64_t> Txn::recorded_count(Table table) const {
  MDB_stat stat{};
  check_read(mdb_stat(txn_, handle(table), &stat));
  return stat.ms_entries;
}

// LMDB's table 0 has lists of free pages, each led by its length and in descending order.
void Txn::check_free_space() const {
  MDB_cursor* opened = nullptr;
  check_read(mdb_cursor_open(txn_, 0, &opened));
  const std::unique_ptr<MDB_cursor, decltype(&mdb_cursor_close)> cursor(opened, mdb_cursor_close);
  MDB_val key{};
  MDB_val list{};
  for (int code = 0; (code = mdb_cursor_get(cursor.get(), &key, &list, MDB_NEXT)) != MDB_NOTFOUND;) {
    check_read(code);
    if (!read_free_list(as_view(list))) fail_damaged("the list of free space is damaged");
  }
}

// LMDB does not tell where its map is. A read-only key lies in it, on a page that starts with its own number.
void Txn::set_read_ahead(bool is_on) const {
  MDB_envinfo info{};
  MDB_stat stat{};
  mdb_env_info(environment_.env_.get(), &info);
  mdb_env_stat(environment_.env_.get(), &stat);
  scan(Table::Values, "", [&](std::string_view key, std::string_view /*value*/) {
    const char* page = key.begin() - (reinterpret_cast<std::uintptr_t>(key.begin()) % stat.ms_psize);
    const std::size_t number = *reinterpret_cast<const std::size_t*>(page);
    if (number <= info.me_last_pgno)
      madvise(const_cast<char*>(page) - (number * stat.ms_psize), info.me_mapsize,
              is_on ? MADV_NORMAL : MADV_RANDOM);
    return false;
  });
}

void Txn::clear(Table table) {
  close_cursors();
  environment_.check(mdb_drop(txn_, handle(table), 0));
}

void Txn::put(Table table, std::string_view key, std::string_view value) {
  MDB_val key_bytes = as_value(key);
  MDB_val value_bytes = as_value(value);
  environment_.check(mdb_cursor_put(cursor(table), &key_bytes, &value_bytes, 0));
}

std::optional<std::string_view> Txn::put_if_new(Table table, std::string_view key, std::string_view value) {
  MDB_val key_bytes = as_value(key);
  MDB_val value_bytes = as_value(value);
  const int code = mdb_cursor_put(cursor(table), &key_bytes, &value_bytes, MDB_NOOVERWRITE);
  if (code == MDB_KEYEXIST) return as_view(value_bytes);
  environment_.check(code);
  return std::nullopt;
}

void Txn::erase(Table table, std::string_view key) {
  mdb_cursor_close(std::exchange(cursors_[static_cast<std::size_t>(table)], nullptr));
  MDB_val key_bytes = as_value(key);
  const int code = mdb_del(txn_, handle(table), &key_bytes, nullptr);
  if (code != MDB_NOTFOUND) environment_.check(code);
}

void Txn::commit() {
  close_cursors();
  environment_.check(mdb_txn_commit(std::exchange(txn_, nullptr)));
}

}  // namespace wikicrawl::lmdb
