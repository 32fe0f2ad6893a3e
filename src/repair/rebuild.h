#pragma once

#include <functional>
#include <set>

#include "base/error.h"
#include "frontier/crawl_transaction.h"
#include "ingest/page_pipeline.h"
#include "repair/repair.h"
#include "store/salvage.h"

namespace wikicrawl {

/// What the stages of a repair share. `store` is the new one.
struct Rebuild {
  /// Runs `change` in one transaction, which also gives the tables as they are.
  void write(const std::function<void(CrawlTransaction&, KeyValues&)>& change);
  /// Calls `visit` with each URL's id, in many transactions. It can be called again for the same id.
  void for_each_id(const char* stage, const std::function<void(CrawlTransaction&, KeyValues&, UrlId)>& visit);
  /// Extracts a page from its original, if that gives one. `old` has what is known of the page.
  [[nodiscard]] std::optional<Fetched> extract(Original original, const PageHead& old) const;

  Backend& store;
  RepairReport& report;
  const std::function<void(const char*, std::uint64_t)>& on_progress;

  Losses losses{};
  CrawlRecord crawl{};
  StringMap<WikiSettings> wiki_settings{};  ///< By the base URL of their wiki.
  bool settings_are_lost = false;
  UrlId last_id = 0;
  std::set<UrlId> lost_urls{};     ///< A placeholder has their id.
  std::set<UrlId> rebuilt_urls{};  ///< Made from their pages, so their depths are not known yet.
  std::set<UrlId> rebuilt_pages{};
  std::set<UrlId> lost_pages{};
  std::set<UrlId> lost_originals{};
  std::set<UrlId> to_fetch_again{};  ///< For their links or their redirect.
};

/// Returns the result of `read`, or nothing if it finds damage. A store of an old format has no checksums to
/// tell.
template <typename Read>
auto unless_damaged(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace wikicrawl
