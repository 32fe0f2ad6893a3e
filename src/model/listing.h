#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wikicrawl {

/// What kind of answer a URL of a listing gives. Stores hold these values.
enum class ListingKind : std::uint8_t { None, Api, Sitemap, CategoryPage };

/// A page that a listing or a change names.
struct ListedPage {
  std::string url;
  std::int64_t revision = 0;  ///< Its newest, or 0.
  std::int64_t time = 0;      ///< When it last changed, by the site's clock, or 0.
  bool exists = true;         ///< False if it was deleted, moved away, or made a redirect.
  bool is_wiki_page = true;
};

struct ListingUrl {
  std::string url;
  ListingKind kind = ListingKind::None;
  bool continues = false;        ///< It is the next batch of the same list, so it must be new.
  std::string named_category{};  ///< The --category that it starts to list, which must have members.
};

/// One answer of a listing.
struct ListingBatch {
  std::vector<ListedPage> pages;
  std::vector<ListingUrl> more;
  std::optional<std::uint64_t> site_pages;
  bool changes_are_lost = false;  ///< The wiki's change list does not reach back far enough.
};

}  // namespace wikicrawl
