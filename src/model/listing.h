#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/page_ids.h"
#include "model/rendering.h"
#include "model/wiki_settings.h"

// A listing is a list of a wiki's pages or changes, which the wiki serves in batches.
namespace wikicrawl {

/// Which listing it is. Stores hold the numbers.
enum class SourceKind : std::uint8_t {
  Api,
  Sitemap,
  ApiCategories,
  CategoryPages,
  Titles,
  Changes,
  Dump,
  Index
};

/// Returns the wiki itself makes it on request, so a page that it lacks does not exist.
constexpr bool is_live_list(SourceKind kind) { return kind == SourceKind::Api || kind == SourceKind::Index; }

constexpr bool lists_categories(SourceKind kind) {
  return kind == SourceKind::ApiCategories || kind == SourceKind::CategoryPages;
}

/// The format of the response to one of a listing's URLs. Stores hold the numbers.
enum class ListingKind : std::uint8_t {
  None,
  Api,
  Sitemap,
  CategoryPage,
  View,  ///< An index or a feed, which its engine reads. Unlike an API, --allow-api does not open it.
};

struct ListedPage {
  std::string url;
  std::int64_t revision = 0;  ///< Its newest, or 0.
  std::int64_t time = 0;      ///< When it last changed, by the site's clock, or 0.
  bool exists = true;         ///< False if it was deleted, moved away, or made a redirect.
  bool is_wiki_page = true;
  bool has_text = false;         ///< The listing gives it a length above 0.
  std::int64_t touched = 0;      ///< When it or one of its templates last changed, or 0.
  bool may_be_redirect = false;  ///< It is one, or a move may have left one.
};

/// A page that templates may read, as a listing or the change list names it.
struct ListedTemplate {
  std::string title;
  int namespace_id = 0;
  std::int64_t revision = 0;  ///< Its newest, or 0.
  std::int64_t time = 0;      ///< Of its change; 0 in a list of all pages.
};

/// One page of a response with wikitext.
struct ApiPage {
  enum class State : std::uint8_t {
    Given,
    Missing,
    Hidden,     ///< The wiki withholds the text, or has lost it.
    Postponed,  ///< The response had no room for it.
  };
  State state = State::Postponed;
  std::string asked_title;  ///< As it was spelled in the request.
  int namespace_id = 0;
  RawPage page;
  PageIds ids{};
};

struct ListingUrl {
  std::string url;
  ListingKind kind = ListingKind::None;
  bool continues = false;        ///< It is the next batch of the same list, so it must be a new URL.
  std::string named_category{};  ///< The --category that it starts to list, which must have members.
};

/// The content of one response.
struct ListingBatch {
  std::vector<ListedPage> pages;
  std::vector<ListingUrl> more;
  std::optional<std::uint64_t> site_pages;  ///< The wiki's own count of its articles.
  bool crawl_covers_site_pages = false;     ///< The crawl wants every namespace that this counts.
  bool changes_are_lost = false;            ///< The wiki's change list does not reach back far enough.
  bool changes_other_pages = false;         ///< A change in it may show on any other page.
  std::optional<std::vector<ListedTemplate>> templates{};  ///< From a list of all of them.
  std::vector<ListedTemplate> changed_titles{};            ///< From a change list, in any namespace.
  std::vector<ApiPage> texts{};
  std::vector<ListedPage> template_users{};  ///< Each with the time of its template's change, if it is new.
  std::vector<ListedTemplate> included_pages{};  ///< The changed pages that others include.
  std::vector<ListedPage> redirects{};           ///< From a list of all of them.
  std::optional<WikiSettings> settings{};
};

}  // namespace wikicrawl
