#pragma once

#include "search/derived_index.h"

namespace wikicrawl {

/// Builds a whole index in parts, on all cores, and merges them. Adding to one database would rewrite most of
/// it at each commit. Finished parts survive a kill.
class IndexParts {
 public:
  /// A store with fewer URLs needs no parts.
  static constexpr UrlId kIdsInAPart = 8192;

  /// `stamp` names the store and the kind's version. Parts with another one are discarded.
  IndexParts(const Store& store, const DerivedIndex::Kind& kind, std::string folder,
             const std::string& stamp);

  /// The index holds the store's changes at least up to this one.
  [[nodiscard]] std::uint64_t last_change() const { return last_change_; }
  /// Returns the path of the merged database, or nothing if `progress` has stopped it.
  std::optional<std::string> build(const DerivedIndex::Progress& progress) const;

 private:
  /// False if it was stopped.
  bool write_part(UrlId first, const std::string& path, const std::function<bool(UrlId done)>& go_on) const;

  const Store& store_;
  const DerivedIndex::Kind& kind_;
  std::string folder_;
  std::uint64_t last_change_ = 0;
  UrlId last_id_ = 0;
};

/// Keeps snapshots short, as an open one stops a crawl's store from growing and from reusing space.
inline constexpr std::size_t kPagesInASnapshot = 500;
/// Xapian holds a commit's terms in memory.
inline constexpr std::size_t kTermsInACommit = 2'000'000;

}  // namespace wikicrawl
