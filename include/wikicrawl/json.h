#pragma once

#include <string>
#include <vector>

#include "wikicrawl/explain.h"
#include "wikicrawl/extract.h"
#include "wikicrawl/page.h"
#include "wikicrawl/search.h"
#include "wikicrawl/status.h"
#include "wikicrawl/words.h"

namespace wikicrawl {

// Each of these writes a value as one line of JSON, with the fields that the commands give it.
WIKICRAWL_API std::string to_json(const Page& value);
WIKICRAWL_API std::string to_json(const Entry& value);
WIKICRAWL_API std::string to_json(const Extraction& value);
WIKICRAWL_API std::string to_json(const CorpusStatus& value);
WIKICRAWL_API std::string to_json(const Failure& value);
WIKICRAWL_API std::string to_json(const Quality& value);
WIKICRAWL_API std::string to_json(const Explanation& value);
WIKICRAWL_API std::string to_json(const Verdict& value);
WIKICRAWL_API std::string to_json(const SearchResult& value);
WIKICRAWL_API std::string to_json(const std::vector<LinkedPage>& value);

}  // namespace wikicrawl
