#pragma once

#include <string>
#include <vector>

#include "search/derived_index.h"
#include "wikicrawl/search.h"

namespace wikicrawl {

extern const DerivedIndex::Kind kTextIndex;

struct SearchQuery {
  static constexpr std::uint64_t kMostResults = SearchOptions::kMaxLimit;
  static constexpr std::uint64_t kFurthest = SearchOptions::kMaxOffset;
  std::string text;
  std::string lang;
  std::uint64_t limit = 10;
  std::uint64_t offset = 0;

  /// Throws a usage Error if the query is empty or out of range.
  void check() const;
};

/// Runs the query on a kTextIndex. Throws a usage Error for a query that cannot be parsed.
SearchResult search(const DerivedIndex& index, const Snapshot& snapshot, const SearchQuery& query);
}  // namespace wikicrawl
