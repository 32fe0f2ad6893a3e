#include "model/sources.h"

#include <array>

namespace wikicrawl {

const ChangeFeed* unfinished_refresh(const Sources& sources, std::string_view url) {
  return find_source<ChangeFeed>(sources, [&](const ChangeFeed& feed) {
    return feed.refresh != RefreshStage::Done && url.starts_with(feed.origin + "/");
  });
}

bool has_open_api(const Sources& sources, const ChangeFeed& feed) {
  const auto is_open = [](const ListingRun& run) { return !run.is_closed && !run.is_refused; };
  return is_open(feed.run) && find_source<PageListing>(sources, [&](const PageListing& listing) {
                                const bool is_api = listing.kind == SourceKind::Api ||
                                                    listing.kind == SourceKind::ApiCategories;
                                return is_api && listing.origin == feed.origin && is_open(listing.run) &&
                                       (listing.is_complete || listing.run.began_at != 0);
                              }) != nullptr;
}

const char* source_name(SourceKind kind) {
  constexpr std::array kNames{"the API",
                              "the sitemap",
                              "the API's category list",
                              "the category's page list",
                              "the list of titles",
                              "the list of changes",
                              "the dump",
                              "the index"};
  return kNames.at(static_cast<std::size_t>(kind));
}

const char* source_key(SourceKind kind) {
  constexpr std::array kKeys{"api",    "sitemap", "category-api", "category-pages",
                             "titles", "changes", "dump",         "index"};
  return kKeys.at(static_cast<std::size_t>(kind));
}

}  // namespace wikicrawl
