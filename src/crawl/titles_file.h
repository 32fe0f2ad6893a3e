#pragma once

#include <string>

#include "frontier/listing_ledger.h"

// --titles. The list goes into the store at once, in pieces, so that the file is needed no more. Its
// titles become URLs when the wiki's layout is known.
namespace wikicrawl {

struct TitleList {
  /// Throws Error if the file cannot be read.
  explicit TitleList(const std::string& path);

  Strings pieces;  ///< Compressed.
  std::string digest;
  bool is_whole_wiki = false;  ///< It has the heading of Wikimedia's all-titles files.
};

/// Does nothing for a list that was stashed before.
void stash_titles(const TitleList& list, Transaction& transaction, ListingLedger& listings);

/// Queues the next piece on the site of `origin`. Returns whether more are left.
bool queue_stashed_titles(const std::string& origin, const Wikis& wikis, Transaction& transaction,
                          ListingLedger& listings);

}  // namespace wikicrawl
