#pragma once

#include "frontier/url_queue.h"
#include "model/fetch_result.h"

namespace wikicrawl {

/// Writes the links between URLs.
class LinkTable {
 public:
  LinkTable(Transaction& store, UrlQueue& queue, ChangeLog& changes)
      : store_(store), queue_(queue), changes_(changes) {}

  /// Replaces the page's links, and discovers their targets.
  void put(const UrlRecord& page, const PageLinks& links);
  void erase(UrlId page) { replace(page, {}); }

 private:
  void replace(UrlId page, const std::vector<UrlId>& targets);

  Transaction& store_;
  UrlQueue& queue_;
  ChangeLog& changes_;
};

}  // namespace wikicrawl
