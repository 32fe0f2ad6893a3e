#pragma once

#include "frontier/change_log.h"

namespace wikicrawl {

/// Writes pages, and keeps the counters in step with them.
class PageTable {
 public:
  PageTable(Transaction& store, Counters& counters, ChangeLog& changes)
      : store_(store), counters_(counters), changes_(changes) {}

  void put(const UrlRecord& record, const PackedPage& page);
  /// For a page that another extraction gives the same result for. That is no change.
  void note_extraction(PageHead head, std::uint32_t version, const Rendering& rendering);
  /// Does nothing if the URL has no page.
  void erase(UrlId id);

 private:
  void count(const PageHead& head, bool is_outside, int change);

  Transaction& store_;
  Counters& counters_;
  ChangeLog& changes_;
};

}  // namespace wikicrawl
