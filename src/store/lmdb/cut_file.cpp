#include "store/lmdb/cut_file.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

namespace wikicrawl::lmdb {
namespace {

/// LMDB's table 0 has lists of free pages, each led by its length.
std::size_t count_free_pages_from(MDB_cursor* cursor, std::size_t first) {
  std::size_t count = 0;
  MDB_val key{};
  MDB_val list{};
  while (mdb_cursor_get(cursor, &key, &list, MDB_NEXT) == MDB_SUCCESS) {
    for (std::size_t at = sizeof count; at < list.mv_size; at += sizeof count) {
      std::size_t page = 0;
      std::memcpy(&page, static_cast<const char*>(list.mv_data) + at, sizeof page);
      count += page >= first ? 1 : 0;
    }
  }
  return count;
}

/// In a child process, as the lists themselves may be cut off.
bool are_free(MDB_txn* txn, std::size_t first, std::size_t count) {
  MDB_cursor* cursor = nullptr;
  std::array<int, 2> answer{};
  if (mdb_cursor_open(txn, 0, &cursor) != MDB_SUCCESS || pipe(answer.data()) != 0) return false;
  const pid_t child = fork();
  if (child == 0) {
    std::signal(SIGBUS, [](int) { _exit(1); });
    _exit(count_free_pages_from(cursor, first) == count && write(answer[1], "y", 1) == 1 ? 0 : 1);
  }
  close(answer[1]);
  char yes = 0;
  const bool all_free = read(answer[0], &yes, 1) == 1;
  close(answer[0]);
  if (child > 0) waitpid(child, nullptr, 0);
  mdb_cursor_close(cursor);
  return all_free;
}

}  // namespace

std::uint64_t missing_bytes(MDB_txn* txn) {
  MDB_env* env = mdb_txn_env(txn);
  MDB_envinfo info{};
  MDB_stat layout{};
  int file = -1;
  struct stat facts{};
  mdb_env_info(env, &info);
  mdb_env_stat(env, &layout);
  mdb_env_get_fd(env, &file);
  // A commit since the transaction began shows that a writer finds the file whole.
  if (fstat(file, &facts) != 0 || info.me_last_txnid != mdb_txn_id(txn)) return 0;
  const std::size_t present = static_cast<std::size_t>(facts.st_size) / layout.ms_psize;
  const std::size_t needed = info.me_last_pgno + 1;
  // LMDB never writes last pages that one transaction both took and freed.
  if (present >= needed || are_free(txn, present, needed - present)) return 0;
  return (needed * layout.ms_psize) - static_cast<std::size_t>(facts.st_size);
}

}  // namespace wikicrawl::lmdb
