#include "store/versioned_keys.h"

namespace wikicrawl {

VersionedKeys::VersionedKeys(KeyValues& stored, const std::string& location)
    : stored_(stored), format_(read_format(stored, location)) {}

std::optional<std::string_view> VersionedKeys::get(Table table, std::string_view key) const {
  return has_table(table) ? stored_.get(table, key) : std::nullopt;
}

void VersionedKeys::scan_from(Table table, std::string_view prefix, std::string_view first,
                              const Visit& visit) const {
  if (has_table(table)) stored_.scan_from(table, prefix, first, visit);
}

void VersionedKeys::scan_firsts(Table table, std::size_t prefix_size, const Visit& visit) const {
  if (has_table(table)) stored_.scan_firsts(table, prefix_size, visit);
}

void VersionedKeys::prefetch(Table table, const Strings& keys) const {
  if (has_table(table)) stored_.prefetch(table, keys);
}

void VersionedKeys::put(Table table, std::string_view key, std::string_view value) {
  stored_.put(table, key, value);
}

std::optional<std::string_view> VersionedKeys::put_if_new(Table table, std::string_view key,
                                                          std::string_view value) {
  return stored_.put_if_new(table, key, value);
}

}  // namespace wikicrawl
