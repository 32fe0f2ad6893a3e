#include "store/lmdb/stale_readers.h"

#include <algorithm>
#include <fstream>

#include "base/log.h"
#include "base/strings.h"

namespace wikicrawl::lmdb {
namespace {

constexpr std::uint64_t kLeastGrowth = 4 << 20;
constexpr std::uint64_t kLeastCommits = 20;

struct Reader {
  std::int64_t pid = 0;
  std::uint64_t snapshot = UINT64_MAX;
};

Reader oldest_reader(MDB_env* env) {
  Reader oldest;
  const auto take_line = [](const char* line, void* result) {
    const auto columns = tokens(line, " \n");  // The process, the thread, and the snapshot or "-".
    const auto snapshot = columns.size() == 3 ? parse_integer(columns[2]) : std::nullopt;
    Reader& found = *static_cast<Reader*>(result);
    if (snapshot && static_cast<std::uint64_t>(*snapshot) < found.snapshot)
      found = {parse_integer(columns[0]).value_or(0), static_cast<std::uint64_t>(*snapshot)};
    return 0;
  };
  mdb_reader_list(env, take_line, &oldest);
  return oldest;
}

std::string command_of(std::int64_t pid) {
  std::string command;
  std::getline(std::ifstream(fmt::format("/proc/{}/cmdline", pid)), command);
  std::ranges::replace(command, '\0', ' ');
  return command.empty() ? "" : fmt::format(" ({})", without_passwords(trim(command)));
}

}  // namespace

void StaleReaderWatch::on_commit(MDB_env* env, const std::string& folder) {
  MDB_envinfo info{};
  MDB_stat layout{};
  mdb_env_info(env, &info);
  mdb_env_stat(env, &layout);
  const std::uint64_t size = info.me_last_pgno * layout.ms_psize;
  const Reader reader = oldest_reader(env);
  if (reader.pid == 0 || reader.snapshot != snapshot_) {
    snapshot_ = reader.snapshot;
    size_then_ = size;
    growth_warned_of_ = 0;
  }
  const std::uint64_t growth = size - size_then_;
  if (growth < std::max(kLeastGrowth, 4 * growth_warned_of_) ||
      info.me_last_txnid - snapshot_ < kLeastCommits)
    return;
  growth_warned_of_ = growth;
  log::warn(
      "the store {} has grown by {} while process {}{} holds an old snapshot, as no space can be reused. End "
      "that "
      "process if it is idle. 'wikicrawl compact' gives the space back.",
      folder, format_bytes(growth), reader.pid, command_of(reader.pid));
}

}  // namespace wikicrawl::lmdb
