#pragma once

#include "frontier/crawl_transaction.h"

// --titles. The list is saved in the store at once, in pieces, so that --resume does not need the file. Its
// titles become URLs when the wiki's layout is known.
namespace wikicrawl {

struct TitleList {
  /// Throws Error if the file cannot be read.
  TitleList(const std::string& path, bool user_says_whole);

  Strings pieces;  ///< Compressed.
  std::string digest;
  bool is_whole_wiki = false;  ///< The user says so, or it has the name and heading of Wikimedia's file.
};

/// Does nothing if it is the list that was saved last.
void save_titles(CrawlTransaction& txn, const TitleList& list);

/// Queues the next piece. Bare titles are those of the wiki at `origin`. Returns whether more are left.
bool queue_saved_titles(CrawlTransaction& txn, const std::string& origin, const CrawlRecord& crawl);

}  // namespace wikicrawl
