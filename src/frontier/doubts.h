#pragma once

#include "model/fetch_result.h"

namespace wikicrawl {

/// Returns why a result would not account for the URL if its page is expected; None if it is the wiki's own
/// word.
MissingReason doubt_about(const UrlRecord& record, const FetchResult& result);

/// Says why a result is in doubt, for `failures`.
std::string describe_doubt(const FetchResult& result);

}  // namespace wikicrawl
