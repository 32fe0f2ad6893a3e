#pragma once

#include "engines/mediawiki/titles.h"
#include "html/document.h"
#include "model/listing.h"

namespace wikicrawl::mediawiki {

/// Returns the members, subcategories and next pages that a category's page lists; not the links of its own
/// text.
ListingBatch read_category_page(const html::Node& root, const Url& base, const Wiki& wiki);

}  // namespace wikicrawl::mediawiki
