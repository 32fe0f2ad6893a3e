#pragma once

#include <optional>
#include <string>

#include "frontier/ledger.h"
#include "importing/formats.h"

namespace wikicrawl {

inline constexpr const char* kUnreadable = "cut or unreadable";

/// An imported page, extracted and ready for the store.
struct ConvertedPage {
  std::string url;
  std::string passed_over;  ///< Why it is of no use, as the summary counts it; else empty.
  Outcome outcome;
  Strings alias_urls;
  std::optional<Wiki> wiki;
};

/// A pure function, safe on any thread. `source` is the format's.
ConvertedPage convert_page(ImportedPage page, Provenance source, const CrawlRecord& crawl);

}  // namespace wikicrawl
