#pragma once

#include "extract/extractor.h"
#include "ingest/source_page.h"
#include "model/crawl_record.h"
#include "model/fetch_result.h"

// What of a page enters the corpus, by what the page says of itself.
namespace wikicrawl {

/// Returns why a page is left out, or nothing if it is kept.
std::optional<Skip> skip_for(const PageFacts& facts, const SourcePage& page, const ScopeSettings& scope);

/// Takes the links out of `parsed`.
PageLinks links_to_follow(ParsedPage& parsed, const Url& url, const ScopeSettings& scope);

}  // namespace wikicrawl
