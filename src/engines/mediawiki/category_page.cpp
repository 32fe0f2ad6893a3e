#include "engines/mediawiki/category_page.h"

#include <array>

#include "html/selector.h"

namespace wikicrawl::mediawiki {

ListingBatch read_category_page(const html::Node& root, const Url& base, const Wiki& wiki) {
  static constexpr std::array<std::string_view, 5> kLists{"#mw-pages", "#mw-subcategories",
                                                          "#mw-category-media", ".category-page__members",
                                                          ".category-page__pagination"};
  static const html::Selectors lists(kLists);
  ListingBatch batch;
  const html::Node* list = nullptr;
  for (const html::Node& node : root.descendants()) {
    if ((list == nullptr || !list->contains(node)) && lists.matches(node)) list = &node;
    if (list == nullptr || !list->contains(node) || !node.is(html::Tag::A) ||
        node.attribute("href").starts_with('#'))
      continue;
    const auto url = base.resolve(node.attribute("href"));
    const auto address = url ? address_of(wiki.layout, *url) : std::nullopt;
    if (!address || address->view == PageAddress::View::Other) continue;
    const std::string canonical = canonical_url(wiki.layout, *url, *address);
    if (namespace_of(wiki, address->title) == kCategoryNamespace)
      batch.more.push_back({canonical, ListingKind::CategoryPage});
    if (address->view == PageAddress::View::Page) batch.pages.push_back({canonical});
  }
  return batch;
}

}  // namespace wikicrawl::mediawiki
