#include "store/backend.h"

#include "base/error.h"
#include "store/check.h"
#include "store/checksums.h"
#include "store/lmdb/lmdb_store.h"
#include "store/migrations.h"
#include "store/postgres/postgres_store.h"
#include "store/privacy.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kBytesInACommit = 16 << 20;

std::unique_ptr<Backend> open_whole(const std::string& location, Access access,
                                    Sharing sharing = Sharing::Alone) {
  auto store = open_backend(location, access, sharing);
  if (store->read_keys()->get(Table::Values, kUnfinishedCopyKey))
    fail(fmt::format("{} is a copy that was not finished", location), "Run the same 'wikicrawl copy' again.");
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

}  // namespace

// A mistyped URI must not make a folder, or each machine of a fleet would crawl by itself.
bool is_on_postgres(const std::string& location) {
  if (postgres::names_a_store(location)) return true;
  const std::string lower = ascii_lower(location);
  const bool was_meant = contains(lower, "://") || lower.starts_with("postgres:") ||
                         lower.starts_with("postgresql:") || contains(lower, "dbname=") ||
                         contains(lower, "password=") || lower.starts_with("host=");
  if (was_meant)
    fail_option("store", "is neither a folder nor a PostgreSQL URI",
                "Write one like postgresql://user@host/database.");
  return false;
}

std::unique_ptr<Backend> open_backend(const std::string& location, Access access, Sharing sharing) {
  return is_on_postgres(location) ? postgres::open_store(location, access, sharing)
                                  : lmdb::open_store(location, access);
}

std::uint32_t read_format(const KeyValues& stored, const std::string& location) {
  const auto format = parse_integer(stored.get(Table::Values, kFormatKey).value_or(""));
  if (!format || *format < 3) {
    // The format itself has no checksum, so another record tells whether it is the damaged one.
    const auto identity = stored.get(Table::Values, "identity");
    if (identity && (!format || verified(Table::Values, "identity", *identity)))
      fail_damaged(fmt::format("the format number of the store {} is damaged", location), kRepairAdvice);
  }
  if (!format || *format < 1) fail_for_foreign_database(location);
  if (*format > kStoreFormat) {
    throw NewerStore(
        fmt::format(
            "the store {} has format {}, which a newer wikicrawl wrote; this one reads up to format {}",
            location, *format, kStoreFormat),
        "Upgrade wikicrawl. The store was not changed.");
  }
  return static_cast<std::uint32_t>(*format);
}

void fail_for_foreign_database(const std::string& location) {
  fail(fmt::format("{} holds another program's database, not a wikicrawl store", location), "Check --store.");
}

void fail_for_missing_store(const std::string& location) {
  fail(fmt::format("there is no store at {}", location),
       "Make one from a dump with 'wikicrawl import FILE' or from a site with 'wikicrawl URL', or name "
       "another with --store.");
}

bool store_exists(const std::string& location) {
  return is_on_postgres(location) ? postgres::store_exists(location) : lmdb::store_exists(location);
}

std::unique_ptr<Store> open_store(const std::string& location, Access access, Sharing sharing) {
  auto store = open_whole(location, access, sharing);
  if (access == Access::Read) return store;
  migrate(*store);
  if (store->snapshot()->is_private()) make_files_private(*store, location);
  return store;
}

void begin_copy(Backend& target) {
  target.write_keys([&](KeyValues& keys) {
    if (!keys.get(Table::Values, kUnfinishedCopyKey) && keys.get(Table::Values, "crawl"))
      fail_usage(fmt::format("{} already holds a store, which is left as it is", target.location()),
                 "Name a new one.");
    for (const TableSpec& table : kTables) keys.clear(table.table);
    keys.put(Table::Values, kFormatKey, std::to_string(kStoreFormat));
    keys.put(Table::Values, kUnfinishedCopyKey, "yes");
  });
}

void finish_copy(Backend& target, const std::string& from) {
  if (const std::string damage = first_damage(*target.snapshot()); !damage.empty())
    fail_damaged(fmt::format("no copy of {} was made, as it is damaged: {}", from, printable(damage)),
                 kRepairAdvice);
  // From here on the two stores differ, so neither's indexes nor workers may pass for the other's.
  target.write([](Transaction& transaction) {
    transaction.put_new_identity();
    transaction.put_fleet({});
  });
  target.write_keys([](KeyValues& keys) { keys.erase(Table::Values, kUnfinishedCopyKey); });
}

std::uint64_t copy_records(const std::string& from, const std::string& to,
                           const std::function<void(std::uint64_t)>& on_progress) {
  const auto source = open_whole(from, Access::Read);
  const auto target = open_backend(to, Access::Create);
  begin_copy(*target);
  std::uint64_t bytes = 0;
  const auto snapshot = source->read_keys();
  for (const TableSpec& table : kTables) {
    if (table.since_format > read_format(*snapshot, from)) continue;
    copy_table(*snapshot, table.table, *target, [&](std::uint64_t more) { on_progress(bytes += more); });
  }
  finish_copy(*target, from);
  return bytes;
}

std::uint64_t back_up_records(const std::string& location, const std::string& target) {
  if (is_on_postgres(location) || is_on_postgres(target))
    return copy_records(location, target, [](std::uint64_t) {});
  return lmdb::back_up(location, target);
}

Sizes compact_records(const std::string& location) {
  return is_on_postgres(location) ? postgres::compact(location) : lmdb::compact(location);
}

}  // namespace wikicrawl
