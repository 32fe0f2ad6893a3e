#pragma once

#include "extract/extractor.h"
#include "frontier/ledger.h"

// From an extracted page to its outcome, for whatever brought the page: a crawl, an import or reextract.
namespace wikicrawl {

/// Whether the page enters the corpus, and which of its links are followed. A stored page gets no
/// `original` here. `is_start` pages give their links even from another namespace.
Outcome admit_page(ParsedPage& parsed, const Url& asked, const Response& response, bool is_start,
                   const CrawlSettings& settings, bool follows_links);

/// The same for wikitext. Its links are not followed, as it does not tell which of them are red.
Outcome admit_wikitext(std::string_view wikitext, const std::string& title, const Wiki& wiki,
                       const CrawlSettings& settings);

}  // namespace wikicrawl
