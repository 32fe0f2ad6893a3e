#pragma once

#include <string>

#include "model/records.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl {

/// Applies `options` to the stored crawl, which is empty for a new store. Throws a usage Error for invalid or
/// impolite settings, and for another site's URL.
CrawlRecord plan_crawl(CrawlRecord remembered, const CrawlOptions& options);

/// Returns the settings with the given options in place of theirs. It does not validate them.
CrawlSettings with_options(CrawlSettings settings, const CrawlOptions& options);

std::string user_agent(const CrawlSettings& settings);

/// Tightens the settings for a public host that a loopback crawl reaches.
CrawlSettings polite_settings(CrawlSettings settings);

/// Returns whether a request may go to public addresses only. A start URL may have any address, and its first
/// response decides whether its site is public or private. A crawl may reach other private hosts only if all
/// its own sites are private.
bool must_be_public(const Url& url, const CrawlRecord& crawl);

// Both throw a usage Error.
void check_settings(const CrawlSettings& settings);
void require_contact(const CrawlSettings& settings, const std::string& host);
void warn_of_example_contact(const std::string& contact);

}  // namespace wikicrawl
