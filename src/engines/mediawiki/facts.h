#pragma once

#include "engines/page_facts.h"
#include "engines/page_metadata.h"

namespace wikicrawl::mediawiki {

/// Also true for MediaWiki's content within another site's page.
bool is_mediawiki_page(const PageMetadata& metadata);

void add_facts(const PageMetadata& metadata, const Url& url, PageFacts& facts);

}  // namespace wikicrawl::mediawiki
