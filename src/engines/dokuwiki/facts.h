#pragma once

#include "engines/page_facts.h"
#include "engines/page_metadata.h"

namespace wikicrawl::dokuwiki {

bool is_dokuwiki_page(const PageMetadata& metadata);
const html::Node& find_content(const html::Node& root);
void add_facts(const PageMetadata& metadata, const Url& url, PageFacts& facts);

}  // namespace wikicrawl::dokuwiki
