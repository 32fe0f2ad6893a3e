#include "store/salvage.h"

#include <map>

#include "base/error.h"
#include "store/checksums.h"
#include "store/errors.h"
#include "store/lmdb/raw_records.h"

namespace wikicrawl {
namespace {

/// For a server, which guards its own pages.
class ServedRecords final : public RawRecords {
 public:
  explicit ServedRecords(const std::string& location) : store_(open_backend(location, Access::Read)) {}

  Findings scan(bool /*has_checksums*/, const Visit& visit) const override {
    Findings findings;
    const std::uint32_t format = read_format(*store_->read_keys(), store_->location());
    for (const TableSpec& table : kTables) {
      if (table.since_format > format) continue;
      store_->read_keys()->scan(table.table, "", [&](std::string_view key, std::string_view stored) {
        visit(table.table, key, stored);
        return true;
      });
    }
    return findings;
  }

  void scan_values(const VisitValue& visit) const override {
    store_->read_keys()->scan(Table::Values, "", [&](std::string_view key, std::string_view stored) {
      visit(key, stored);
      return true;
    });
  }

 private:
  std::unique_ptr<Backend> store_;
};

using Values = std::map<std::string, Strings, std::less<>>;  ///< Each one's copies, the newest first.

std::optional<Table> table_by_checksum(std::string_view key, std::string_view stored) {
  for (const TableSpec& table : kTables) {
    if (verified(table.table, key, stored)) return table.table;
  }
  return std::nullopt;
}

ChecksumRange checksums_of(const RawRecords& records, const Values& values, const std::string& location) {
  const auto newest = [&](std::string_view key) {
    const auto found = values.find(key);
    return found == values.end() ? std::nullopt : std::optional<std::string_view>(found->second.front());
  };
  const std::int64_t format = parse_integer(newest(kFormatKey).value_or("")).value_or(0);
  bool has_checksums = std::ranges::any_of(values, [](const auto& value) {
    return verified(Table::Values, value.first, value.second.front()).has_value();
  });
  if (values.empty()) {
    records.scan(true, [&](std::optional<Table> /*table*/, std::string_view key, std::string_view stored) {
      has_checksums = has_checksums || table_by_checksum(key, stored);
    });
  }
  if (format > kStoreFormat) {
    throw NewerStore(
        fmt::format("the store {} has format {}, which a newer wikicrawl wrote", location, format),
        "Upgrade wikicrawl.");
  }
  if (!has_checksums) return {1, std::nullopt};
  return {format < 3 ? kStoreFormat : static_cast<std::uint32_t>(format), newest(kMigrationKey)};
}

}  // namespace

Losses salvage(const std::string& location,
               const std::function<void(Table, std::string_view, std::string_view)>& visit) {
  const std::unique_ptr<RawRecords> records =
      is_on_postgres(location) ? std::make_unique<ServedRecords>(location) : lmdb::raw_records(location);
  Values values;
  records->scan_values(
      [&](std::string_view key, std::string_view stored) { values[std::string(key)].emplace_back(stored); });
  const ChecksumRange checksums = checksums_of(*records, values, location);

  std::array<std::uint64_t, kTableCount> found{};
  std::array<bool, kTableCount> has_bad_record{};
  const auto take = [&](Table table, std::string_view key, std::string_view stored) {
    const auto value = checksums.covers(table, key) ? verified(table, key, stored) : std::optional(stored);
    if (value && !is_plain_value(table, key)) visit(table, key, *value);
    return value.has_value();
  };
  RawRecords::Findings findings =
      records->scan(checksums.covers(kTables.back().table, "\xFF"),
                    [&](std::optional<Table> table, std::string_view key, std::string_view stored) {
                      if (!table || (checksums.covers(*table, key) && !verified(*table, key, stored))) {
                        if (const auto other = table_by_checksum(key, stored)) table = other;
                      }
                      if (!table) return;
                      const auto index = static_cast<std::size_t>(*table);
                      if (!take(*table, key, stored)) {
                        has_bad_record.at(index) = true;
                        return;
                      }
                      ++found.at(index);
                      if (*table == Table::Values) values.erase(std::string(key));
                    });

  Losses& losses = findings.losses;
  for (std::size_t i = 0; i < kTableCount; ++i) {
    losses.structure |= losses.tables[i];
    // Leaves that were found without their branch leave nothing lost.
    losses.tables[i] =
        findings.expected[i] ? found[i] != *findings.expected[i] : losses.tables[i] || has_bad_record[i];
  }
  for (const auto& [key, copies] : losses.in(Table::Values) ? values : Values{}) {
    for (auto copy = copies.begin(); copy != copies.end() && !take(Table::Values, key, *copy);) ++copy;
  }
  return losses;
}

}  // namespace wikicrawl
