#pragma once

#include "base/json_writer.h"
#include "corpus/status.h"
#include "extract/section.h"

// The JSON records that users script against. Never remove or rename a field.
namespace wikicrawl {

Json page_json(const PageContent& page);
Json sections_json(const TextSections& sections);
Json entry_json(const Entry& entry);
Json extraction_json(const Article& article, const Strings& links);
/// "failed", "missing" or "gone".
const char* failure_state(const UrlRecord& record);
Json missing_reasons_json(const Counters& counters);
Json failure_json(const Snapshot& snapshot, const UrlRecord& record);
/// Adds the fields on completeness that `status` and every manifest share.
void add_verdict(const Status& status, Json& json);
Json status_json(const Status& status);

}  // namespace wikicrawl
