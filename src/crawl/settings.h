#pragma once

#include <string>

#include "crawl/request.h"
#include "model/records.h"

namespace wikicrawl {

/// The crawl that `options` make of the remembered one, which is empty for a new store.
/// Throws a usage Error for settings that are wrong or impolite, and for another site's URL.
CrawlRecord plan_crawl(CrawlRecord remembered, const CrawlRequest& options);

/// Unchecked.
CrawlSettings with_options(CrawlSettings settings, const CrawlRequest& options);

std::string user_agent(const CrawlSettings& settings);

/// For a public host that a crawl on loopback is led to.
CrawlSettings polite_settings(CrawlSettings settings);

/// Whether a request may go to public addresses only. A start URL may be anywhere, and its first answer
/// settles which kind its site is. Only a crawl whose sites are all private is led to other private ones.
bool must_be_public(const Url& url, const CrawlRecord& crawl);

}  // namespace wikicrawl
