#pragma once

#include <set>
#include <vector>

#include "frontier/crawl_transaction.h"

namespace wikicrawl {

/// Divides the unrendered pages among workers. They claim batches from a shared cursor, which wraps around at
/// the last page. A claim needs no lease: pages that a dead worker had taken are still unrendered in the next
/// round.
class Claims {
 public:
  /// Replaces `ids` by the next batch.
  void claim_next(CrawlTransaction& txn, std::size_t most_pages);
  [[nodiscard]] bool are_all_done() const { return left == 0 || ends_without_work_ >= 2; }

  std::vector<UrlId> ids;
  std::set<UrlId> damaged;  ///< These are never claimed again.
  std::uint64_t left = 0;   ///< The unrendered pages of all workers together.

 private:
  int ends_without_work_ = 0;
};

}  // namespace wikicrawl
