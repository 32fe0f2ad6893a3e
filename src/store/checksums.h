#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "store/backend.h"

namespace wikicrawl {

// From format 3 on, each value ends in a checksum of its table, its key and itself.

std::string with_checksum(Table table, std::string_view key, std::string_view value);

/// Returns the value without its checksum, or nothing if that is wrong.
std::optional<std::string_view> verified(Table table, std::string_view key, std::string_view stored);

/// Which records of a store have a checksum: none, all, or during the migration those up to its position.
class ChecksumRange {
 public:
  /// Works out which records have checksums. `migration` is the value of kMigrationKey.
  ChecksumRange(std::uint32_t format, std::optional<std::string_view> migration);

  [[nodiscard]] bool covers(Table table, std::string_view key) const;

  /// Returns the migration's position once it has done this record.
  static std::string position_at(Table table, std::string_view key);

 private:
  bool covers_all_;
  std::string position_;
};

/// Returns whether it is one of the plain-text values that every release must be able to read.
bool is_plain_value(Table table, std::string_view key);

}  // namespace wikicrawl
