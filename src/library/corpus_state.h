#pragma once

#include <atomic>

#include "store/store.h"
#include "wikicrawl/corpus.h"

namespace wikicrawl {

struct Corpus::State {
  /// Brings the index up to date, unless indexing is manual. Call it before taking a snapshot, so that the
  /// snapshot has every indexed page.
  void prepare(const Corpus& corpus, Index index, bool rebuild = false) const;

  std::string location;
  std::shared_ptr<const Store> store;
  Observer observer;
  Indexing indexing;
  mutable std::atomic<bool> has_told_verdict = false;  ///< To a query, of which there may be very many.
};

}  // namespace wikicrawl
