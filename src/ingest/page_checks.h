#pragma once

#include "extract/extractor.h"
#include "ingest/page_pipeline.h"

// Whether a document is the page that it should be. Both checks return nothing if it is.
namespace wikicrawl {

std::optional<Unusable> check_body(const Document& document, const Inflated& body);
std::optional<Unusable> check_page(const Document& document, const ParsedPage& parsed);
/// `wanted` is the crawl's --variant.
std::optional<Unusable> check_variant(const Document& document, const PageFacts& facts,
                                      const std::string& wanted);

/// Where the page redirects to, if it is little more than a meta refresh.
std::optional<Url> meta_redirect(const ParsedPage& parsed, const Url& url);

/// Whether a 404 or 410 has a wiki's "no such page" as its body.
bool is_wikis_own_404(const Response& response);
/// Whether it is neither the requested title nor a wiki redirect from that.
bool is_other_page(const Url& requested, const PageFacts& facts);

/// A hash that ignores request ids, addresses and times, which a challenge page may show.
std::uint64_t signature_of(std::string_view title, std::string_view text);

}  // namespace wikicrawl
