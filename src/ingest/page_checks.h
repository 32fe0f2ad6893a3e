#pragma once

#include "extract/extractor.h"
#include "ingest/page_pipeline.h"

// Whether a document is the page that it should be. Both checks return nothing if it is.
namespace wikicrawl {

std::optional<Unusable> check_body(const Response& response, const Inflated& body);
std::optional<Unusable> check_page(const Document& document, const ParsedPage& parsed);

/// A hash that ignores request ids, addresses and times, which a challenge page may show.
std::uint64_t signature_of(std::string_view title, std::string_view text);

}  // namespace wikicrawl
