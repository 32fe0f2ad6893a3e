#pragma once

#include <string>
#include <vector>

#include "base/json_writer.h"
#include "search/derived_index.h"

namespace wikicrawl {

extern const DerivedIndex::Kind kTextIndex;

struct SearchQuery {
  static constexpr std::uint64_t kMostResults = 1000;
  static constexpr std::uint64_t kFurthest = 100'000;
  std::string text;
  std::string lang;
  std::uint64_t limit = 10;
  std::uint64_t offset = 0;

  /// Throws a usage Error.
  void check() const;
};

struct SearchHit {
  std::string url;
  std::string title;
  Strings snippet;  ///< Alternating plain and matching parts, starting with a plain one.
  double score = 0;
};

struct SearchResult {
  std::uint64_t total = 0;
  bool total_is_exact = true;
  std::vector<SearchHit> hits;
};

/// `index` must be a kTextIndex. Throws a usage Error for a query that cannot be parsed.
SearchResult search(const DerivedIndex& index, const Snapshot& snapshot, const SearchQuery& query);
Json search_json(const SearchResult& result);

}  // namespace wikicrawl
