#pragma once

#include "store/store.h"

namespace wikicrawl {

/// Appends to the list of changes, which the search index, the backlinks and OpenSearch follow.
class ChangeLog {
 public:
  ChangeLog(Transaction& store, Counters& counters) : store_(store), counters_(counters) {}

  /// The URL's page, links or redirect changed.
  void add(UrlId id) {
    if (std::exchange(last_, id) != id) store_.put_change(++counters_.last_change, id);
  }

 private:
  Transaction& store_;
  Counters& counters_;
  UrlId last_ = 0;
};

}  // namespace wikicrawl
