#include "store/postgres/sql_keys.h"

#include <fmt/format.h>

#include "base/sorter.h"

namespace wikicrawl::postgres {
namespace {

constexpr std::size_t kMostKnownBytes = 16 << 20;
constexpr std::size_t kBytesOfAnItem = 128;

/// Sorts after every key that starts with `prefix`, as no key is this long.
std::string end_of(std::string_view prefix) { return std::string(prefix) + std::string(512, '\xFF'); }

}  // namespace

std::string table_name(Table table) { return '"' + replace_all(spec_of(table).name, "-", "_") + '"'; }

void SqlKeys::flush_if_over_limit() const {
  if (bytes_ < kMostKnownBytes) return;
  flush();
  known_ = {};
  bytes_ = 0;
}

std::optional<std::string_view> SqlKeys::get(Table table, std::string_view key) const {
  auto found = known(table).values.find(key);
  if (found == known(table).values.end()) {
    std::string own_key(key);
    flush_if_over_limit();
    const Rows rows =
        connection_.query("SELECT value FROM " + table_name(table) + " WHERE key = $1", {own_key});
    found = known(table)
                .values
                .emplace(std::move(own_key),
                         rows.size() > 0 ? std::optional<std::string>(rows.at(0)) : std::nullopt)
                .first;
    bytes_ += kBytesOfAnItem + (found->second ? found->second->size() : 0);
  }
  return found->second ? std::optional<std::string_view>(*found->second) : std::nullopt;
}

void SqlKeys::prefetch(Table table, const Strings& keys) const {
  flush_if_over_limit();
  auto& values = known(table).values;
  std::vector<std::string_view> unknown;
  for (const std::string& key : keys) {
    if (!values.contains(key)) unknown.push_back(key);
  }
  if (unknown.empty()) return;
  const Rows rows = connection_.query("SELECT key, value FROM " + table_name(table) + " WHERE key = ANY($1)",
                                      {array_of(unknown)});
  for (int row = 0; row < rows.size(); ++row)
    bytes_ += values.emplace(rows.at(row), rows.at(row, 1)).first->second->size();
  for (const std::string_view key : unknown) values.try_emplace(std::string(key));
  bytes_ += unknown.size() * kBytesOfAnItem;
}

void SqlKeys::scan_from(Table table, std::string_view prefix, std::string_view first,
                        const Visit& visit) const {
  // Most scans stop after a few keys, so the batches start small.
  const int most = table == Table::Originals || table == Table::Texts || table == Table::RawPages ? 64 : 4096;
  const std::string statement =
      "SELECT key, value FROM " + table_name(table) + " WHERE key >= $1 AND key <= $2 ORDER BY key LIMIT $3";
  const std::string end = end_of(prefix);
  std::string from(first);
  for (int limit = 8;; limit = std::min(limit * 8, most)) {
    flush(table);
    const Rows rows =
        connection_.query(statement, {from, end, number_key(static_cast<std::uint64_t>(limit))});
    for (int row = 0; row < rows.size(); ++row) {
      if (!visit(rows.at(row), rows.at(row, 1))) return;
    }
    if (rows.size() < limit) return;
    from = std::string(rows.at(limit - 1)) + '\0';
  }
}

void SqlKeys::scan_firsts(Table table, std::size_t prefix_size, const Visit& visit) const {
  flush(table);
  const Rows rows = connection_.query(fmt::format(R"(WITH RECURSIVE firsts AS (
      (SELECT key, value FROM {0} ORDER BY key LIMIT 1) UNION ALL
      SELECT later.key, later.value FROM firsts, LATERAL (
        SELECT key, value FROM {0} WHERE key > substring(firsts.key FOR {1}) || '\xff'::bytea ORDER BY key LIMIT 1) later)
    SELECT key, value FROM firsts)",
                                                  table_name(table), prefix_size),
                                      {});
  for (int row = 0; row < rows.size() && visit(rows.at(row), rows.at(row, 1));) ++row;
}

void SqlKeys::set(Table table, std::string_view key, std::optional<std::string> value) {
  std::string own_key(key);
  flush_if_over_limit();
  bytes_ += (2 * kBytesOfAnItem) + (value ? value->size() : 0);
  known(table).values.insert_or_assign(own_key, std::move(value));
  known(table).unsent.insert(std::move(own_key));
}

std::optional<std::string_view> SqlKeys::put_if_new(Table table, std::string_view key,
                                                    std::string_view value) {
  const auto earlier = get(table, key);
  if (!earlier) put(table, key, value);
  return earlier;
}

void SqlKeys::clear(Table table) {
  known(table) = {};
  connection_.run("DELETE FROM " + table_name(table));
}

void SqlKeys::flush(Table table) const {
  Known& of_table = known(table);
  if (of_table.unsent.empty()) return;
  std::vector<std::string_view> erased;
  std::vector<std::string_view> keys;
  std::vector<std::string_view> values;
  for (const std::string& key : of_table.unsent) {
    const std::optional<std::string>& value = of_table.values.find(key)->second;
    (value ? keys : erased).push_back(key);
    if (value) values.push_back(*value);
  }
  connection_.query(fmt::format(R"(WITH erased AS (DELETE FROM {0} WHERE key = ANY($1))
      INSERT INTO {0} SELECT * FROM unnest($2::bytea[], $3::bytea[]) ON CONFLICT (key) DO UPDATE SET value = excluded.value)",
                                table_name(table)),
                    {array_of(erased), array_of(keys), array_of(values)});
  of_table.unsent.clear();
}

void SqlKeys::flush() const {
  for (std::size_t table = 0; table < kTableCount; ++table) flush(static_cast<Table>(table));
}

}  // namespace wikicrawl::postgres
