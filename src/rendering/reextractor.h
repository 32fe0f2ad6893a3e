#pragma once

#include <atomic>

#include "frontier/crawl_transaction.h"
#include "frontier/scope.h"
#include "ingest/page_pipeline.h"
#include "rendering/stored_pages.h"
#include "rendering/workers/worker_pool.h"

namespace wikicrawl {

/// One stored page on its way through the pipeline.
struct StoredPage {
  PageHead head;
  std::uint64_t generation = 0;  ///< Of the snapshot that it is rendered from.
  std::string damage{};          ///< Why its original cannot be read, or empty.
  std::optional<Fetched> extracted{};
  bool has_changed = false;
  bool is_unaffected = false;  ///< Nothing that its rendering has read has changed, so it was not rendered.
};

/// Extracts batches of stored pages again, on all cores. Wikitext is rendered with the store's templates.
class Reextractor {
 public:
  enum class Work : std::uint8_t { All, OnlyAffected };

  Reextractor(Store& store, Work work, std::function<bool()> is_stopped);

  /// Returns how many pages keep all cores busy between two commits. It follows how long the last batch took.
  [[nodiscard]] std::size_t batch_size() const { return batch_size_; }

  /// Extracts the pages, in the order of `ids`. After a stop it returns only those before the first that it
  /// has not done.
  std::vector<StoredPage> extract(std::span<const UrlId> ids);
  /// Writes the pages, and calls `also` in the same transaction.
  void commit(const std::vector<StoredPage>& pages, const std::function<void(CrawlTransaction&)>& also);

 private:
  /// Returns false if it was stopped.
  bool extract_one(StoredPage& page);
  [[nodiscard]] std::string read_part(const PageHead& head, PagePart part);
  [[nodiscard]] bool is_unaffected(const PageHead& head);

  Store& store_;
  const CrawlRecord crawl_;
  const Scope scope_;
  SharedSnapshot shared_;
  const std::function<bool()> is_stopped_;
  /// Keeps the workers alive from one pipeline to the next.
  const std::shared_ptr<workers::WorkerPool> workers_ = workers::WorkerPool::shared();
  std::optional<PagePipeline> pipeline_;
  std::uint64_t generation_ = 0;  ///< Of the templates that the pipeline has cached.
  const Work work_;
  std::optional<ChangedInputs> changed_inputs_;
  std::size_t batch_size_;
};

}  // namespace wikicrawl
