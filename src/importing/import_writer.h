#pragma once

#include <deque>

#include "frontier/crawl_transaction.h"
#include "importing/batch_reader.h"
#include "importing/conversion.h"
#include "importing/file_set.h"
#include "importing/importer.h"
#include "importing/whole_dump.h"

namespace wikicrawl {

/// Commits one file's pages, together with how far the file has been read.
class ImportWriter {
 public:
  /// Makes the writer for one file. `crawl` must not change during a commit.
  ImportWriter(Store& store, const CrawlRecord& crawl, const BatchReader& file, FileSet files,
               std::string origin, const ImportedPage& first, const std::function<bool()>& should_stop);

  /// Returns the records that an interrupted import of the same file has committed.
  [[nodiscard]] std::uint64_t records_done_before() const { return records_done_before_; }

  /// Returns the settings that hold after the first commit. Those of an older dump change nothing.
  WikiSettings take_settings(const Wiki& wiki, const WikiSettings& seen);
  void commit(const std::deque<ConvertedPage>& pages, const ReadPosition& position);
  [[nodiscard]] const ImportProgress& progress() const { return progress_; }

 private:
  std::optional<PassedOver> write_page(CrawlTransaction& txn, const ConvertedPage& page,
                                       ImportProgress& progress) const;
  void write_raw_pages(CrawlTransaction& txn, const std::deque<ConvertedPage>& pages) const;
  void finish_file(CrawlTransaction& txn, const ReadPosition& position, ImportProgress& progress) const;
  void outdate_renderings(CrawlTransaction& txn, const Counters& before) const;
  ImportedFile& source_in(Sources& sources) const;
  void update_source(CrawlTransaction& txn, const ReadPosition& position,
                     const ImportProgress& progress) const;

  Store& store_;
  const CrawlRecord& crawl_;
  const BatchReader& file_;
  const FileSet files_;
  const Scope scope_;
  std::string origin_;
  std::string identity_;
  std::optional<std::pair<Wiki, WikiSettings>> new_settings_;
  const WholeDump whole_dump_;
  bool is_at_start_ = true;  ///< The next commit has the file's first record.
  std::uint64_t records_done_before_ = 0;
  bool is_known_whole_ = false;  ///< From an earlier import of the same file.
  std::int64_t newest_edit_ = 0;
  ImportProgress progress_;
};

}  // namespace wikicrawl
