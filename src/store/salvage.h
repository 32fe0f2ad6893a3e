#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>

#include "store/backend.h"

namespace wikicrawl {

/// What could not be read of a damaged store.
struct Losses {
  std::array<bool, kTableCount> tables{};  ///< Those that lack a record, or may.
  bool structure = false;                  ///< A header or the list of free space is damaged.
  bool last_commit = false;                ///< It may have been lost.

  [[nodiscard]] bool in(Table table) const { return tables.at(static_cast<std::size_t>(table)); }
  [[nodiscard]] bool any() const { return structure || has(tables, true); }
};

/// A store's records as its backend finds them, with no trust in any.
class RawRecords {
 public:
  /// `table` is nothing for a record that was cut off from its table.
  using Visit =
      std::function<void(std::optional<Table> table, std::string_view key, std::string_view stored)>;
  using VisitValue = std::function<void(std::string_view key, std::string_view stored)>;

  struct Findings {
    Losses losses;
    std::array<std::optional<std::uint64_t>, kTableCount> expected;  ///< The backend's counts of records.
  };

  virtual ~RawRecords() = default;

  /// Only checksums let a caller place the records that come without a table.
  virtual Findings scan(bool has_checksums, const Visit& visit) const = 0;
  /// Table::Values as of the last commit, and then as of the one before, if the backend keeps that.
  virtual void scan_values(const VisitValue& visit) const = 0;
};

/// Visits each record that is readable and, where it has a checksum, right. Values come without checksums.
/// A lost record of Table::Values may come as it was one commit earlier.
Losses salvage(const std::string& location,
               const std::function<void(Table, std::string_view key, std::string_view value)>& visit);

}  // namespace wikicrawl
