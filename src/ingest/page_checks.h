#pragma once

#include "extract/extractor.h"
#include "ingest/ingested.h"
#include "ingest/source_page.h"
#include "model/crawl_record.h"

namespace wikicrawl {

/// Checks that a page's bytes are whole. Returns nothing if they are.
std::optional<Failed> check_body(const SourcePage& source, const Inflated& body);

/// A parsed page, with what the checks compare it to.
struct CheckedPage {
  const SourcePage& source;
  const Url& url;
  const ParsedPage& parsed;
  const CrawlSettings& settings;
};

/// Checks that a page is an article. Returns nothing if it is, and else what came in its place.
std::optional<Ingested> check_page(const CheckedPage& page);

/// Returns the result of a wiki's own redirect to a title, as it was typed.
Redirected redirect_to(const Wiki& wiki, std::string_view typed_title, std::int64_t revision);

/// Returns whether a 404 or 410 has a wiki's "no such page" as its body.
bool is_wikis_own_404(const Response& response);

/// Returns whether the page is neither the requested title nor a wiki redirect from that.
bool is_other_page(const Url& requested, const PageFacts& facts);

/// Hashes a page without the request ids, addresses and times that a challenge page may show.
std::uint64_t signature_of(std::string_view title, std::string_view text);

}  // namespace wikicrawl
