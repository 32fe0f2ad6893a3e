#pragma once

#include <atomic>

#include "frontier/crawl_transaction.h"
#include "frontier/scope.h"
#include "importing/stored_pages.h"
#include "ingest/page_pipeline.h"

namespace wikicrawl {

/// One stored page on its way through the pipeline.
struct StoredPage {
  PageHead head;
  std::string damage{};  ///< Why its original cannot be read, or empty.
  std::optional<Fetched> extracted{};
  bool has_changed = false;
};

/// Extracts batches of stored pages again, on all cores. Wikitext is rendered with the store's templates.
class Reextractor {
 public:
  explicit Reextractor(Store& store);

  /// How many pages keep all cores busy between two commits.
  static std::size_t batch_size();

  /// In the order of `ids`. After a stop it leaves out those that it has not begun.
  std::vector<StoredPage> extract(std::span<const UrlId> ids, const std::atomic<bool>& stop);
  /// Writes them, and calls `also` in the same transaction.
  void commit(const std::vector<StoredPage>& pages, const std::function<void(CrawlTransaction&)>& also);

 private:
  void extract_one(StoredPage& page);

  Store& store_;
  const CrawlRecord crawl_;
  const Scope scope_;
  SharedSnapshot shared_;
  const std::function<RenderSource(const Wiki&)> render_source_;
  const PagePipeline pipeline_;
};

}  // namespace wikicrawl
