#pragma once

#include "wikitext/lua/data_table.h"

namespace wikicrawl::wikitext {

/// Stands for all of a module's data.
inline constexpr DataKey kAllKeys = 0;

/// Returns the number by which a read of this key in a tracked table is noted.
DataKey number_of_key(const DataTable& table, const DataValue& key);
/// Returns the number by which a loop over a tracked table is noted.
DataKey number_of_loop(const DataTable& table);

/// Digests of a data module's values, by the numbers of their keys. A small table counts as one value. The
/// root and the large tables are tracked, which means that each of their keys counts by itself.
class DataDigests {
 public:
  /// Also marks the tracked tables.
  explicit DataDigests(DataTree& tree);

  /// Returns 0 if no key has that number.
  [[nodiscard]] std::uint64_t of(DataKey number) const;

 private:
  class Visitor;

  std::vector<std::pair<DataKey, std::uint64_t>> digests_;  ///< Sorted, and each number once.
};

}  // namespace wikicrawl::wikitext
