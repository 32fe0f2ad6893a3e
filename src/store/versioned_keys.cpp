#include "store/versioned_keys.h"

#include "base/error.h"
#include "store/errors.h"

namespace wikicrawl {

VersionedKeys::VersionedKeys(KeyValues& stored, const std::string& location)
    : stored_(stored),
      format_(read_format(stored, location)),
      checksums_(format_, stored.get(Table::Values, kMigrationKey)) {}

std::string_view VersionedKeys::unwrap(Table table, std::string_view key, std::string_view stored) const {
  if (!checksums_.covers(table, key)) return stored;
  const auto value = verified(table, key, stored);
  if (!value)
    fail_damaged(fmt::format("a record in the store's table '{}' is damaged", spec_of(table).name),
                 kRepairAdvice);
  return *value;
}

std::optional<std::string_view> VersionedKeys::get(Table table, std::string_view key) const {
  const auto stored = has_table(table) ? stored_.get(table, key) : std::nullopt;
  return stored ? std::optional(unwrap(table, key, *stored)) : std::nullopt;
}

void VersionedKeys::scan_from(Table table, std::string_view prefix, std::string_view first,
                              const Visit& visit) const {
  if (!has_table(table)) return;
  stored_.scan_from(table, prefix, first, [&](std::string_view key, std::string_view stored) {
    return visit(key, unwrap(table, key, stored));
  });
}

void VersionedKeys::scan_firsts(Table table, std::size_t prefix_size, const Visit& visit) const {
  if (!has_table(table)) return;
  stored_.scan_firsts(table, prefix_size, [&](std::string_view key, std::string_view stored) {
    return visit(key, unwrap(table, key, stored));
  });
}

std::optional<std::uint64_t> VersionedKeys::recorded_count(Table table) const {
  return has_table(table) ? stored_.recorded_count(table) : std::nullopt;
}

void VersionedKeys::prefetch(Table table, const Strings& keys) const {
  if (has_table(table)) stored_.prefetch(table, keys);
}

void VersionedKeys::put(Table table, std::string_view key, std::string_view value) {
  if (!checksums_.covers(table, key)) return stored_.put(table, key, value);
  stored_.put(table, key, with_checksum(table, key, value));
}

std::optional<std::string_view> VersionedKeys::put_if_new(Table table, std::string_view key,
                                                          std::string_view value) {
  const auto earlier = stored_.put_if_new(
      table, key, checksums_.covers(table, key) ? with_checksum(table, key, value) : std::string(value));
  return earlier ? std::optional(unwrap(table, key, *earlier)) : std::nullopt;
}

}  // namespace wikicrawl
