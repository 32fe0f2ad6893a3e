#pragma once

#include "importing/formats.h"
#include "ingest/page_pipeline.h"

namespace wikicrawl {

/// Why a record gives no page.
enum class PassedOver : std::uint8_t {
  Unreadable,
  NoPage,
  OtherSite,
  OtherNamespace,
  OtherLanguage,
  OutOfScope,
  NotNewer
};

/// Returns the words that follow "skipped 3" in the summary.
const char* describe(PassedOver why);

/// Until when an abridged page is current. It never had all its text, so any refresh replaces it.
inline constexpr std::int64_t kBeforeAllEdits = 1;

/// An imported page, extracted and ready for the store.
struct ConvertedPage {
  std::string url;
  std::optional<PassedOver> passed_over;
  FetchResult result;
  std::int64_t current_until = 0;  ///< The page has every edit up to this time.
  std::uint64_t revisions_without_text = 0;
  Strings alias_urls;
  std::optional<Wiki> wiki;          ///< What the page tells of its wiki.
  std::optional<PackedRawPage> raw;  ///< Set for wikitext, unless the corpus keeps it as an article.
};

/// Turns a file's records into results for the store.
struct PageConverter {
  /// Turns a file's page into what the store keeps. Safe on any thread.
  [[nodiscard]] ConvertedPage convert(ImportedPage page) const;

  const CrawlRecord& crawl;
  const PagePipeline& pipeline;
  Provenance source;
  std::optional<Wiki> dump_wiki;  ///< For pages that have a title but no URL.
};

}  // namespace wikicrawl
