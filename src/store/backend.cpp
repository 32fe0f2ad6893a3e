#include "store/backend.h"

#include <filesystem>

#include "base/error.h"
#include "store/lmdb/lmdb_store.h"
#include "store/postgres/postgres_store.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

/// Marks a copy until it is whole.
constexpr std::string_view kUnfinishedKey = "unfinished-copy";
constexpr std::size_t kBytesInACommit = 16 << 20;

/// A slip in a URI must not make a folder, or each machine of a fleet would crawl by itself.
bool is_on_postgres(const std::string& location) {
  if (postgres::names_a_store(location)) return true;
  const std::string lower = ascii_lower(location);
  const bool was_meant = contains(lower, "://") || lower.starts_with("postgres:") ||
                         lower.starts_with("postgresql:") || contains(lower, "dbname=") ||
                         contains(lower, "password=") || lower.starts_with("host=");
  if (was_meant)
    fail_usage(
        "--store is neither a folder nor a PostgreSQL URI. Write one like postgresql://user@host/database.");
  return false;
}

std::unique_ptr<Backend> open_backend(const std::string& location, Access access,
                                      Sharing sharing = Sharing::Alone) {
  return is_on_postgres(location) ? postgres::open_store(location, access, sharing)
                                  : lmdb::open_store(location, access);
}

std::unique_ptr<Backend> open_whole(const std::string& location, Access access,
                                    Sharing sharing = Sharing::Alone) {
  auto store = open_backend(location, access, sharing);
  if (store->read_keys()->get(Table::Values, kUnfinishedKey))
    fail("{} is a copy that was not finished. Run the same 'wikicrawl copy' again.", location);
  return store;
}

void copy_table(const KeyValues& source, Table table, Backend& target,
                const std::function<void(std::uint64_t)>& add_bytes) {
  std::vector<std::pair<std::string, std::string>> batch;
  std::size_t bytes = 0;
  const auto commit = [&] {
    target.write_keys([&](KeyValues& keys) {
      for (const auto& [key, value] : batch) keys.put(table, key, value);
    });
    batch.clear();
    add_bytes(std::exchange(bytes, 0));
  };
  source.scan(table, "", [&](std::string_view key, std::string_view value) {
    batch.emplace_back(key, value);
    bytes += key.size() + value.size();
    if (bytes + (batch.size() * 200) >= kBytesInACommit) commit();
    return true;
  });
  commit();
}

/// From here on the two differ, so neither's indexes nor workers may pass for the other's.
void set_apart(Store& copy) {
  copy.write([](Transaction& transaction) {
    transaction.put_new_identity();
    transaction.put_fleet({});
  });
}

}  // namespace

void check_format(std::string_view version, const std::string& location) {
  const auto number = parse_integer(version);
  if (!number) fail("{} holds another program's database, not a wikicrawl store. Check --store.", location);
  if (*number > kStoreFormat) {
    fail(
        "the store {} has format {}, which a newer wikicrawl wrote; this one reads up to format {}. Upgrade "
        "wikicrawl. The store was not changed.",
        location, *number, kStoreFormat);
  }
}

void fail_for_missing_store(const std::string& location) {
  fail("there is no store at {}. Start a crawl with 'wikicrawl URL', or name the store with --store.",
       location);
}

bool store_exists(const std::string& location) {
  return is_on_postgres(location) ? postgres::store_exists(location) : lmdb::store_exists(location);
}

std::unique_ptr<Store> open_store(const std::string& location, Access access, Sharing sharing) {
  return open_whole(location, access, sharing);
}

std::uint64_t copy_store(const std::string& from, const std::string& to,
                         const std::function<void(std::uint64_t)>& on_progress) {
  const auto source = open_whole(from, Access::Read);
  const auto target = open_backend(to, Access::Create);
  target->write_keys([&](KeyValues& keys) {
    if (!keys.get(Table::Values, kUnfinishedKey) && keys.get(Table::Values, "crawl"))
      fail_usage("{} already holds a store, which is left as it is. Name a new one.", to);
    for (std::size_t table = 0; table < kTableCount; ++table) keys.clear(static_cast<Table>(table));
    keys.put(Table::Values, kFormatKey, std::to_string(kStoreFormat));
    keys.put(Table::Values, kUnfinishedKey, "yes");
  });
  std::uint64_t bytes = 0;
  const auto snapshot = source->read_keys();
  for (std::size_t table = 0; table < kTableCount; ++table)
    copy_table(*snapshot, static_cast<Table>(table), *target,
               [&](std::uint64_t more) { on_progress(bytes += more); });
  set_apart(*target);
  target->write_keys([](KeyValues& keys) { keys.erase(Table::Values, kUnfinishedKey); });
  return bytes;
}

std::uint64_t back_up_store(const std::string& location, const std::string& target) {
  if (is_on_postgres(location) || is_on_postgres(target))
    return copy_store(location, target, [](std::uint64_t) {});
  const std::uint64_t bytes = lmdb::back_up(location, target);
  set_apart(*open_backend(target, Access::Write));
  return bytes;
}

Sizes compact_store(const std::string& location) {
  return is_on_postgres(location) ? postgres::compact(location) : lmdb::compact(location);
}

}  // namespace wikicrawl
