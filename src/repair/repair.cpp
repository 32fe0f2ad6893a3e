#include "repair/repair.h"

#include "base/error.h"
#include "base/sorter.h"
#include "repair/page_recovery.h"
#include "repair/relinking.h"
#include "repair/state_recovery.h"
#include "store/check.h"
#include "store/errors.h"
#include "store/lmdb/replacement.h"
#include "store/salvage.h"
#include "store/versioned_keys.h"

namespace wikicrawl {
namespace {

using ShowStage = std::function<void(const char*, std::uint64_t)>;

/// The others are indexes, which are built anew.
constexpr std::array kPrimaryTables{Table::Values,    Table::Urls,    Table::Links,
                                    Table::Pages,     Table::Texts,   Table::Entries,
                                    Table::Originals, Table::Outages, Table::RawPages};

void examine(const std::string& location, const ShowStage& on_progress, RepairReport& report) {
  std::uint64_t records = 0;
  // LMDB can crash on a damaged page, so the tolerant reader goes first.
  const Losses losses = salvage(location, [&](Table, std::string_view, std::string_view) {
    if (++records % 4096 == 0) on_progress("reading", records);
  });
  if (records == 0)
    fail_damaged(fmt::format("{} has no readable record of a wikicrawl store", location),
                 "Check --store, or restore a backup.");
  try {
    report.was_damaged =
        losses.any() || !first_damage(*open_store(location, Access::Read)->snapshot()).empty();
  } catch (const OtherLmdbVersion&) {
    report.was_converted = true;
  } catch (const NewerStore&) {
    throw;
  } catch (const Error&) {
    report.was_damaged = true;
  }
}

void copy_readable_records(const std::string& location, Rebuild& rebuild, const ShowStage& on_progress) {
  constexpr std::size_t kBytesInACommit = 16 << 20;
  std::vector<std::tuple<Table, std::string, std::string>> batch;
  std::size_t bytes = 0;
  std::uint64_t records = 0;
  const auto commit = [&] {
    rebuild.store.write_keys([&](KeyValues& stored) {
      VersionedKeys keys(stored, location);
      for (const auto& [table, key, value] : batch) keys.put_if_new(table, key, value);
    });
    on_progress("copying", records += batch.size());
    batch.clear();
    bytes = 0;
  };
  rebuild.losses = salvage(location, [&](Table table, std::string_view key, std::string_view value) {
    constexpr std::size_t kLongestKey = 511;
    constexpr UrlId kWidestGap = 1 << 20;
    const bool is_by_id = table != Table::Values && table != Table::Outages && table != Table::RawPages;
    if (!has(kPrimaryTables, table) || key.size() > kLongestKey || (is_by_id && key.size() != sizeof(UrlId)))
      return;
    if (is_by_id) {
      // Without checksums, a damaged key could be any number.
      if (read_number(key) > rebuild.last_id + kWidestGap) return;
      rebuild.last_id = std::max(rebuild.last_id, read_number(key));
    }
    batch.emplace_back(table, key, value);
    bytes += value.size() + 200;
    if (bytes >= kBytesInACommit) commit();
  });
  commit();
}

}  // namespace

RepairReport rebuild_store(const std::string& location, const std::string& target,
                           const ShowStage& on_progress) {
  if (!store_exists(location)) fail_for_missing_store(location);
  std::optional<lmdb::Replacement> replacement;
  if (!is_on_postgres(location)) replacement.emplace(location);
  RepairReport report;
  examine(location, on_progress, report);
  if (!report.was_damaged && !report.was_converted) return report;
  if (!replacement && target.empty())
    fail_usage(
        fmt::format("{} is damaged", location),
        "On PostgreSQL the repaired store needs a place of its own: run 'wikicrawl repair NEW-STORE'.");

  const auto fill = [&](Backend& store) {
    Rebuild rebuild{store, report, on_progress};
    begin_copy(store);
    copy_readable_records(location, rebuild, on_progress);
    recover_settings(rebuild);
    recover_pages(rebuild);
    relink(rebuild);
    queue_what_is_lost(rebuild);
    on_progress("checking", 0);
    finish_copy(store, location);
    report.pages = store.snapshot()->page_count();
  };
  if (target.empty()) {
    report.damaged_file = replacement->replace(fill);
  } else {
    fill(*open_backend(target, Access::Create));
  }
  return report;
}

}  // namespace wikicrawl
