#pragma once

#include <memory_resource>
#include <stdexcept>
#include <variant>

#include "model/data_reads.h"
#include "wikitext/lua/layout.h"

namespace wikicrawl::wikitext {

class DataTree;
struct DataTable;
using DataValue = std::variant<bool, double, std::string_view, DataTable*>;

/// A table from mw.loadData. It lies outside Lua's heap, so it outlasts the call and the sandbox that made
/// it.
struct DataTable {
  struct Entry {
    DataValue key;
    DataValue value;
  };

  /// Returns the entry with this key, or null.
  const Entry* find(const DataValue& key);

  std::span<Entry> entries;   ///< In the order of `next`.
  std::size_t list_size = 0;  ///< So many first entries have the keys 1, 2 and so on.
  std::span<std::uint32_t>
      index;  ///< A hash table of the other entries' places, from 1. Filled at first use.
  bool is_indexed = false;
  // See data_digests.h.
  const DataTree* tracked_in = nullptr;  ///< Null unless reads of its keys are noted.
  std::uint64_t path = 0;                ///< A hash of the keys that lead to it.
  std::uint64_t digest = 0;              ///< Of all its contents, unless it is tracked.
};

/// A read of some key of a tree's tables.
struct KeyRead {
  struct Hash {
    std::size_t operator()(const KeyRead& read) const {
      return (reinterpret_cast<std::uintptr_t>(read.tree) >> 4U) + read.key;
    }
  };

  const DataTree* tree;
  DataKey key;

  bool operator==(const KeyRead&) const = default;
};

/// Returns a hash that is the same in every run. The key must not be a table.
std::uint64_t hash_of_key(const DataValue& key);

/// The value cannot be data. The message is for the module that has asked for it.
struct NotData : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A copy of a Lua table, and of all that it holds.
class DataTree {
 public:
  /// Throws NotData.
  explicit DataTree(const layout::Value& value);

  [[nodiscard]] DataTable& root() { return *root_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  class Copier;

  std::pmr::monotonic_buffer_resource memory_;
  std::size_t bytes_ = 0;
  DataTable* root_ = nullptr;
};

}  // namespace wikicrawl::wikitext
