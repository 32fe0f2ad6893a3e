#pragma once

#include <optional>

#include "store/store.h"

namespace wikicrawl {

/// A set of pages that a source has named so far, kept in the store until the source ends. What it then lacks
/// is absent from the source. A page is the hash of its URL or of its raw page's key.
class SeenPages {
 public:
  SeenPages(Transaction& store, const std::string& name) : store_(store), name_("seen " + name) {}

  void add(const std::vector<std::uint64_t>& pages);
  /// Returns the hashes, sorted. Nothing if add() was never called, or damage has cost a part.
  [[nodiscard]] std::optional<std::vector<std::uint64_t>> read() const;
  void clear();

 private:
  [[nodiscard]] std::int64_t parts() const { return parse_integer(store_.value(name_)).value_or(0); }
  [[nodiscard]] std::string key_of(std::int64_t part) const { return name_ + " " + std::to_string(part); }

  Transaction& store_;
  const std::string name_;
};

}  // namespace wikicrawl
