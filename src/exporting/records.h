#pragma once

#include "base/json_writer.h"
#include "store/status.h"
#include "wikicrawl/extract.h"

// The JSON records that users script against: a field, once here, stays.
namespace wikicrawl {

Json page_json(const Page& page);
Json entry_json(const Entry& entry);
Json extraction_json(const Extraction& extraction);
Json failure_json(const Snapshot& snapshot, const UrlRecord& record);
Json status_json(const Status& status);

}  // namespace wikicrawl
