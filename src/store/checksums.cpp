#include "store/checksums.h"

#include "base/hash.h"
#include "base/sorter.h"

namespace wikicrawl {
namespace {

constexpr std::uint32_t kFirstFormatWithChecksums = 3;
constexpr std::size_t kChecksumBytes = 4;

std::uint32_t checksum(Table table, std::string_view key, std::string_view value) {
  // The factors keep equal bytes in different places from cancelling out.
  return static_cast<std::uint32_t>(hash64(value) + (3 * hash64(key)) +
                                    (0x9E3779B1ULL * (static_cast<std::uint64_t>(table) + 1)));
}

}  // namespace

std::string with_checksum(Table table, std::string_view key, std::string_view value) {
  std::string stored;
  stored.reserve(value.size() + kChecksumBytes);
  stored.append(value).append(number_key(checksum(table, key, value), kChecksumBytes));
  return stored;
}

std::optional<std::string_view> verified(Table table, std::string_view key, std::string_view stored) {
  if (stored.size() < kChecksumBytes) return std::nullopt;
  const std::string_view value = stored.substr(0, stored.size() - kChecksumBytes);
  return read_number(stored.substr(value.size())) == checksum(table, key, value) ? std::optional(value)
                                                                                 : std::nullopt;
}

ChecksumRange::ChecksumRange(std::uint32_t format, std::optional<std::string_view> migration)
    : covers_all_(format > kFirstFormatWithChecksums || (format == kFirstFormatWithChecksums && !migration)),
      position_(format == kFirstFormatWithChecksums ? migration.value_or("") : "") {}

bool ChecksumRange::covers(Table table, std::string_view key) const {
  return !is_plain_value(table, key) &&
         (covers_all_ || (!position_.empty() && position_at(table, key) <= position_));
}

std::string ChecksumRange::position_at(Table table, std::string_view key) {
  return number_key(static_cast<std::uint64_t>(table), 1).append(key);
}

bool is_plain_value(Table table, std::string_view key) {
  return table == Table::Values && (key == kFormatKey || key == kMigrationKey || key == kUnfinishedCopyKey);
}

}  // namespace wikicrawl
