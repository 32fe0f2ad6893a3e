#pragma once

#include "base/json_writer.h"
#include "wikicrawl/extract.h"
#include "wikicrawl/page.h"
#include "wikicrawl/search.h"
#include "wikicrawl/status.h"

// The JSON records that users script against. Never remove or rename a field.
namespace wikicrawl {

Json page_json(const Page& page);
Json infoboxes_json(const std::vector<Infobox>& infoboxes);
Json chunk_json(const Chunk& chunk);
Json entry_json(const Entry& entry);
Json extraction_json(const Extraction& extraction);
Json failure_json(const Failure& failure);
Json search_json(const SearchResult& result);
Json linked_pages_json(const std::vector<LinkedPage>& pages);

/// Adds the fields on completeness that `status` and every manifest share.
void add_verdict(const CorpusStatus& status, Json& json);
Json status_json(const CorpusStatus& status);

}  // namespace wikicrawl
