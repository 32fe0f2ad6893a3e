#include "store/migrations.h"

#include "base/error.h"
#include "base/log.h"
#include "model/rate_group.h"

namespace wikicrawl {
namespace {

/// Does one transaction's share of a migration, after `position`, which is empty at first. Returns the next
/// position, or nothing when the migration is done.
using Step = std::optional<std::string> (*)(KeyValues& stored, Transaction& records,
                                            const std::string& position, std::size_t batch_size);

/// Format 1 kept one outage record for a whole rate group, within the group's record.
void move_outage_records(Transaction& records) {
  const CrawlRecord crawl = records.crawl();
  StringSet groups;
  for (const std::string& authority : crawl.sites) {
    const Url url = url_of_authority(authority);
    groups.insert(rate_group_of(url));
    OutageRecord outages = records.rate_group(rate_group_of(url)).format_1_outages;
    records.put_outages(site_of(url), outages);
  }
  for (const std::string& name : groups) {
    RateGroupRecord group = records.rate_group(name);
    group.format_1_outages = {};
    records.put_rate_group(name, group);
  }
}

std::optional<std::string> to_format_2(KeyValues& /*stored*/, Transaction& records,
                                       const std::string& /*position*/, std::size_t /*batch_size*/) {
  move_outage_records(records);
  return std::nullopt;
}

/// The first leads from format 1 to 2.
constexpr std::array<Step, kStoreFormat - 1> kMigrations{to_format_2};

/// A worker of an older release would go on writing in its own format.
void require_no_workers(const Backend& store, const Snapshot& records, Instant now) {
  for (const WorkerRecord& worker : records.fleet().workers) {
    if (worker.expires <= now) continue;
    fail(
        "the store {} needs an upgrade of its format, but the worker {} is running. Stop every worker; a "
        "killed "
        "one counts until its lease ends.",
        store.location(), worker.name);
  }
}

bool is_current(const KeyValues& stored, const std::string& location) {
  return read_format(stored, location) == kStoreFormat && !stored.get(Table::Values, kMigrationKey);
}

}  // namespace

void migrate(Backend& store, std::size_t batch_size) {
  const std::string& location = store.location();
  if (is_current(*store.read_keys(), location)) return;
  log::info("upgrading {} to format {}, which older releases cannot read", location, kStoreFormat);
  for (bool is_done = false; !is_done;) {
    const Instant now = store.shared_time().value_or(Instant::max());
    store.write_keys([&](KeyValues& stored) {
      is_done = is_current(stored, location);  // Workers may be doing this together.
      if (is_done) return;
      const std::uint32_t format = read_format(stored, location);
      const std::optional<std::string> position(stored.get(Table::Values, kMigrationKey));
      const std::unique_ptr<Transaction> records = records_in(stored, location);
      if (!position) {
        // The format is raised first, so that older programs keep away from a half-migrated store.
        require_no_workers(store, *records, now);
        stored.put(Table::Values, kFormatKey, std::to_string(format + 1));
        stored.put(Table::Values, kMigrationKey, "");
      } else if (const auto next = kMigrations.at(format - 2)(stored, *records, *position, batch_size)) {
        stored.put(Table::Values, kMigrationKey, *next);
      } else {
        stored.erase(Table::Values, kMigrationKey);
      }
    });
  }
}

}  // namespace wikicrawl
