#pragma once

#include <deque>

#include "frontier/crawl_transaction.h"
#include "importing/batch_reader.h"
#include "importing/conversion.h"
#include "importing/file_set.h"

namespace wikicrawl {

/// Makes the store equal the newest whole dump, in whichever order dumps are imported. A newer one overrules
/// stored revisions, and at its end removes the pages that it lacks. An older one brings back no page.
class WholeDump {
 public:
  /// Begins one file of the dump; it does nothing unless that `is_whole`. If the file's name does not show
  /// that it is newer than the store, it reads the files once for their newest edit.
  WholeDump(const Snapshot& store, const BatchReader& file, const FileSet& files, const std::string& origin,
            const std::string& subject, bool is_whole, const std::function<bool()>& should_stop);

  /// Returns whether the store has noted the pages that an interrupted import of this file has read.
  [[nodiscard]] bool may_resume() const { return may_resume_; }
  [[nodiscard]] bool is_older_than_store() const { return age_ == Age::Older; }
  /// Returns the time up to which the file overrules the store, or 0.
  [[nodiscard]] std::int64_t overrules_until(std::int64_t newest_edit) const;
  /// Returns whether the store has a later word on the page than this file, if only that it does not exist.
  [[nodiscard]] bool is_outdated(const Snapshot& store, const ConvertedPage& page) const;
  [[nodiscard]] bool is_outdated(const CrawlTransaction& txn, const PackedRawPage& page) const;

  /// Notes the pages of one commit. `is_first` is for the commit that begins the file.
  void note_pages(CrawlTransaction& txn, const std::deque<ConvertedPage>& pages, bool is_first) const;
  /// Ends a file that is imported to its end. Returns the number of pages that it has removed.
  std::uint64_t finish_file(CrawlTransaction& txn, const Wikis& wikis, std::int64_t newest_edit) const;

 private:
  enum class Age : std::uint8_t { Unknown, Newer, Older };

  [[nodiscard]] Age compare(const ChangeFeed& feed) const;

  const std::string name_;
  const bool is_vouched_for_;
  const bool is_xml_;
  bool is_whole_;
  OpenDump dump_;
  bool is_begun_ = false;  ///< The store has it as its open dump.
  bool may_resume_ = true;
  Age age_ = Age::Unknown;
  std::int64_t refreshed_at_ = 0;  ///< Up to then, the wiki's API has told the store of all changes.
  std::int64_t store_time_ = 0;    ///< Up to then, the store knows the whole wiki.
  bool has_templates_ = false;
};

}  // namespace wikicrawl
